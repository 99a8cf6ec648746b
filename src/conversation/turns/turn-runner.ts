import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Transport } from '../../model/transport.js';
import { isUnderway, type CardState } from '../state/card-state.js';
import type { Intent } from '../state/card-reducer.js';
import {
  currentCard,
  findCard,
  lastMessage,
  pendingCard,
  turnEntries,
  type CardEntry,
  type Conversation,
  type TextEntry,
} from '../state/conversation.js';
import { verdictOf } from '../state/decision-detail.js';
import { runExchange, type Ending, type Exchange } from './connection.js';
import { isGone, RecordWatcher } from './record-watcher.js';
import { Store, type StoreOptions } from '../store.js';
import { TurnQueue } from './turn-queue.js';
import { WatchedTurn } from './watched-turn.js';
import { localized } from '../strings.js';

/** A model can answer a decline with another request. After this many, the next is dropped unanswered. */
const MAX_SUPERSEDED = 3;

/** A browser cuts off a page's requests when it leaves. One that fails this soon after has that cause. */
const LEAVING_MS = 1000;

/** What a session is handed. */
export interface SessionOptions extends StoreOptions {
  transport(): Promise<Transport>;
  /** How long the backend may stay silent. */
  silenceMs(): number;
}

/** Carries the person's messages and decisions to a backend, one turn at a time, and its answers to the store. */
export class Session {
  readonly store: Store;
  /** The transport's state from before the message that failed, and whether each attempt at it was refused. */
  #failed?: { state: Json | undefined; refused: boolean };
  /** The line has just failed, so it is left to the person to ask again. */
  #isLineDown = false;
  #queue: TurnQueue;
  /** The latest turn, and whether it carries a decision. */
  #running?: { turn: WatchedTurn; deciding: boolean };
  #isResting = false;
  #stops = 0;
  #leavingAt = -Infinity;
  /** The conversation whose owner was last asked after. */
  #verifiedId?: string;
  readonly #record: RecordWatcher;
  readonly #options: SessionOptions;

  constructor(options: SessionOptions) {
    this.#options = options;
    const onChange: StoreOptions['onChange'] = (action) => {
      // Another tab's conversation may be another user's.
      if (this.store.concealed && this.#verifiedId !== this.store.conversation.id) void this.verify();
      options.onChange(action);
    };
    this.store = new Store({ ...options, onChange });
    this.#queue = this.#newQueue();
    this.#record = new RecordWatcher(this.store, { ...options, onGone: () => this.#drop() });
  }

  /** Whether the last entry is the error of a message that can be sent again. */
  get canRetry(): boolean {
    const { running, shown, conversation } = this.store;
    const last = shown.entries.at(-1);
    return !running && last?.type === 'error' && !!last.retry && (!!conversation.onRecord || !!this.#failed);
  }

  /** Brings a stored conversation up to date with other tabs and with the backend's own record. */
  async reconcile(): Promise<void> {
    await this.store.catchUp();
    const card = pendingCard(this.store.shown);
    if (card) this.#options.onNotice({ type: 'pending', confirmation: card.confirmation });
    if (this.store.conversation.onRecord) return this.verify();
    if (this.store.conversation.transportState === undefined) return;
    const transport = await this.#options.transport().catch(() => undefined);
    if (transport?.restore) await this.#enqueue(async (isCurrent) => (isCurrent() ? this.#restore() : undefined));
  }

  /** The browser has brought the page back from its history, perhaps after someone else signed in. */
  async reopen(): Promise<void> {
    if (!this.store.running) this.store.conceal([]);
    await this.store.reload();
    await this.verify();
  }

  /** Asks a backend that keeps a record whether the conversation is this user's, and what became of its calls. */
  async verify(): Promise<void> {
    this.#isResting = false;
    if (this.store.conversation.onRecord && !this.store.running) await this.#verify();
  }

  /** Sends a message. A pending card is declined first, in a turn of its own. */
  send(text: string, context?: Json): Promise<void> {
    const stops = this.#stops;
    const draft: TextEntry = { type: 'user', id: 0, text, context };
    return this.#enqueue(async (isCurrent) => {
      if (this.store.concealed) await this.#verify(draft);
      for (let count = 0, card; isCurrent() && (card = pendingCard(this.store.shown)); count++) {
        const decided = await this.#decide(card.id, { type: 'cancel', cause: 'superseded' });
        this.#tellOfDecision(decided?.confirmation);
        if (decided && isCurrent() && count < MAX_SUPERSEDED)
          await this.#deliver(decided, this.store.conversation, false);
      }
      if (!isCurrent() || this.store.concealed) return;
      this.#say(draft);
      if (stops === this.#stops) await this.#ask();
      else this.store.dispatch({ type: 'answered' });
    });
  }

  /** Sends the failed message again, under the same id. */
  async retry(): Promise<void> {
    if (!this.canRetry) return;
    const message = lastMessage(this.store.shown);
    if (this.store.concealed) return message ? this.send(message.text, message.context) : this.verify();
    await this.#enqueue(async (isCurrent) => {
      if (!isCurrent()) return;
      const entryId = message!.id;
      const failed = this.#failed;
      // Calls that are known to have run stay in view until the backend tells of them again.
      this.store.dispatch({ type: 'begin-turn', entryId, keep: 'calls' });
      if (failed && !this.store.conversation.onRecord) this.store.dispatch({ type: 'save-state', state: failed.state });
      await this.#ask(() => this.store.dispatch({ type: 'begin-turn', entryId, keep: 'nothing' }));
    });
  }

  /** Acts on a card. Resolves with the card if this made a new decision, which is then on its way. */
  async act(entryId: number, intent: Intent): Promise<CardState | undefined> {
    if (intent.type === 'stop') this.stop();
    if (intent.type === 'check' && !this.store.running) void this.#enqueue(() => this.#check(entryId));
    if (intent.type === 'ask-again') this.#askAgain(entryId);
    if (intent.type !== 'confirm' && intent.type !== 'cancel' && intent.type !== 'resend') {
      this.store.dispatch({ type: 'card', entryId, action: intent });
      return undefined;
    }
    const card = currentCard(this.store.shown);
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
    this.#running?.turn.stop();
    if (this.store.running) this.#record.stop();
  }

  /** The page is about to go, or to be replaced. */
  expectLeaving(): void {
    this.#leavingAt = Date.now();
  }

  /** Stops looking for news, as when the chat leaves the page. */
  rest(): void {
    this.#isResting = true;
    this.#record.stop();
  }

  showError(reason: LocalizedText): void {
    this.store.dispatch({ type: 'event', event: { type: 'error', ...reason } });
  }

  /** Declines the pending card for the host, as the person could have. */
  declinePending(): void {
    const card = pendingCard(this.store.shown);
    if (card) void this.act(card.id, { type: 'cancel', cause: 'declined' }).then(this.#tellOfDecision);
  }

  /** Ends this session's work, as when another user takes the chat. What is stored stays. */
  close(): void {
    this.stop();
    this.rest();
    this.store.leave();
  }

  /** Drops the conversation. A pending card is cancelled without a word to the backend, which then runs nothing. */
  restart(): void {
    const card = pendingCard(this.store.shown);
    const cancelling = card && this.#decide(card.id, { type: 'cancel', cause: 'superseded' });
    void cancelling?.then((decided) => this.#tellOfDecision(decided?.confirmation));
    if (!this.#running?.deciding) this.stop();
    this.#running = undefined;
    this.#queue = this.#newQueue();
    this.#drop();
    this.store.setRunning(false);
  }

  #drop(): void {
    this.#failed = undefined;
    this.store.restart();
  }

  /** For decisions that no card reports, because nobody clicked. */
  readonly #tellOfDecision = (confirmation: CardState | undefined): void => {
    if (confirmation) this.#options.onNotice({ type: 'decided', confirmation });
  };

  #newQueue(): TurnQueue {
    const queue: TurnQueue = new TurnQueue((running) => {
      if (this.#queue !== queue) return;
      this.store.setRunning(running);
      if (!running && !this.#isLineDown && !this.#isResting) this.#record.watch();
    });
    return queue;
  }

  /** `isCurrent` turns false once the person has dropped the conversation. */
  #enqueue(work: (isCurrent: () => boolean) => Promise<void>): Promise<void> {
    const queue = this.#queue;
    this.#record.stop();
    return queue.add(() => work(() => this.#queue === queue));
  }

  /** Records a decision at once, then claims it. Gives the decided card if this tab is to send it. */
  async #decide(entryId: number, action: Intent): Promise<CardEntry | undefined> {
    const before = findCard(this.store.conversation, entryId);
    this.store.dispatch({ type: 'card', entryId, action });
    const card = findCard(this.store.conversation, entryId);
    return card && card !== before && (await this.store.claim(card)) ? card : undefined;
  }

  #say({ text, context }: TextEntry): void {
    this.#failed = undefined;
    this.store.dispatch({ type: 'say', text, context, messageId: randomId() });
  }

  /** Sends the latest message. */
  async #ask(onAnswer?: () => void): Promise<void> {
    const { conversation } = this.store;
    const message = lastMessage(conversation)!;
    const start: Exchange['start'] = (transport, turn) => transport.send(message.text, turn);
    const ending = await this.#exchange({ conversation, message, start, onAnswer });
    if (!ending) return;
    if (isGone(ending.reason) && conversation.entries.length > 1) {
      this.#drop();
      this.#say(message);
      return this.#ask();
    }
    this.store.dispatch({ type: 'end-turn', reason: ending.reason });
    if (ending.failed) {
      const refused = !!ending.refused && (this.#failed?.refused ?? true);
      this.#failed = { state: conversation.transportState, refused };
      this.store.dispatch({ type: 'failed', reason: ending.reason, refused });
    } else if (!ending.stopped) {
      this.store.dispatch({ type: 'answered' });
      if (turnEntries(this.store.conversation).every(({ type }) => type === 'user' || type === 'reasoning')) {
        this.showError(localized('noAnswer'));
      }
    }
  }

  #askAgain(entryId: number): void {
    const { shown, running } = this.store;
    const message = lastMessage(shown);
    if (message && !running && currentCard(shown)?.id === entryId) void this.send(message.text, message.context);
  }

  async #deliver({ id: entryId, confirmation }: CardEntry, from: Conversation, mayReopen: boolean): Promise<void> {
    if (from === this.store.conversation) this.store.dispatch({ type: 'begin-turn', entryId });
    const verdict = verdictOf(confirmation);
    const start: Exchange['start'] = (transport, turn) => transport.decide(verdict, turn);
    const ending = await this.#exchange({ conversation: from, start }, true);
    if (!ending) return;
    if (isGone(ending.reason)) {
      this.#drop();
      return verdict.cause ? undefined : this.showError(ending.reason);
    }

    const { conversation } = this.store;
    const rows = findCard(conversation, entryId)?.confirmation.rows ?? [];
    const untouched =
      currentCard(conversation)?.id === entryId && rows.every((row, index) => row === confirmation.rows[index]);
    if (ending.refused && mayReopen && untouched) {
      this.store.dispatch({ type: 'card', entryId, action: { type: 'reopen', error: ending.reason } });
    } else if (ending.failed && !rows.some(isUnderway)) this.showError(ending.reason);
    this.store.dispatch({ type: 'end-turn', reason: ending.reason });
  }

  /** Where the conversation cannot be shown, a message that the person wrote meanwhile is kept in view for Retry. */
  async #verify(draft?: TextEntry): Promise<void> {
    const { store } = this;
    this.#verifiedId = store.conversation.id;
    const fault = await this.#record.look();
    // Whatever took this look's place will settle the matter.
    if (fault?.code === 'turnStopped' && !draft) return;
    if (fault && store.concealed)
      store.conceal([...(draft ? [draft] : []), { type: 'error', id: 1, note: fault, retry: 'safe' }]);
    if (!fault && !draft) this.#record.watch();
  }

  async #check(entryId: number): Promise<void> {
    const fault = await this.#record.look(entryId);
    const isUnknown = findCard(this.store.conversation, entryId)?.confirmation.rows.some(
      ({ status }) => status === 'unknown',
    );
    if (isUnknown)
      this.store.dispatch({
        type: 'card',
        entryId,
        action: { type: 'explain', error: fault ?? localized('stillUnknown') },
      });
    this.#isLineDown = !!fault;
  }

  async #restore(): Promise<void> {
    this.store.restoring = true;
    const ending = await this.#exchange({
      conversation: this.store.conversation,
      start: (transport, turn) => transport.restore!(turn),
    });
    if (ending) this.store.dispatch({ type: 'end-turn', reason: localized('pageLeft') });
    if (ending?.failed) this.showError(ending.reason);
    this.store.restoring = false;
  }

  async #exchange(exchange: Exchange, deciding = false): Promise<Ending | undefined> {
    const turn = new WatchedTurn(this.#options.silenceMs());
    if (exchange.conversation.id === this.store.conversation.id) this.#running = { turn, deciding };
    const ending = await runExchange(exchange, this.store, turn, this.#options.transport);
    this.#isLineDown = !!ending?.failed;
    const isCutOff = ending?.failed && !ending.refused && Date.now() - this.#leavingAt < LEAVING_MS;
    return isCutOff ? { ...ending, reason: localized('pageLeft') } : ending;
  }
}
