import { mayEmbedFiles } from '../../model/files.js';
import type { Json } from '../../model/json/json.js';
import type { CheckedCatalog } from '../../model/request/catalog.js';
import type { ConversationPage, ConversationQuery, HistoryEvent, Transport, Turn } from '../../model/transport.js';
import { textOfError } from '../../model/user-facing-error.js';
import type { Conversation } from '../state/conversation.js';
import type { BackendOptions } from '../turns/connection.js';
import { splitFiles } from '../turns/files.js';
import { isGone } from '../turns/record-watcher.js';
import { WatchedTurn } from '../turns/watched-turn.js';
import { replay } from './replay.js';

/** How to reach a backend, and how to show its calls. */
export interface HistoryBackendOptions extends BackendOptions {
  catalog?(): CheckedCatalog | undefined;
}

type Subject = Pick<Conversation, 'id' | 'transportState'>;

/** Asks a backend about the person's conversations, outside of any turn. Nothing here runs a call. */
export class BackendHistory {
  /** Whether the backend lists conversations, once it has been asked. */
  lists?: boolean;
  /** Whether the transport could delete one, when it was last asked for a list. */
  deletes = false;

  readonly #options: HistoryBackendOptions;
  readonly #visitorId: () => string;

  constructor(options: HistoryBackendOptions, visitorId: () => string) {
    this.#options = options;
    this.#visitorId = visitorId;
  }

  /** Gives nothing if the backend keeps no list. */
  list(query: ConversationQuery, open: Subject): Promise<ConversationPage | undefined> {
    return this.#ask(open, async (transport, turn) => {
      const page = await transport.list?.(query, turn);
      this.lists = !!page;
      this.deletes = !!transport.delete;
      return page;
    });
  }

  /** The conversation as the backend tells it, or nothing if it is not found. It may lack what precedes the message `since`. */
  read(id: string, since?: string): Promise<Conversation | undefined> {
    return this.#ask({ id }, async (transport, turn) => {
      const events: HistoryEvent[] = [];
      let transportState: Json | undefined;
      for await (const event of transport.open?.({ ...turn, since, saveState: (state) => (transportState = state) }) ??
        []) {
        turn.keepAlive();
        events.push(...(event.type === 'outcome' && mayEmbedFiles(event.text) ? await splitFiles(event) : [event]));
      }
      if (!events.length) return undefined;
      const context = { now: Date.now(), catalog: this.#options.catalog?.() };
      return { ...replay(id, events, transport.capabilities, context), transportState };
    });
  }

  delete(subject: Subject): Promise<void> {
    return this.#ask(subject, async (transport, turn) => {
      // A transport that could not list has found that its backend has no such routes.
      if (this.lists || !transport.list) await transport.delete?.(turn);
    });
  }

  /** Whether a stored conversation is this user's. Only a backend that keeps a record can say that it is not. */
  async isOwn(conversation: Conversation): Promise<boolean> {
    if (!conversation.onRecord) return true;
    try {
      await this.#ask(conversation, async (transport, turn) => transport.check?.({ callIds: [] }, turn));
      return true;
    } catch (error) {
      if (isGone(textOfError(error))) return false;
      throw error;
    }
  }

  #ask<Result>(subject: Subject, work: (transport: Transport, turn: Turn) => Promise<Result>): Promise<Result> {
    const watched = new WatchedTurn(this.#options.silenceMs());
    const { signal, keepAlive } = watched;
    const { id: conversationId, transportState: state } = subject;
    const turn = {
      conversationId,
      visitorId: this.#visitorId(),
      state,
      history: [],
      saveState() {},
      signal,
      keepAlive,
    };
    return watched.run(async () => work(await this.#options.transport(), turn));
  }
}
