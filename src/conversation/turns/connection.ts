import { mayEmbedFiles } from '../../model/files.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { isRefusal, textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { copyJson } from '../../model/json/to-json.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { messagesOf, type Conversation, type TextEntry } from '../state/conversation.js';
import type { Store } from '../store.js';
import { localized } from '../strings.js';
import { earlierFilesOf, splitFiles } from './files.js';
import { WatchedTurn } from './watched-turn.js';

/** A browser cuts off a page's requests when it leaves. One that fails this soon after has that cause. */
const LEAVING_MS = 1000;

/** How to reach a backend. Both are asked anew for each turn, since a host may change its settings. */
export interface BackendOptions {
  transport(): Promise<Transport>;
  /** How long the backend may stay silent. */
  silenceMs(): number;
}

/** One turn that is to be run. */
export interface TurnRequest {
  /** The conversation as it stood when the turn was due. The store may since have started another. */
  conversation: Conversation;
  /** The person's message, where the turn sends one. */
  message?: TextEntry;
  /** The turn carries a decision, so it is finished even if the conversation is dropped. */
  isDecision?: boolean;
  start(transport: Transport, turn: Turn): AsyncIterable<TransportEvent>;
  /** Called just before the first event is dispatched. */
  onAnswer?(): void;
}

/** How a turn ended. `reason` goes on whatever still waited for a result. */
export interface TurnEnding {
  reason: LocalizedText;
  failed?: boolean;
  refused?: boolean;
  stopped?: boolean;
}

/** Runs a turn against the transport, and dispatches its events. */
export class Connection {
  /** Whether the latest turn failed. */
  isDown = false;

  #latest?: { watched: WatchedTurn; isDecision?: boolean };
  #leavingAt = -Infinity;
  readonly #store: Store;
  readonly #backend: BackendOptions;
  readonly #flush: () => void;

  constructor(store: Store, backend: BackendOptions, flush: () => void) {
    this.#store = store;
    this.#backend = backend;
    this.#flush = flush;
  }

  /** Gives nothing if the conversation was dropped meanwhile. */
  async run(request: TurnRequest): Promise<TurnEnding | undefined> {
    const watched = new WatchedTurn(this.#backend.silenceMs());
    if (this.#isCurrent(request)) this.#latest = { watched, isDecision: request.isDecision };
    let ending: TurnEnding = { reason: localized('noResult') };
    try {
      await this.#stream(request, watched);
    } catch (error) {
      const refused = isRefusal(error);
      const isCutOff = !refused && Date.now() - this.#leavingAt < LEAVING_MS;
      ending = { reason: isCutOff ? localized('pageLeft') : textOfError(error), failed: true, refused };
    }
    if (watched.stopped) ending = { reason: localized('turnStopped'), stopped: true };
    if (!this.#isCurrent(request)) return undefined;
    this.isDown = !!ending.failed;
    return ending;
  }

  stop(): void {
    this.#latest?.watched.stop();
  }

  /** Lets go of the running turn. One that carries a decision goes on unseen. */
  abandon(): void {
    if (!this.#latest?.isDecision) this.stop();
    this.#latest = undefined;
  }

  /** The page is about to go, or to be replaced. */
  expectLeaving(): void {
    this.#leavingAt = Date.now();
  }

  /** If the latest turn failed as the page seemed to go, this settles only where the page has stayed. */
  outlastLeaving(): Promise<void> | undefined {
    const isCutOff = this.isDown && Date.now() - this.#leavingAt < LEAVING_MS;
    return isCutOff ? new Promise((resolve) => setTimeout(resolve, LEAVING_MS)) : undefined;
  }

  #isCurrent({ conversation }: TurnRequest): boolean {
    return this.#store.state.conversation.id === conversation.id;
  }

  #stream(request: TurnRequest, watched: WatchedTurn): Promise<void> {
    return watched.run(async () => {
      const transport = await this.#backend.transport().catch((error: unknown) => {
        throw new UserFacingError(textOfError(error), { refused: true });
      });
      watched.signal.throwIfAborted();
      let isAnswering = false;
      for await (const event of request.start(transport, this.#turnFor(request, watched))) {
        const events = event.type === 'outcome' && mayEmbedFiles(event.text) ? await splitFiles(event) : [event];
        if (watched.over) return;
        watched.keepAlive();
        if (!this.#isCurrent(request)) continue;
        if (!isAnswering) request.onAnswer?.();
        isAnswering = true;
        // The backend has just taken this user's turn in it.
        if (event.type === 'on-record') this.#store.dispatch({ type: 'reveal' });
        const { capabilities } = transport;
        for (const each of events) this.#store.dispatch({ type: 'event', event: each, capabilities });
      }
    });
  }

  #turnFor(request: TurnRequest, watched: WatchedTurn): Turn {
    const { conversation, message } = request;
    const { id, firstId = id, entries, transportState } = conversation;
    return {
      conversationId: id,
      visitorId: firstId,
      history: messagesOf(message ? entries.filter((entry) => entry.id < message.id) : entries),
      messageId: message?.messageId,
      context: copyJson(message?.context),
      earlierFiles: earlierFilesOf(entries),
      state: transportState,
      saveState: (state) => {
        if (watched.over || !this.#isCurrent(request)) return;
        this.#store.dispatch({ type: 'save-state', state });
        // A tool in the page notes here that it has begun, and a crash must not lose that.
        if (!message) this.#flush();
      },
      reportLate: (event) => {
        if (watched.over && this.#isCurrent(request)) this.#store.dispatch({ type: 'event', event });
      },
      signal: watched.signal,
      keepAlive: watched.keepAlive,
    };
  }
}
