import type { Json } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import type { Transport } from '../model/transport.js';
import { isUnderway, type Confirmation } from './confirmation.js';
import type { Intent } from './confirmation-reducer.js';
import {
  currentCard,
  findCard,
  isCard,
  pendingCard,
  turnEntries,
  type CardEntry,
  type Conversation,
  type TextEntry,
} from './conversation.js';
import { detailOf } from './decision-detail.js';
import { runExchange, type Ending, type Exchange } from './exchange.js';
import { Store, type StoreOptions } from './store.js';
import { WatchedTurn } from './watched-turn.js';
import { note } from './words.js';

/** A model can answer a decline with another request. After this many, the next is dropped unanswered. */
const MAX_SUPERSEDED = 3;

/** What a session is handed. */
export interface SessionOptions extends StoreOptions {
  transport(): Promise<Transport>;
  /** How long the backend may stay silent. */
  silenceMs(): number;
}

/** The turns of one conversation, in order. */
interface Queue {
  last: Promise<unknown>;
  length: number;
  /** The latest turn, and whether it carries a decision. */
  running?: { turn: WatchedTurn; deciding: boolean };
}

const emptyQueue = (): Queue => ({ last: Promise.resolve(), length: 0 });

/** Carries the person's messages and decisions to a backend, one turn at a time, and its answers to the store. */
export class Session {
  readonly store: Store;
  /** The message whose sending failed before any call was made, with the transport's state from before it. */
  #failed?: { entry: TextEntry; state: Json | undefined; errorId: number };
  #queue = emptyQueue();
  #stops = 0;
  readonly #options: SessionOptions;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.store = new Store(options);
  }

  /** Whether the last entry is the error of a message that can be sent again. */
  get canRetry(): boolean {
    return !this.store.running && !!this.#failed && this.store.conversation.entries.at(-1)?.id === this.#failed.errorId;
  }

  /** Brings a stored conversation up to date with other tabs and with the backend's own record. */
  async reconcile(): Promise<void> {
    await this.store.catchUp();
    const card = pendingCard(this.store.conversation);
    if (card) this.#options.onNotice({ type: 'pending', confirmation: card.confirmation });
    if (this.store.conversation.transportState === undefined) return;
    const transport = await this.#options.transport().catch(() => undefined);
    if (transport?.restore) await this.#enqueue(async (isCurrent) => (isCurrent() ? this.#restore() : undefined));
  }

  /** Sends a message. A pending card is declined first, in a turn of its own. */
  send(text: string, context?: Json): Promise<void> {
    const stops = this.#stops;
    return this.#enqueue(async (isCurrent) => {
      for (let count = 0, card; isCurrent() && (card = pendingCard(this.store.conversation)); count++) {
        const decided = await this.#decide(card.id, { type: 'cancel', cause: 'superseded' });
        this.#tellOfDecision(decided?.confirmation);
        if (decided && isCurrent() && count < MAX_SUPERSEDED)
          await this.#deliver(decided, this.store.conversation, false);
      }
      if (!isCurrent()) return;
      this.store.dispatch({ type: 'say', text, context });
      if (stops === this.#stops)
        await this.#ask({ type: 'user', id: this.store.conversation.turnStart, text, context });
    });
  }

  /** Sends the failed message again. */
  async retry(): Promise<void> {
    if (!this.canRetry) return;
    const { entry, state } = this.#failed!;
    await this.#enqueue(async (isCurrent) => {
      if (!isCurrent()) return;
      this.store.dispatch({ type: 'begin-turn', entryId: entry.id, discard: true });
      this.store.dispatch({ type: 'save-state', state });
      await this.#ask(entry);
    });
  }

  /** Acts on a card. Resolves with the card if this made a new decision, which is then on its way. */
  async act(entryId: number, intent: Intent): Promise<Confirmation | undefined> {
    if (intent.type === 'stop') this.stop();
    if (intent.type !== 'confirm' && intent.type !== 'cancel' && intent.type !== 'resend') {
      this.store.dispatch({ type: 'card', entryId, action: intent });
      return undefined;
    }
    const card = currentCard(this.store.conversation);
    // While a turn runs, the backend may still change what would be approved.
    if (card?.id !== entryId || (intent.type !== 'cancel' && this.store.running)) return undefined;

    // A second refusal of a decline leaves it declined, or the card could never be put away.
    const mayReopen =
      intent.type === 'cancel' ? intent.cause === 'declined' && !card.confirmation.error : intent.type === 'confirm';
    const deciding = this.#decide(entryId, intent);
    const { conversation } = this.store;
    void this.#enqueue(async (isCurrent) => {
      const decided = await deciding;
      // The host has been told of this decision, so it goes out even if the conversation has since been dropped.
      if (decided) await this.#deliver(decided, isCurrent() ? this.store.conversation : conversation, mayReopen);
    });
    const decided = await deciding;
    return intent.type === 'resend' ? undefined : decided?.confirmation;
  }

  stop(): void {
    this.#stops++;
    this.#queue.running?.turn.stop();
  }

  showError(reason: Note): void {
    this.store.dispatch({ type: 'event', event: { type: 'error', ...reason } });
  }

  /** Declines the pending card for the host, as the person could have. */
  declinePending(): void {
    const card = pendingCard(this.store.conversation);
    if (card) void this.act(card.id, { type: 'cancel', cause: 'declined' }).then(this.#tellOfDecision);
  }

  /** Ends this session's work, as when another user takes the chat. What is stored stays. */
  close(): void {
    this.stop();
    this.store.leave();
  }

  /** Drops the conversation. A pending card is cancelled without a word to the backend, which then runs nothing. */
  restart(): void {
    const card = pendingCard(this.store.conversation);
    const cancelling = card && this.#decide(card.id, { type: 'cancel', cause: 'superseded' });
    void cancelling?.then((decided) => this.#tellOfDecision(decided?.confirmation));
    if (!this.#queue.running?.deciding) this.stop();
    this.#queue = emptyQueue();
    this.#failed = undefined;
    this.store.restart();
    this.store.setRunning(false);
  }

  /** For decisions that no card reports, because nobody clicked. */
  readonly #tellOfDecision = (confirmation: Confirmation | undefined): void => {
    if (confirmation) this.#options.onNotice({ type: 'decided', confirmation });
  };

  /** `isCurrent` turns false once the conversation has been dropped. */
  #enqueue(work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const queue = this.#queue;
    const isCurrent = (): boolean => this.#queue === queue;
    if (queue.length++ === 0) this.store.setRunning(true);
    const done = queue.last
      .then(() => work(isCurrent))
      .finally(() => {
        if (--queue.length === 0 && isCurrent()) this.store.setRunning(false);
      });
    queue.last = done.catch(() => undefined);
    return done;
  }

  /** Records a decision at once, then claims it. Gives the decided card if this tab is to send it. */
  async #decide(entryId: number, action: Intent): Promise<CardEntry | undefined> {
    const before = findCard(this.store.conversation, entryId);
    this.store.dispatch({ type: 'card', entryId, action });
    const card = findCard(this.store.conversation, entryId);
    return card && card !== before && (await this.store.claim(card)) ? card : undefined;
  }

  async #ask(entry: TextEntry): Promise<void> {
    const { conversation } = this.store;
    this.#failed = undefined;
    const ending = await this.#exchange({
      conversation,
      message: entry,
      start: (transport, turn) => transport.send(entry.text, turn),
    });
    if (!ending) return;
    this.store.dispatch({ type: 'end-turn', reason: ending.reason });
    if (!ending.failed) return;
    const calledTools = turnEntries(this.store.conversation).some(isCard);
    if (!calledTools)
      this.#failed = { entry, state: conversation.transportState, errorId: this.store.conversation.nextId };
    this.showError(ending.reason);
  }

  async #deliver({ id: entryId, confirmation }: CardEntry, from: Conversation, mayReopen: boolean): Promise<void> {
    const { requestId, decisions, cause } = detailOf(confirmation);
    if (from === this.store.conversation) this.store.dispatch({ type: 'begin-turn', entryId });
    const start: Exchange['start'] = (transport, turn) => transport.decide({ requestId, decisions, cause }, turn);
    const ending = await this.#exchange({ conversation: from, start }, true);
    if (!ending) return;

    const { conversation } = this.store;
    const rows = findCard(conversation, entryId)?.confirmation.rows ?? [];
    const untouched =
      currentCard(conversation)?.id === entryId && rows.every((row, index) => row === confirmation.rows[index]);
    if (ending.refused && mayReopen && untouched) {
      this.store.dispatch({ type: 'card', entryId, action: { type: 'reopen', error: ending.reason } });
    } else if (ending.failed && !rows.some(isUnderway)) this.showError(ending.reason);
    this.store.dispatch({ type: 'end-turn', reason: ending.reason });
  }

  async #restore(): Promise<void> {
    this.store.restoring = true;
    const ending = await this.#exchange({
      conversation: this.store.conversation,
      start: (transport, turn) => transport.restore!(turn),
    });
    if (ending) this.store.dispatch({ type: 'end-turn', reason: note('pageLeft') });
    if (ending?.failed) this.showError(ending.reason);
    this.store.restoring = false;
  }

  #exchange(exchange: Exchange, deciding = false): Promise<Ending | undefined> {
    const turn = new WatchedTurn(this.#options.silenceMs());
    if (exchange.conversation.id === this.store.conversation.id) this.#queue.running = { turn, deciding };
    return runExchange(exchange, this.store, turn, this.#options.transport);
  }
}
