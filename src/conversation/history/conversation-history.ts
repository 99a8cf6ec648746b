import { randomId } from '../../model/id.js';
import type { ConversationPage } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { ChatSession } from '../chat-session.js';
import { isBusy, isDelta, type StateChange } from '../state/chat-state.js';
import { startConversation, type Conversation } from '../state/conversation.js';
import { interruptedWithRetry } from '../state/interruption.js';
import type { Archive } from './archive.js';
import { BackendHistory, type HistoryBackendOptions } from './backend-history.js';
import { CatchUp } from './catch-up.js';
import { withNews } from './news.js';
import { localized } from './strings.js';
import { hasBegun, nextOpening, summarize } from './copies.js';

const PAGE_SIZE = 20;

/** How this package's server refuses to delete a conversation in which a call runs. */
const CONFLICT = 409;

/** How a conversation comes on screen. */
export interface ShowOptions {
  /** The backend has just given it to this user. */
  isVerified?: boolean;
  /** The session that still works on it. */
  session?: ChatSession;
}

/** What one person's history needs from its chat. */
export interface HistoryOptions extends HistoryBackendOptions {
  archive: Archive;
  /** False once the chat has gone on to another user or backend. */
  isCurrent(): boolean;
  /** Hears the mark of the user whose list the backend has just given. It is empty where there is none. */
  onOwner(owner: string): void;
  /** The session that is shown. */
  session(): ChatSession;
  /** Sets that session aside, and shows a conversation in another. */
  show(conversation: Conversation, options: ShowOptions): void;
}

/** One person's conversations with one backend: it lists them, goes from one to another, and deletes them. */
export class ConversationHistory {
  /** The sessions that finish a turn out of sight, by conversation, each with the way to stop following it. */
  readonly #working = new Map<string, { session: ChatSession; unfollow(): void }>();
  /** Rises with each wish for another conversation. Only the latest is granted. */
  #wishes = 0;
  #catchUp!: CatchUp;
  #unfollow!: () => void;
  readonly #options: HistoryOptions;
  readonly #archive: Archive;
  readonly #backend: BackendHistory;

  constructor(options: HistoryOptions) {
    this.#options = options;
    this.#archive = options.archive;
    this.#backend = new BackendHistory(options, () => this.#open.firstId ?? this.#open.id);
    this.#follow();
  }

  /** Whether the conversations of the latest list can be deleted. */
  get canDelete(): boolean {
    return !this.#backend.lists || this.#backend.deletes;
  }

  /** A page of the backend's list, or else all that this browser holds. */
  async list(cursor?: string, waiting?: boolean): Promise<ConversationPage> {
    const open = this.#open;
    const left = this.#archive.all().map(({ conversation }) => conversation);
    // A transport may tell from any of its states what kind of backend it has.
    const transportState = [open, ...left].find((each) => each.transportState !== undefined)?.transportState;
    const page = await this.#backend.list({ limit: PAGE_SIZE, cursor, waiting }, { id: open.id, transportState });
    this.#options.onOwner(page?.owner ?? '');
    if (page) return page;
    const held = [this.#open, ...left.filter(({ id }) => id !== open.id)].filter(hasBegun);
    const isOwn = await Promise.all(held.map((conversation) => this.#backend.isOwn(conversation)));
    const conversations = held.filter((_, index) => isOwn[index]).map(summarize);
    return { conversations: conversations.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0)) };
  }

  /** Opens a conversation. Where it throws, the open one stays. */
  async open(id: string): Promise<void> {
    const wish = ++this.#wishes;
    if (id === this.#open.id) return;
    const isOnlyHere = !this.#backend.lists && !!this.#archive.get(id);
    const told = isOnlyHere
      ? undefined
      : await this.#backend.read(id).catch((error: unknown) => {
          if (wish === this.#wishes) throw error;
          return undefined;
        });
    if (wish !== this.#wishes || id === this.#open.id) return;
    const kept = this.#archive.get(id);
    const session = this.#working.get(id)?.session;
    const found = told && kept ? withNews(kept, told) : isOnlyHere ? kept : told;
    if (!found) throw new UserFacingError(localized('conversationNotFound'));
    this.#switchTo(session?.store.state.conversation ?? found, { isVerified: !!told, session });
  }

  /** Starts another conversation. The open one is kept as it is, and its card still waits. */
  start(): void {
    this.#wishes++;
    this.#switchTo(startConversation(randomId()), {});
  }

  async delete(id: string): Promise<void> {
    const { store, turns } = this.#options.session();
    const busy = new UserFacingError(localized('conversationBusy'));
    if (this.#working.has(id) || (id === this.#open.id && isBusy(store.state))) throw busy;
    await this.#backend
      .delete(id === this.#open.id ? this.#open : (this.#archive.get(id) ?? { id }))
      .catch((error: unknown) => {
        throw textOfError(error).values?.status === CONFLICT ? busy : error;
      });
    this.#archive.delete(id);
    if (id === this.#open.id) turns.restart();
  }

  /** Finds out what happened elsewhere. With `opensWaiting`, a chat that has nothing yet opens the latest that waits. */
  async look({ opensWaiting }: { opensWaiting: boolean }): Promise<void> {
    const { store } = this.#options.session();
    const isUntouched = (): boolean => opensWaiting && !this.#wishes && store.state.pristine && !isBusy(store.state);
    // The chat works without its history, and the list says what is wrong once it is opened.
    try {
      // Until a conversation has begun, only the list tells who is signed in.
      const { lists } = this.#backend;
      const asks = isUntouched() || lists === undefined || (lists && !hasBegun(this.#open));
      const page = asks ? await this.list(undefined, true) : undefined;
      const id = isUntouched() ? page?.conversations.find(({ waiting }) => waiting)?.id : undefined;
      const found = id === undefined ? undefined : await this.#backend.read(id);
      if (found && isUntouched()) return this.#switchTo(found, { isVerified: true });
    } catch {
      return;
    }
    await this.#catchUp.look();
  }

  /** Ends all its work, as when another user takes the chat. */
  close(): void {
    this.#wishes++;
    this.#unfollow();
    for (const { session } of this.#working.values()) session.close();
  }

  get #open(): Conversation {
    return this.#options.session().store.state.conversation;
  }

  #follow(): void {
    const session = this.#options.session();
    const catchUp = (this.#catchUp = new CatchUp(session, this.#backend));
    const unsubscribe = session.store.subscribe((change) => this.#onChange(change));
    this.#unfollow = () => {
      catchUp.stop();
      unsubscribe();
    };
  }

  /** Tabs that share their storage follow each other from one conversation to the next. */
  #onChange({ action, before, after }: StateChange): void {
    const { id, replaces } = after.conversation;
    if (action.type !== 'adopt' || id === before.conversation.id) return;
    if (!replaces?.includes(before.conversation.id)) this.#keep(before.conversation);
    this.#archive.remove(id);
  }

  #switchTo(conversation: Conversation, options: ShowOptions): void {
    if (!this.#options.isCurrent()) return;
    const left = this.#options.session();
    const { firstId = this.#open.id } = this.#open;
    this.#unfollow();
    this.#working.get(conversation.id)?.unfollow();
    this.#archive.remove(conversation.id);
    this.#options.show({ ...conversation, firstId, replaces: undefined, ...nextOpening(this.#open) }, options);
    this.#setAside(left);
    this.#follow();
  }

  /** Keeps a session's conversation, again and again until its turn has ended. */
  #setAside(session: ChatSession): void {
    const { store } = session;
    const { id } = store.state.conversation;
    const unsubscribe = store.subscribe(({ action }) => isDelta(action) || keep());
    const unfollow = (): void => {
      unsubscribe();
      this.#working.delete(id);
    };
    const keep = (): void => {
      const { state } = store;
      // What is kept must be true if the page goes before the turn has ended.
      this.#keep(isBusy(state) ? interruptedWithRetry(state.conversation, Date.now()) : state.conversation);
      if (!isBusy(state)) unfollow();
    };
    this.#working.set(id, { session, unfollow });
    keep();
  }

  /** What the backend lists stays out of storage, where it would outlast its deletion on another device. */
  #keep(conversation: Conversation): void {
    if (hasBegun(conversation))
      this.#archive.put(conversation, { isStored: !(this.#backend.lists ?? conversation.onRecord) });
  }
}
