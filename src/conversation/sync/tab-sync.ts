import type { CardState } from '../state/card-state.js';
import { isBusy, type StateChange } from '../state/chat-state.js';
import { findCard, pendingCard, replace, type CardEntry, type Conversation } from '../state/conversation.js';
import { mergeCopies } from '../state/merge.js';
import type { Store } from '../store.js';
import { Autosave } from './autosave.js';
import { claimDecision } from './claims.js';
import type { Snapshots, SyncOptions } from './snapshots.js';
import type { TabMessage, Tabs } from './tabs.js';

/** Keeps a store's conversation across reloads, and in step with other tabs. */
export class TabSync {
  /** How many decisions are recorded but not yet claimed. Other tabs must not hear of those. */
  #claiming = 0;
  /** What other tabs announced while a turn ran here, or a decision was being claimed. */
  #missed?: Conversation;
  readonly #store: Store;
  readonly #snapshots: Snapshots;
  readonly #tabs: Tabs;
  readonly #autosave: Autosave;

  constructor(store: Store, snapshots: Snapshots, { tabs, shared }: SyncOptions) {
    this.#store = store;
    this.#snapshots = snapshots;
    this.#tabs = tabs;
    store.subscribe((change) => this.#onChange(change));
    this.#autosave = new Autosave(store, shared, (conversation, isNews) => this.#write(conversation, isNews));
  }

  /** Writes what is not yet stored. */
  flush(): void {
    this.#autosave.flush();
  }

  /** Writes the conversation as it will stand if the page never comes back. */
  leave(): void {
    this.#snapshots.announceWholeNext();
    this.#autosave.leave();
  }

  /** Stores a decision that was just made, and says whether this tab is the one to send it. */
  async claim(card: CardEntry): Promise<boolean> {
    const { conversation } = this.#store.state;
    this.#claiming++;
    this.flush();
    const decidedElsewhere = await claimDecision(this.#tabs, conversation, card);
    this.#claiming--;
    if (decidedElsewhere) this.#concede(conversation.id, card, decidedElsewhere);
    else this.flush();
    if (!isBusy(this.#store.state)) this.#takeMissed();
    return !decidedElsewhere;
  }

  /** Finds out what other tabs did while this one was not listening. */
  async catchUp(): Promise<void> {
    const { conversation, pristine } = this.#store.state;
    if (pristine) return;
    this.#snapshots.request(conversation);
    const card = pendingCard(conversation);
    const decidedElsewhere = card && (await claimDecision(this.#tabs, conversation, card));
    if (decidedElsewhere && pendingCard(this.#store.state.conversation)?.id === card.id) {
      this.#concede(conversation.id, card, decidedElsewhere);
    }
  }

  /** Takes up what later pages stored, when the browser brings this one back from its history. */
  reload(): Promise<void> {
    const conversation = isBusy(this.#store.state) ? undefined : this.#snapshots.load();
    if (conversation) this.#store.dispatch({ type: 'adopt', conversation });
    return this.catchUp();
  }

  receive(message: TabMessage): void {
    const { state } = this.#store;
    const mine = state.conversation;
    if ('wanted' in message) return this.#claiming ? undefined : this.#snapshots.answer(message, mine);
    const text = 'head' in message ? this.#snapshots.complete(message, mine) : message.snapshot;
    const received = text && this.#snapshots.receive(text, mine);
    if (!received) return;
    const { conversation: theirs, isLater } = received;
    if (!isBusy(state) && !this.#claiming) return this.#merge(theirs, isLater);
    if (theirs.id === mine.id || isLater || theirs.replaces?.includes(mine.id)) {
      this.#missed = this.#missed ? mergeCopies(this.#missed, theirs, isLater).conversation : theirs;
    }
  }

  #onChange({ action, after }: StateChange): void {
    if (action.type === 'restart') this.#missed = undefined;
    if (action.type !== 'turn-status' || isBusy(after)) return;
    if (!this.#claiming) this.#takeMissed();
    this.flush();
  }

  #write(conversation: Conversation, isNews: boolean): boolean {
    const whole = this.#missed ? mergeCopies(conversation, this.#missed, false).conversation : conversation;
    this.#snapshots.save(whole, isNews && !this.#claiming);
    return !this.#claiming;
  }

  #takeMissed(): void {
    const missed = this.#missed;
    this.#missed = undefined;
    if (missed) this.#merge(missed, !this.#autosave.hasNews || missed.id !== this.#store.state.conversation.id);
  }

  #merge(theirs: Conversation, isLater: boolean): void {
    const mine = this.#store.state.conversation;
    const merged = mergeCopies(mine, theirs, isLater);
    const isAhead = merged.isAhead || this.#autosave.hasNews;
    if (isAhead || merged.conversation !== mine) this.#store.dispatch({ type: 'adopt', ...merged, isAhead });
  }

  /** Shows a card as the tab that won it left it, and asks that tab for the rest. */
  #concede(conversationId: string, { id }: CardEntry, confirmation: CardState): void {
    const { conversation } = this.#store.state;
    const card = findCard(conversation, id);
    if (!card || conversation.id !== conversationId) return;
    this.#store.dispatch({ type: 'adopt', conversation: replace(conversation, { ...card, confirmation }) });
    // This tab's own decision was stored before it was claimed, and must not stand.
    this.#snapshots.save(this.#store.state.conversation, false);
    this.#snapshots.request(conversation);
  }
}
