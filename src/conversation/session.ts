import type { Json } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import { isRefusal, noteOf, Problem } from '../model/problem.js';
import { copyJson } from '../model/to-json.js';
import type { Transport, TransportEvent, Turn } from '../model/transport.js';
import { isUnderway, type Confirmation } from './confirmation.js';
import type { Intent } from './confirmation-reducer.js';
import {
  currentCard,
  findCard,
  isCard,
  messagesOf,
  pendingCard,
  turnEntries,
  type CardEntry,
  type TextEntry,
} from './conversation.js';
import { detailOf } from './decision-detail.js';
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

type Exchange = (transport: Transport, turn: Turn) => AsyncIterable<TransportEvent>;

/** Carries the person's messages and decisions to a backend, one turn at a time, and its answers to the store. */
export class Session {
  readonly store: Store;
  /** The message whose sending failed before any call was made, with the transport's state from before it. */
  private failed?: { entry: TextEntry; state: Json | undefined; errorId: number };
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private turn?: WatchedTurn;

  constructor(private readonly options: SessionOptions) {
    this.store = new Store(options);
  }

  /** Whether the last entry is the error of a message that can be sent again. */
  get canRetry(): boolean {
    return !this.store.running && !!this.failed && this.store.conversation.entries.at(-1)?.id === this.failed.errorId;
  }

  /** Brings a stored conversation up to date with other tabs and with the backend's own record. */
  async reconcile(): Promise<void> {
    await this.store.catchUp();
    const card = pendingCard(this.store.conversation);
    if (card) this.options.onNotice({ type: 'pending', confirmation: card.confirmation });
    if (this.store.conversation.transportState === undefined) return;
    const transport = await this.options.transport().catch(() => undefined);
    if (transport?.restore) await this.enqueue(() => this.restore());
  }

  /** Sends a message. A pending card is declined first, in a turn of its own. */
  send(text: string, context?: Json): Promise<void> {
    return this.enqueue(async (isCurrent) => {
      for (let count = 0, card; isCurrent() && (card = pendingCard(this.store.conversation)); count++) {
        const decided = await this.decide(card.id, { type: 'cancel', cause: 'superseded' });
        this.tellOfDecision(decided?.confirmation);
        if (decided && isCurrent() && count < MAX_SUPERSEDED) await this.deliver(decided, false);
      }
      if (!isCurrent()) return;
      this.store.dispatch({ type: 'say', text, context });
      await this.ask({ type: 'user', id: this.store.conversation.turnStart, text, context });
    });
  }

  /** Sends the failed message again. */
  async retry(): Promise<void> {
    if (!this.canRetry) return;
    const { entry, state } = this.failed!;
    await this.enqueue(() => {
      this.store.dispatch({ type: 'begin-turn', entryId: entry.id, discard: true });
      this.store.dispatch({ type: 'save-state', state });
      return this.ask(entry);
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
    const deciding = this.decide(entryId, intent);
    void this.enqueue(async (isCurrent) => {
      const decided = await deciding;
      if (decided && isCurrent()) await this.deliver(decided, mayReopen);
    });
    const decided = await deciding;
    return intent.type === 'resend' ? undefined : decided?.confirmation;
  }

  stop(): void {
    this.turn?.stop();
  }

  /** Declines the pending card for the host, as the person could have. */
  declinePending(): void {
    const card = pendingCard(this.store.conversation);
    if (card) void this.act(card.id, { type: 'cancel', cause: 'declined' }).then(this.tellOfDecision);
  }

  /** Ends this session's work, as when another user takes the chat. What is stored stays. */
  close(): void {
    this.stop();
    this.store.leave();
  }

  /** Drops the conversation. A pending card is cancelled without a word to the backend, which then runs nothing. */
  restart(): void {
    const card = pendingCard(this.store.conversation);
    const cancelling = card && this.decide(card.id, { type: 'cancel', cause: 'superseded' });
    void cancelling?.then((decided) => this.tellOfDecision(decided?.confirmation));
    this.stop();
    this.failed = undefined;
    this.store.restart();
  }

  /** For decisions that no card reports, because nobody clicked. */
  private readonly tellOfDecision = (confirmation: Confirmation | undefined): void => {
    if (confirmation) this.options.onNotice({ type: 'decided', confirmation });
  };

  private enqueue(work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const { id } = this.store.conversation;
    const isCurrent = (): boolean => this.store.conversation.id === id;
    if (!this.waiting++) this.store.setRunning(true);
    const done = this.queue
      .then(() => (isCurrent() ? work(isCurrent) : undefined))
      .finally(() => --this.waiting || this.store.setRunning(false));
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Records a decision at once, then claims it. Gives the decided card if this tab is to send it. */
  private async decide(entryId: number, action: Intent): Promise<CardEntry | undefined> {
    const before = findCard(this.store.conversation, entryId);
    this.store.dispatch({ type: 'card', entryId, action });
    const card = findCard(this.store.conversation, entryId);
    return card && card !== before && (await this.store.claim(card)) ? card : undefined;
  }

  private async ask(entry: TextEntry): Promise<void> {
    const state = this.store.conversation.transportState;
    this.failed = undefined;
    const ending = await this.exchange((transport, turn) => transport.send(entry.text, turn), entry);
    if (!ending) return;
    this.store.dispatch({ type: 'end-turn', reason: ending.reason });
    if (!ending.failed) return;
    const calledTools = turnEntries(this.store.conversation).some(isCard);
    if (!calledTools) this.failed = { entry, state, errorId: this.store.conversation.nextId };
    this.showError(ending.reason);
  }

  private async deliver({ id: entryId, confirmation }: CardEntry, mayReopen: boolean): Promise<void> {
    const { requestId, decisions, cause } = detailOf(confirmation);
    this.store.dispatch({ type: 'begin-turn', entryId });
    const ending = await this.exchange((transport, turn) => transport.decide({ requestId, decisions, cause }, turn));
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

  private async restore(): Promise<void> {
    this.store.restoring = true;
    const ending = await this.exchange((transport, turn) => transport.restore!(turn));
    if (ending) this.store.dispatch({ type: 'end-turn', reason: note('pageLeft') });
    if (ending?.failed) this.showError(ending.reason);
    this.store.restoring = false;
  }

  /** Runs one turn. Gives nothing if the conversation was dropped meanwhile. */
  private async exchange(
    start: Exchange,
    message?: TextEntry,
  ): Promise<{ reason: Note; failed?: boolean; refused?: boolean } | undefined> {
    const { store } = this;
    const { id, entries, transportState } = store.conversation;
    const watched = (this.turn = new WatchedTurn(this.options.silenceMs()));
    const isLive = (): boolean => this.turn === watched && store.conversation.id === id;
    const turn: Turn = {
      conversationId: id,
      history: messagesOf(message ? entries.slice(0, -1) : entries),
      state: transportState,
      saveState: (state) => {
        if (isLive()) store.dispatch({ type: 'save-state', state });
        // A tool in the page notes here that it has begun, and a crash must not lose that.
        if (isLive() && !message) store.save();
      },
      signal: watched.signal,
      keepAlive: watched.keepAlive,
      context: copyJson(message?.context),
    };
    let transport: Transport;
    const open = async (): Promise<AsyncIterable<TransportEvent>> => {
      transport = await this.options.transport().catch((error: unknown) => {
        throw new Problem(noteOf(error), { refused: true });
      });
      watched.signal.throwIfAborted();
      return start(transport, turn);
    };

    let ending;
    try {
      await watched.read(
        open,
        (event) => isLive() && store.dispatch({ type: 'event', event, capabilities: transport.capabilities }),
      );
      ending = { reason: note('noResult') };
    } catch (error) {
      ending = { reason: noteOf(error), failed: true, refused: isRefusal(error) };
    }
    if (watched.stopped) ending = { reason: note('turnStopped') };
    this.turn = undefined;
    return store.conversation.id === id ? ending : undefined;
  }

  showError(reason: Note): void {
    this.store.dispatch({ type: 'event', event: { type: 'error', ...reason } });
  }
}
