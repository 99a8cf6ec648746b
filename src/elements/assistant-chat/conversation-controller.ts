import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChatSession, ChatSessionOptions } from '../../conversation/chat-session.js';
import type { ShowOptions } from '../../conversation/history/conversation-history.js';
import { shownConversation, type ChatAction, type ChatState } from '../../conversation/state/chat-state.js';
import type { Conversation } from '../../conversation/state/conversation.js';
import type { SyncOptions } from '../../conversation/sync/snapshots.js';
import { equal } from '../../model/json/json.js';
import type { DebugWarnings } from '../shared/debug-warnings.js';
import type { LazyModules } from '../shared/lazy-modules.js';
import { transportOf } from './backend.js';
import type { BrowserTabs } from './browser-tabs.js';
import type { ChatNotifier } from './chat-notifier.js';
import { chatParts, type Runtime } from './chat-parts.js';
import type { ChatSettings } from './chat-settings.js';
import { DormantChat } from './dormant-chat.js';
import { freeName, holdName, identityOf, type ChatIdentity } from './storage-names.js';

type ConversationHost = Pick<ReactiveElement, 'addController' | 'requestUpdate' | 'hasUpdated' | 'isConnected'>;

/** Reading either may throw, so it is left until it is needed. */
export const webStorageOf = (persist: string) => (): Storage => (persist === 'local' ? localStorage : sessionStorage);

/**
 * Gives a chat the session that its settings name, and ties that to storage, other tabs and drawing. Until the runtime
 * has loaded there is no session, and the chat is dormant.
 */
export class ConversationController implements ReactiveController {
  #session?: ChatSession;
  #dormant?: DormantChat;
  #identity?: string;
  #storageName = '';
  #tabs?: BrowserTabs;
  /** Set while the session is tied to the page. */
  #detach?: () => void;
  #seeded: unknown;
  #catalog: unknown;
  #headers: unknown;
  #shownId?: string;
  #warnings?: DebugWarnings;
  /** The sessions whose conversation the person has left. They finish their turn, and write nothing. */
  readonly #aside = new WeakSet<ChatSession>();
  #create!: () => ChatSession;
  readonly #host: ConversationHost;
  readonly #settings: ChatSettings;
  readonly #notifier: ChatNotifier;
  readonly #modules: LazyModules;

  constructor(host: ConversationHost, settings: ChatSettings, notifier: ChatNotifier, modules: LazyModules) {
    this.#modules = modules;
    this.#host = host;
    this.#settings = settings;
    this.#notifier = notifier;
    host.addController(this);
  }

  /** The state to draw. Each update applies the settings first, so this only reads. */
  get state(): ChatState {
    return this.#dormant?.state ?? this.session.store.state;
  }

  /** Set while there is no session. */
  get dormant(): DormantChat | undefined {
    return this.#dormant;
  }

  /** The session, for the parts that exist only once the chat is not dormant. */
  get session(): ChatSession {
    return this.#session!;
  }

  /** What the session is stored under. It differs for each user and backend. */
  get storageName(): string {
    return this.#storageName;
  }

  /**
   * Catches up with the host's settings, and gives their state. The chat's public members call it too, since a page
   * may use them before the next update, and another user must never see this one's conversation.
   */
  applySettings(): ChatState {
    const host = this.#host;
    const { initialMessages, catalog, fixedHeaders } = this.#settings;
    const identity = identityOf(this.#settings);
    const wakes = this.#dormant && chatParts.runtime.module;
    if (identity.current !== this.#identity || wakes) this.#open(identity);
    if (host.isConnected && !this.#detach) this.#attach(host.hasUpdated && !wakes);
    if (wakes) host.requestUpdate();
    if (this.#dormant) {
      this.#headers = fixedHeaders;
      return this.#dormant.seed(initialMessages);
    }
    const { session } = this;
    if (initialMessages !== this.#seeded) session.store.dispatch({ type: 'seed', messages: initialMessages ?? [] });
    this.#seeded = initialMessages;
    const catalogChanged = !equal(catalog, this.#catalog);
    this.#catalog = catalog;
    if (catalogChanged) session.store.dispatch({ type: 'catalog-changed' });
    // Other headers may sign in another user.
    if (!equal(fixedHeaders, this.#headers) && host.hasUpdated) queueMicrotask(() => void session.turns.verify());
    this.#headers = fixedHeaders;
    return session.store.state;
  }

  /**
   * Does something with the session: at once, or when the runtime has loaded. If that fails, `onFailure` is called.
   * Nothing is done for a user whom another has followed meanwhile.
   */
  withSession(work: (session: ChatSession) => Promise<void> | void, onFailure?: () => void): Promise<void> | void {
    this.applySettings();
    if (!this.#dormant) return work(this.session);
    const identity = this.#identity;
    const resume = (): Promise<void> | void => {
      this.applySettings();
      if (identity === this.#identity) return this.#dormant ? onFailure?.() : work(this.session);
    };
    this.#modules.retry();
    this.#modules.use(chatParts.runtime);
    return chatParts.runtime.load().then(resume, resume);
  }

  /** Shows another of the person's conversations, in a new session or in the one that still works on it. */
  show(conversation: Conversation, { isVerified, session = this.#create() }: ShowOptions): void {
    this.hostDisconnected();
    this.#aside.add(this.session).delete(session);
    this.#session = session;
    this.#catalog = undefined;
    session.store.dispatch({ type: 'adopt', conversation, isAhead: true, isVerified });
    this.applySettings();
    void session.start();
  }

  hostUpdate(): void {
    const state = this.applySettings();
    if (this.#dormant) {
      if (this.#dormant.hasStored || this.#settings.needRuntime) this.#modules.use(chatParts.runtime);
      return;
    }
    const { id } = shownConversation(state);
    this.#notifier.watcher.checkTurn(state);
    this.#notifier.watcher.checkCalls(state);
    if (id !== this.#shownId) this.#notifier.clearAnnouncements();
    this.#shownId = id;
    this.#debug();
  }

  hostDisconnected(): void {
    this.#session?.sync?.flush();
    this.#session?.turns.pause();
    this.#tabs?.close();
    this.#detach?.();
    this.#detach = undefined;
  }

  #open({ current, former }: ChatIdentity): void {
    const settings = this.#settings;
    const { persist } = settings;
    this.#session?.close();
    this.hostDisconnected();

    const name = freeName(current);
    const formerName = name.replace(current, () => former);
    const ids = current === this.#identity ? this.#dormant?.state.conversation : undefined;
    const runtime = chatParts.runtime.module;
    this.#identity = current;
    this.#storageName = name;
    this.#dormant = runtime
      ? undefined
      : new DormantChat(webStorageOf(persist), persist === 'none' ? [] : [name, formerName]);
    if (!runtime) return;

    const storage = new runtime.ConversationStorage(webStorageOf(persist), name);
    if (persist !== 'none' && current !== former) storage.inherit(formerName);
    const tabs = persist === 'none' ? undefined : new runtime.BrowserTabs(name);
    const sync = tabs && { storage, tabs, shared: persist === 'local' };
    this.#create = () => this.#sessionWith(runtime, name, sync);
    const session = (this.#session = this.#sessionWith(runtime, name, sync, ids));
    this.#tabs = tabs;
    this.#seeded = this.#catalog = undefined;
    queueMicrotask(() => void session.start());
  }

  #sessionWith(runtime: Runtime, name: string, sync?: SyncOptions, ids?: ChatSessionOptions['ids']): ChatSession {
    const settings = this.#settings;
    const isCurrent = (): boolean => this.#session === session;
    const isAside = (): boolean => this.#aside.has(session);
    // The settings hold the credentials of whoever uses the chat now.
    // A new token may name another user before the next update has replaced this session.
    const { subject } = settings.signIn;
    const isSameUser = (): boolean =>
      subject === settings.signIn.subject && (isCurrent() || (isAside() && name === this.#storageName));
    const session: ChatSession = runtime.openChatSession({
      ids,
      sync: sync && { ...sync, isAside },
      transport: () => (isSameUser() ? transportOf(settings) : Promise.reject(new DOMException('', 'AbortError'))),
      silenceMs: () => settings.silenceMs,
      catalog: () => settings.catalog,
      notify: (notification) =>
        isCurrent() && this.#notifier.notify(notification, () => (isCurrent() ? session.store.state : undefined)),
    });
    const draw = runtime.throttleDraws(() => this.#host.requestUpdate());
    session.store.subscribe(({ action, after }) => {
      if (!isCurrent()) return;
      this.#notifier.watcher.checkTurn(after);
      this.#debug(action);
      draw(action);
    });
    return session;
  }

  #attach(isReturning: boolean): void {
    const session = this.#session;
    const releaseName = holdName(this.#storageName, () => this.#takeOver());
    const leavePage = session
      ? chatParts.runtime.module!.followPageLifecycle(session)
      : this.#dormant!.follow(() => this.#host.requestUpdate());
    this.#detach = () => {
      releaseName();
      leavePage();
    };
    if (!session) return;
    const { sync } = session;
    if (isReturning) void session.turns.verify();
    this.#tabs?.listen((message) => sync?.receive(message));
    if (isReturning) void sync?.catchUp();
  }

  /** While still empty, a chat opens the conversation of the one that it replaces. */
  #takeOver(): void {
    if (!this.state.pristine) return;
    this.#identity = undefined;
    this.#host.requestUpdate();
  }

  #debug(action?: ChatAction): void {
    if (!this.#settings.given.debug) return;
    if (action) console.debug('[assistant-chat]', action, this.session.store.state.conversation);
    // A chunk that fails to load is already reported on the console.
    import('../shared/debug-warnings.js').then(
      (module) => (this.#warnings ??= new module.DebugWarnings()).review(this.#settings.catalogSource, action),
      () => {},
    );
  }
}
