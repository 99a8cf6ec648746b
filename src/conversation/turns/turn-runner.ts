import type { KnownFile } from '../../model/files.js';
import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import type { Intent } from '../state/card-reducer.js';
import type { CardState } from '../state/card-state.js';
import { isBusy, isHidden, shownConversation, type StateChange } from '../state/chat-state.js';
import { currentCard, lastMessage, pendingCard, type Conversation, type TextEntry } from '../state/conversation.js';
import type { Store } from '../store.js';
import { localized } from '../strings.js';
import { AwaitingCalls } from './awaiting-calls.js';
import { Connection, type BackendOptions } from './connection.js';
import { DecisionSender, type ClaimDecision } from './decision-sender.js';
import { MessageSender } from './message-sender.js';
import { RecordWatcher } from './record-watcher.js';
import { TurnQueue } from './turn-queue.js';

/** A model can answer a decline with another request. After this many, the next is dropped unanswered. */
const MAX_SUPERSEDED = 3;

const SUPERSEDE: Intent = { type: 'cancel', cause: 'superseded' };

/** Whether the transport, and not this package's server, may know more of a conversation than is stored. */
const mayBeBehind = ({ onRecord, transportState }: Conversation): boolean => !onRecord && transportState !== undefined;

/** What a runner needs besides its store. */
export interface TurnRunnerOptions extends BackendOptions {
  claim: ClaimDecision;
  /** Writes what is not yet stored. */
  flush(): void;
  /** Hears of the decisions that no card reports, because nobody clicked. */
  onDecided(confirmation: CardState): void;
}

/** Turns what the person does into turns with a backend, one at a time. */
export class TurnRunner {
  #queue: TurnQueue;
  #stopCount = 0;
  #isPaused = false;
  /** The user may have changed while a turn ran. */
  #isVerifyDue = false;
  /** A stored conversation has yet to catch up with its backend, and a new message would hide what it missed. */
  #isRestoreDue: boolean;
  readonly #store: Store;
  readonly #options: TurnRunnerOptions;
  readonly #connection: Connection;
  readonly #messages: MessageSender;
  readonly #decisions: DecisionSender;
  readonly #record: RecordWatcher;
  readonly #awaiting: AwaitingCalls;

  constructor(store: Store, options: TurnRunnerOptions) {
    this.#store = store;
    this.#options = options;
    this.#connection = new Connection(store, options, options.flush);
    this.#messages = new MessageSender(store, this.#connection);
    this.#decisions = new DecisionSender(store, this.#connection, options.claim);
    this.#record = new RecordWatcher(store, options);
    this.#awaiting = new AwaitingCalls(store, options);
    this.#queue = this.#newQueue();
    this.#isRestoreDue = mayBeBehind(store.state.conversation);
    store.subscribe((change) => this.#onChange(change));
  }

  /** Whether the last entry is the error of a message that can be sent again. */
  get canRetry(): boolean {
    return this.#messages.canRetry;
  }

  /** Sends a message. A pending card is declined first, in a turn of its own. */
  send(text: string, context?: Json, files?: readonly KnownFile[]): Promise<void> {
    const store = this.#store;
    const stopCount = this.#stopCount;
    const draft: TextEntry = { type: 'user', id: 0, text, context, files };
    return this.#enqueue(async (isCurrent) => {
      const waits = this.#isRestoreDue || isHidden(store.state) || pendingCard(this.#shown);
      if (isCurrent() && waits) store.dispatch({ type: 'sending', text });
      if (this.#isRestoreDue) await this.#restore(isCurrent);
      if (isHidden(store.state)) await this.#record.verify(draft);
      for (let count = 0, card; isCurrent() && (card = pendingCard(this.#shown)); count++) {
        const decided = await this.#decisions.record(card.id, SUPERSEDE);
        if (decided) this.#options.onDecided(decided.confirmation);
        if (decided && isCurrent() && count < MAX_SUPERSEDED) {
          await this.#decisions.send(decided, store.state.conversation, false);
        }
      }
      // A message that went out as the page goes could run calls that nobody hears of.
      const staying = isCurrent() && !isHidden(store.state) && this.#connection.outlastLeaving();
      if (staying) {
        store.dispatch({ type: 'sending', text });
        await staying;
      }
      if (!isCurrent()) return;
      if (isHidden(store.state)) return store.dispatch({ type: 'sending' });
      this.#messages.add(draft);
      if (stopCount === this.#stopCount) await this.#messages.send();
      else store.dispatch({ type: 'answered' });
    });
  }

  /** Sends the failed message again. */
  async retry(): Promise<void> {
    if (!this.canRetry) return;
    if (!isHidden(this.#store.state)) return this.#enqueue(async (isCurrent) => isCurrent() && this.#messages.retry());
    const draft = lastMessage(this.#shown);
    return draft ? this.send(draft.text, draft.context, draft.files) : this.verify();
  }

  /** Acts on a card. Resolves with the card if this made a new decision, which is then on its way. */
  async act(entryId: number, intent: Intent): Promise<CardState | undefined> {
    if (intent.type === 'confirm' || intent.type === 'cancel') return this.#decide(entryId, intent);
    if (intent.type === 'resend') await this.#decide(entryId, intent);
    else if (intent.type === 'stop') this.stop();
    else if (intent.type === 'check') this.#check(entryId);
    else if (intent.type === 'withdraw') await this.#awaiting.withdraw(entryId, intent.key);
    else if (intent.type === 'ask-again') this.#askAgain(entryId);
    else this.#store.dispatch({ type: 'card', entryId, action: intent });
    return undefined;
  }

  /** Declines the pending card for the host, as the person could have. */
  async declinePending(): Promise<void> {
    const card = pendingCard(this.#shown);
    const declined = card && (await this.#decide(card.id, { type: 'cancel', cause: 'declined' }));
    if (declined) this.#options.onDecided(declined);
  }

  stop(): void {
    this.#stopCount++;
    this.#connection.stop();
    if (isBusy(this.#store.state)) this.#record.stop();
  }

  /** Drops the conversation. A pending card is cancelled without a word to the backend, which then runs nothing. */
  restart(): void {
    const card = pendingCard(this.#shown);
    const cancelling = card && this.#decisions.record(card.id, SUPERSEDE);
    void cancelling?.then((decided) => decided && this.#options.onDecided(decided.confirmation));
    this.#connection.abandon();
    this.#record.stop();
    this.#awaiting.stop();
    this.#queue = this.#newQueue();
    this.#isRestoreDue = false;
    this.#store.dispatch({ type: 'sending' });
    this.#store.dispatch({ type: 'restart', id: randomId() });
    this.#store.dispatch({ type: 'turn-status', status: 'idle' });
  }

  /** Brings a stored conversation up to date with the backend's own record. */
  async restore(): Promise<void> {
    const { conversation } = this.#store.state;
    this.#isRestoreDue = mayBeBehind(conversation);
    if (conversation.onRecord) return this.verify();
    if (await this.#canRestore()) await this.#enqueue((isCurrent) => this.#restore(isCurrent));
  }

  /** Asks a backend that keeps a record whether the conversation is this user's, and what became of its calls. */
  async verify(): Promise<void> {
    this.#isPaused = false;
    const { state } = this.#store;
    this.#isVerifyDue = isBusy(state);
    if (isBusy(state)) this.#awaiting.follow();
    else if (state.conversation.onRecord) await this.#record.verify();
  }

  /** Stops looking for news until the next `verify`, as when the chat leaves the page. */
  pause(): void {
    this.#isPaused = true;
    this.#record.stop();
    this.#awaiting.stop();
  }

  /** The page is about to go, or to be replaced. */
  expectLeaving(): void {
    this.#connection.expectLeaving();
  }

  get #shown(): Conversation {
    return shownConversation(this.#store.state);
  }

  #onChange({ action, before, after }: StateChange): void {
    // Another tab's conversation may be another user's.
    const isOther = !isHidden(before) || before.conversation.id !== after.conversation.id;
    if (action.type === 'adopt' && isHidden(after) && isOther) void this.verify();
    // The tab that confirmed may be closed long before an approver decides.
    else if (action.type === 'adopt' && !isBusy(after) && !this.#isPaused) this.#record.watchApprovals();
  }

  #newQueue(): TurnQueue {
    const queue: TurnQueue = new TurnQueue((running) => {
      if (this.#queue !== queue) return;
      this.#store.dispatch({ type: 'turn-status', status: running ? 'running' : 'idle' });
      this.#awaiting.stop();
      if (this.#isPaused) return;
      if (running) this.#awaiting.follow();
      else if (this.#isVerifyDue) void this.verify();
      // After a failure it is left to the person to ask again.
      else if (!this.#connection.isDown) this.#record.watch();
      else this.#record.watchApprovals();
    });
    return queue;
  }

  /** `isCurrent` turns false once the person has dropped the conversation. */
  #enqueue(work: (isCurrent: () => boolean) => Promise<unknown>): Promise<void> {
    const queue = this.#queue;
    this.#record.stop();
    return queue.add(async () => void (await work(() => this.#queue === queue)));
  }

  async #decide(entryId: number, intent: Intent): Promise<CardState | undefined> {
    const store = this.#store;
    const card = currentCard(this.#shown);
    // While a turn runs, the backend may still change what would be approved.
    if (card?.id !== entryId || (intent.type !== 'cancel' && isBusy(store.state))) return undefined;
    // A second refusal of a decline leaves it declined, or the card could never be put away.
    const mayReopen =
      intent.type === 'cancel' ? intent.cause === 'declined' && !card.confirmation.error : intent.type === 'confirm';
    const recording = this.#decisions.record(entryId, intent);
    const { conversation } = store.state;
    void this.#enqueue(async (isCurrent) => {
      const decided = await recording;
      // The host has been told of this decision, so it goes out even if the conversation has since been dropped.
      if (decided)
        await this.#decisions.send(decided, isCurrent() ? store.state.conversation : conversation, mayReopen);
    });
    return (await recording)?.confirmation;
  }

  #check(entryId: number): void {
    if (isBusy(this.#store.state)) return;
    this.#connection.isDown = false;
    void this.#enqueue(() => this.#record.check(entryId));
  }

  #askAgain(entryId: number): void {
    const message = lastMessage(this.#shown);
    const isOffered = !isBusy(this.#store.state) && currentCard(this.#shown)?.id === entryId;
    // The backend has had the files, so they go again only where they were the whole message.
    if (message && isOffered) void this.send(message.text, message.context, message.text ? undefined : message.files);
  }

  /** Only the transport, once it has loaded, tells whether a restore that is due can be done. */
  async #canRestore(): Promise<boolean> {
    const transport = this.#isRestoreDue ? await this.#options.transport().catch(() => undefined) : undefined;
    return (this.#isRestoreDue &&= !!transport?.restore);
  }

  async #restore(isCurrent: () => boolean): Promise<void> {
    if (!(await this.#canRestore()) || !isCurrent()) return;
    this.#isRestoreDue = false;
    const store = this.#store;
    store.dispatch({ type: 'turn-status', status: 'restoring' });
    const { conversation } = store.state;
    const ending = await this.#connection.run({ conversation, start: (transport, turn) => transport.restore!(turn) });
    if (ending) store.dispatch({ type: 'end-turn', reason: localized('pageLeft') });
    if (ending?.failed) store.dispatch({ type: 'error', reason: ending.reason });
    if (isCurrent()) store.dispatch({ type: 'turn-status', status: 'running' });
  }
}
