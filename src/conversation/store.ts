import type { CheckedCatalog } from '../model/request/catalog.js';
import { randomId } from '../model/id.js';
import type { ChatMessage } from '../model/transport.js';
import type { CardState } from './state/card-state.js';
import {
  findCard,
  lastMessage,
  pendingCard,
  replace,
  startConversation,
  type CardEntry,
  type Conversation,
  type Entry,
} from './state/conversation.js';
import { Keeper, type Home, type TabMessage } from './sync/snapshots.js';
import { mergeCopies, stampLatestTurn } from './state/merge.js';
import { noticesOf, type HostNotification } from './state/notifications.js';
import { reduceConversation, type ConversationAction } from './state/conversation-reducer.js';
import { localized } from './strings.js';

/** Changes that are not a decision wait this long, so that a burst of them is one write. */
const SAVE_DELAY_MS = 200;

/** How many earlier conversations a new one remembers having replaced. */
const REMEMBERED_RESTARTS = 10;

/** What has changed since the last write: nothing, something that is only this tab's, or news for all tabs. */
type Unsaved = false | 'local' | 'news';

/** What a store is handed. */
export interface StoreOptions {
  /** Without it, nothing outlives the store. */
  home?: Home;
  catalog?(): CheckedCatalog | undefined;
  /** `action` is absent when the whole conversation was replaced. */
  onChange(action?: ConversationAction): void;
  onNotice(notice: HostNotification): void;
}

/** Whether an action only adds to streaming text. These come too often to store or draw one by one. */
export function isDelta(action: ConversationAction | undefined): boolean {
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
  #missed?: Conversation;
  /** The conversation that the backend has accepted as this user's. */
  #revealedId?: string;
  #standIn = startConversation('');
  readonly #options: StoreOptions;

  constructor(options: StoreOptions) {
    this.#options = options;
    this.#keeper = options.home && new Keeper(options.home);
    const stored = this.#keeper?.load();
    this.pristine = !stored;
    this.conversation = stored ? interrupted(stored) : startConversation(randomId());
  }

  /** The conversation is one user's, and the backend has yet to say that it is this one's. */
  get concealed(): boolean {
    return !!this.conversation.onRecord && this.#revealedId !== this.conversation.id;
  }

  /** What the person and the host may see. */
  get shown(): Conversation {
    return this.concealed ? this.#standIn : this.conversation;
  }

  reveal(): void {
    const wasConcealed = this.concealed;
    this.#revealedId = this.conversation.id;
    if (!wasConcealed) return;
    this.#standIn = startConversation('');
    this.#options.onChange();
    const card = pendingCard(this.conversation);
    if (card) this.#options.onNotice({ type: 'pending', confirmation: card.confirmation });
  }

  /** Shows these entries in place of the conversation, until it is revealed. */
  conceal(entries: Entry[]): void {
    this.#revealedId = undefined;
    this.#standIn = { ...startConversation(''), entries };
    this.#options.onChange();
  }

  dispatch(action: ConversationAction): void {
    const before = this.conversation;
    const now = Date.now();
    this.conversation = reduceConversation(before, action, { now, catalog: this.#options.catalog?.() });
    if (this.conversation === before) return;
    this.pristine = false;
    const isPrivate = action.type === 'card' && ['select', 'edit', 'reason'].includes(action.action.type);
    const isNews = !isPrivate && !this.restoring;
    this.#unsaved = isNews ? 'news' : this.#unsaved || 'local';
    if (isNews && !isDelta(action) && action.type !== 'checked')
      this.conversation = stampLatestTurn(this.conversation, now);
    if (action.type === 'say') this.save();
    else if (!isDelta(action)) this.#saveTimer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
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
    const { id, replaces = [], firstId = id } = this.conversation;
    this.conversation = {
      ...startConversation(randomId()),
      firstId,
      replaces: [...replaces, id].slice(-REMEMBERED_RESTARTS),
    };
    this.pristine = false;
    this.#standIn = startConversation('');
    this.#missed = undefined;
    this.#unsaved = 'news';
    this.save();
    this.#options.onChange();
  }

  /** Writes what is not yet stored. */
  save(conversation = this.conversation): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const whole = this.#missed ? mergeCopies(conversation, this.#missed, false).conversation : conversation;
    if (this.#unsaved) this.#keeper?.save(whole, this.#unsaved === 'news' && !this.#claiming);
    if (!this.#claiming) this.#unsaved = false;
  }

  /** Stores the conversation as it will stand if the page never comes back. */
  leave(): void {
    if (this.running) this.#unsaved = 'news';
    this.save(this.running ? cutOff(this.conversation) : this.conversation);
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
    if (!this.running) this.#takeMissed();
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
    if (!snapshot) return;
    const isLater = this.#keeper!.accepts(snapshot);
    const theirs = snapshot.conversation;
    if (!this.running && !this.#claiming) return this.#merge(theirs, isLater);
    if (theirs.id === this.conversation.id || isLater || theirs.replaces?.includes(this.conversation.id)) {
      this.#missed = this.#missed ? mergeCopies(this.#missed, theirs, isLater).conversation : theirs;
    }
  }

  setRunning(running: boolean): void {
    this.running = running;
    if (!running && !this.#claiming) this.#takeMissed();
    if (!running) this.save();
    this.#options.onChange();
  }

  #takeMissed(): void {
    const missed = this.#missed;
    this.#missed = undefined;
    if (missed) this.#merge(missed, this.#unsaved !== 'news' || missed.id !== this.conversation.id);
  }

  #merge(theirs: Conversation, isLater: boolean): void {
    const { conversation, isAhead } = mergeCopies(this.conversation, theirs, isLater);
    if (isAhead || this.#unsaved === 'news') this.#adopt(conversation, 'news');
    else if (conversation !== this.conversation) this.#adopt(conversation);
  }

  #concede(conversationId: string, { id }: CardEntry, confirmation: CardState): void {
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
    if (this.concealed) return;
    for (const notice of noticesOf(before, this.conversation)) this.#options.onNotice(notice);
  }
}

function interrupted(conversation: Conversation): Conversation {
  return reduceConversation(conversation, { type: 'end-turn', reason: localized('pageLeft') }, { now: Date.now() });
}

/** A backend that keeps a record can give the rest of an answer that the page left in the middle of. */
function cutOff(conversation: Conversation): Conversation {
  const left = interrupted(conversation);
  const message = lastMessage(left);
  const wasAnswering = left.onRecord && message?.unanswered && message.id === left.turnStart;
  return wasAnswering
    ? reduceConversation(left, { type: 'failed', reason: localized('pageLeft') }, { now: Date.now() })
    : left;
}
