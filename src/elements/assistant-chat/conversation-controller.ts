import type { ReactiveController, ReactiveElement } from 'lit';
import { openChatSession, type ChatSession } from '../../conversation/chat-session.js';
import type { ShowOptions } from '../../conversation/history/conversation-history.js';
import { shownConversation, type ChatAction } from '../../conversation/state/chat-state.js';
import type { Conversation } from '../../conversation/state/conversation.js';
import type { SyncOptions } from '../../conversation/sync/snapshots.js';
import { ConversationStorage } from '../../conversation/sync/conversation-storage.js';
import { equal } from '../../model/json/json.js';
import type { DebugWarnings } from '../shared/debug-warnings.js';
import { transportOf } from './backend.js';
import { BrowserTabs } from './browser-tabs.js';
import type { ChatNotifier } from './chat-notifier.js';
import type { ChatSettings } from './chat-settings.js';
import { throttleDraws } from './draw-throttle.js';
import { followPageLifecycle } from './page-lifecycle.js';
import { freeName, holdName, identityOf, type ChatIdentity } from './storage-names.js';

type ConversationHost = Pick<ReactiveElement, 'addController' | 'requestUpdate' | 'hasUpdated' | 'isConnected'>;

/** Reading either may throw, so it is left until it is needed. */
export const webStorageOf = (persist: string) => (): Storage => (persist === 'local' ? localStorage : sessionStorage);

/** Gives a chat the session that its settings name, and ties that to storage, other tabs and drawing. */
export class ConversationController implements ReactiveController {
  #session?: ChatSession;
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
  readonly #draw = throttleDraws(() => this.#host.requestUpdate());

  constructor(host: ConversationHost, settings: ChatSettings, notifier: ChatNotifier) {
    this.#host = host;
    this.#settings = settings;
    this.#notifier = notifier;
    host.addController(this);
  }

  /** The session to draw. Each update applies the settings first, so this only reads. */
  get session(): ChatSession {
    return this.#session!;
  }

  /** What the session is stored under. It differs for each user and backend. */
  get storageName(): string {
    return this.#storageName;
  }

  /**
   * Catches up with the host's settings, and gives their session. The chat's public members call it too, since a page
   * may use them before the next update, and another user must never see this one's conversation.
   */
  applySettings(): ChatSession {
    const host = this.#host;
    const { initialMessages, catalog, fixedHeaders } = this.#settings;
    const identity = identityOf(this.#settings);
    if (identity.current !== this.#identity) this.#open(identity);
    const { session } = this;
    if (host.isConnected && !this.#detach) this.#attach(session);
    if (initialMessages !== this.#seeded) session.store.dispatch({ type: 'seed', messages: initialMessages ?? [] });
    this.#seeded = initialMessages;
    const catalogChanged = !equal(catalog, this.#catalog);
    this.#catalog = catalog;
    if (catalogChanged) session.store.dispatch({ type: 'catalog-changed' });
    // Other headers may sign in another user.
    if (!equal(fixedHeaders, this.#headers) && host.hasUpdated) queueMicrotask(() => void session.turns.verify());
    this.#headers = fixedHeaders;
    return session;
  }

  /** Shows another of the person's conversations, in a new session or in the one that still works on it. */
  show(conversation: Conversation, { isVerified, session = this.#create() }: ShowOptions): void {
    this.hostDisconnected();
    this.#aside.add(this.session).delete(session);
    this.#session = session;
    this.#catalog = undefined;
    session.store.dispatch({ type: 'adopt', conversation, isAhead: true, isVerified });
    void this.applySettings().start();
  }

  hostUpdate(): void {
    const { state } = this.applySettings().store;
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
    const storage = new ConversationStorage(webStorageOf(persist), name);
    if (persist !== 'none' && current !== former) storage.inherit(name.replace(current, () => former));
    const tabs = persist === 'none' ? undefined : new BrowserTabs(name);
    this.#create = () => this.#sessionWith(name, tabs && { storage, tabs, shared: persist === 'local' });
    const session = (this.#session = this.#create());
    this.#identity = current;
    this.#storageName = name;
    this.#tabs = tabs;
    this.#seeded = this.#catalog = undefined;
    queueMicrotask(() => void session.start());
  }

  #sessionWith(name: string, sync: SyncOptions | undefined): ChatSession {
    const settings = this.#settings;
    const isCurrent = (): boolean => this.#session === session;
    const isAside = (): boolean => this.#aside.has(session);
    // The settings hold the credentials of whoever uses the chat now.
    // A new token may name another user before the next update has replaced this session.
    const { subject } = settings.signIn;
    const isSameUser = (): boolean =>
      subject === settings.signIn.subject && (isCurrent() || (isAside() && name === this.#storageName));
    const session: ChatSession = openChatSession({
      sync: sync && { ...sync, isAside },
      transport: () => (isSameUser() ? transportOf(settings) : Promise.reject(new DOMException('', 'AbortError'))),
      silenceMs: () => settings.silenceMs,
      catalog: () => settings.catalog,
      notify: (notification) => isCurrent() && this.#notifier.notify(notification),
    });
    session.store.subscribe(({ action, after }) => {
      if (!isCurrent()) return;
      this.#notifier.watcher.checkTurn(after);
      this.#debug(action);
      this.#draw(action);
    });
    return session;
  }

  #attach(session: ChatSession): void {
    const { sync } = session;
    const releaseName = holdName(this.#storageName, () => this.#takeOver());
    const leavePage = followPageLifecycle(session);
    this.#detach = () => {
      releaseName();
      leavePage();
    };
    if (this.#host.hasUpdated) void session.turns.verify();
    this.#tabs?.listen((message) => sync?.receive(message));
    if (this.#host.hasUpdated) void sync?.catchUp();
  }

  /** While still empty, a chat opens the conversation of the one that it replaces. */
  #takeOver(): void {
    if (!this.session.store.state.pristine) return;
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
