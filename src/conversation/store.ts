import type { CheckedCatalog } from '../model/catalog.js';
import { randomId } from '../model/id.js';
import type { ChatMessage } from '../model/transport.js';
import type { Confirmation } from './confirmation.js';
import {
  findCard,
  pendingCard,
  replace,
  startConversation,
  type CardEntry,
  type Conversation,
} from './conversation.js';
import { Keeper, type Home, type TabMessage } from './keeper.js';
import { follow, interleave } from './merge.js';
import { noticesOf, type Notice } from './notices.js';
import { reduce, type Action } from './reducer.js';
import type { Snapshot } from './stored-format.js';
import { note } from './words.js';

/** Changes that are not a decision wait this long, so that a burst of them is one write. */
const SAVE_DELAY_MS = 200;

/** What has changed since the last write: nothing, something that is only this tab's, or news for all tabs. */
type Unsaved = false | 'local' | 'news';

/** What a store is handed. */
export interface StoreOptions {
  /** Without it, nothing outlives the store. */
  home?: Home;
  catalog?(): CheckedCatalog | undefined;
  /** `action` is absent when the whole conversation was replaced. */
  onChange(action?: Action): void;
  onNotice(notice: Notice): void;
}

/** Whether an action only adds to streaming text. These come too often to store or draw one by one. */
export function isDelta(action: Action | undefined): boolean {
  const event = action?.type === 'event' ? action.event : undefined;
  return event?.type === 'text' || event?.type === 'reasoning' || (event?.type === 'call' && !event.config);
}

/** Holds a conversation, tells of its changes, and keeps it across reloads and tabs. */
export class Store {
  conversation: Conversation;
  /** True while the conversation holds only what the host gave. */
  pristine: boolean;
  /** While a turn runs, this tab's copy is the one that counts. */
  running = false;

  /** While set, changes come from the backend's record, which each tab reads for itself. */
  restoring = false;

  readonly #keeper?: Keeper;
  #unsaved: Unsaved = false;
  #saveTimer?: ReturnType<typeof setTimeout>;
  /** A decision is recorded but not yet claimed, so other tabs must not hear of it. */
  #claiming = 0;
  /** What another tab announced while a turn ran here. */
  #missed?: Snapshot;
  readonly #options: StoreOptions;

  constructor(options: StoreOptions) {
    this.#options = options;
    this.#keeper = options.home && new Keeper(options.home);
    const stored = this.#keeper?.load();
    this.pristine = !stored;
    this.conversation = stored ? interrupted(stored) : startConversation(randomId());
  }

  dispatch(action: Action): void {
    const before = this.conversation;
    this.conversation = reduce(before, action, { now: Date.now(), catalog: this.#options.catalog?.() });
    if (this.conversation === before) return;
    this.pristine = false;
    const isPrivate = action.type === 'card' && ['select', 'edit', 'reason'].includes(action.action.type);
    this.#unsaved = isPrivate || this.restoring ? this.#unsaved || 'local' : 'news';
    if (!isDelta(action)) this.#saveTimer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
    this.#options.onChange(action);
    if (!isDelta(action) || this.conversation.nextId !== before.nextId) this.#tell(before);
    const waiting = action.type === 'event' && action.event.type === 'request' && pendingCard(before);
    const { confirmation } = (waiting && findCard(this.conversation, waiting.id)) || {};
    if (confirmation?.decision) this.#options.onNotice({ type: 'decided', confirmation });
  }

  /** Shows the host's messages, unless there already is a conversation. */
  seed(messages: readonly ChatMessage[]): void {
    if (!this.pristine) return;
    this.conversation = startConversation(this.conversation.id, messages);
    this.#options.onChange();
  }

  /** Starts an empty conversation. */
  restart(): void {
    this.conversation = startConversation(randomId());
    this.pristine = false;
    this.#missed = undefined;
    this.#unsaved = 'news';
    this.save();
    this.#options.onChange();
  }

  /** Writes what is not yet stored. */
  save(conversation = this.conversation): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const whole = this.#missed && interleave(conversation, this.#missed.conversation);
    // While another tab has moved on, this copy is announced only once the turn is over.
    if (this.#unsaved) this.#keeper?.save(whole ?? conversation, this.#unsaved === 'news' && !this.#claiming && !whole);
    if (!this.#claiming) this.#unsaved = false;
  }

  /** Stores the conversation as it will stand if the page never comes back. */
  leave(): void {
    if (this.running) this.#unsaved = 'news';
    this.save(this.running ? interrupted(this.conversation) : this.conversation);
  }

  /** Stores a decision that was just made, and says whether this tab is the one to send it. */
  async claim(card: CardEntry): Promise<boolean> {
    if (!this.#keeper) return true;
    const { conversation } = this;
    this.#claiming++;
    this.save();
    const lost = await this.#keeper.claim(conversation, card);
    this.#claiming--;
    if (lost) this.#concede(conversation.id, card, lost);
    else this.save();
    return !lost;
  }

  /** Finds out what other tabs did while this one was not listening. */
  async catchUp(): Promise<void> {
    const { conversation } = this;
    const keeper = this.#keeper;
    if (!keeper || this.pristine) return;
    keeper.askForNews(conversation);
    const card = pendingCard(conversation);
    const lost = card && (await keeper.claim(conversation, card));
    if (lost && pendingCard(this.conversation)?.id === card.id) this.#concede(conversation.id, card, lost);
  }

  /** Takes up what later pages stored, when the browser brings this one back from its history. */
  reload(): Promise<void> {
    const stored = this.running ? undefined : this.#keeper?.load();
    if (stored) this.#adopt(interrupted(stored));
    return this.catchUp();
  }

  receive(message: TabMessage): void {
    if ('wanted' in message) {
      if (!this.#claiming) this.#keeper?.answer(message, this.conversation);
      return;
    }
    const snapshot = this.#keeper?.read(message.snapshot, this.conversation);
    if (this.running || this.#claiming) this.#missed = snapshot ?? this.#missed;
    else if (snapshot && this.#keeper!.accepts(snapshot)) this.#adopt(follow(this.conversation, snapshot.conversation));
  }

  setRunning(running: boolean): void {
    const missed = this.#missed;
    const unsaved = this.#unsaved;
    this.running = running;
    this.#missed = undefined;
    const whole = missed && interleave(this.conversation, missed.conversation);
    // This also moves the clock on, or the other tab could take what is announced next for an older copy.
    const isLater = missed && this.#keeper!.accepts(missed);
    if (whole) this.#adopt(whole, 'news');
    else if (isLater && unsaved !== 'news') this.#adopt(follow(this.conversation, missed.conversation));
    if (!running) this.save();
    this.#options.onChange();
  }

  #concede(conversationId: string, { id }: CardEntry, confirmation: Confirmation): void {
    const card = findCard(this.conversation, id);
    if (!card || this.conversation.id !== conversationId) return;
    this.#adopt(replace(this.conversation, { ...card, confirmation }));
    this.#keeper?.askForNews(this.conversation);
  }

  /** With one storage for all tabs, the tab that made a change has already written it. */
  #adopt(conversation: Conversation, unsaved: Unsaved = !this.#options.home?.shared && 'local'): void {
    const before = this.conversation;
    this.conversation = conversation;
    this.pristine = false;
    this.#unsaved = unsaved;
    this.save();
    this.#options.onChange();
    if (before.id === conversation.id) this.#tell(before);
  }

  #tell(before: Conversation): void {
    for (const notice of noticesOf(before, this.conversation)) this.#options.onNotice(notice);
  }
}

function interrupted(conversation: Conversation): Conversation {
  return reduce(conversation, { type: 'end-turn', reason: note('pageLeft') }, { now: Date.now() });
}
