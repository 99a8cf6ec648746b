import type { ReactiveController } from 'lit';
import { ConversationStorage } from '../../conversation/sync/conversation-storage.js';
import { isDelta, shownConversation, type ChatAction } from '../../conversation/state/chat-state.js';
import { openChatSession, type ChatSession } from '../../conversation/chat-session.js';
import { equal } from '../../model/json/json.js';
import type { AssistantChat } from './assistant-chat.js';
import { transportOf } from './backend.js';
import { BrowserTabs } from './browser-tabs.js';
import type { ChatSettings } from './chat-settings.js';
import type { ChatNotifier } from './chat-notifier.js';

/** Streaming text is drawn at most this often. Faster is not seen, and costs the host's main thread. */
const DRAW_EVERY_MS = 40;

/** The chats on this page, by storage name. A second chat on the same backend gets a name of its own. */
const namesInUse = new Map<string, ConversationController>();

/** Gives a chat the session that its settings name, and ties that to storage, other tabs and drawing. */
export class ConversationController implements ReactiveController {
  #session?: ChatSession;
  #identity?: string;
  #name?: string;
  #tabs?: BrowserTabs;
  #attached = false;
  #seeded: unknown;
  #catalog: unknown;
  #headers: unknown;
  #shownId?: string;
  #drawTimer?: ReturnType<typeof setTimeout>;
  readonly #host: AssistantChat;
  readonly #settings: ChatSettings;
  readonly #notifier: ChatNotifier;

  constructor(host: AssistantChat, settings: ChatSettings, notifier: ChatNotifier) {
    this.#host = host;
    this.#settings = settings;
    this.#notifier = notifier;
    host.addController(this);
  }

  /** Catches up with the host's settings, and gives their session. Another user never sees this one's conversation. */
  sync(): ChatSession {
    const host = this.#host;
    const settings = this.#settings;
    const { persist, protocol, initialMessages, catalog } = settings;
    const { endpoint, assistantId, userId, userEmail } = settings.names;
    const backend = `${persist}:${JSON.stringify([protocol, endpoint.replace(/\/$/, ''), assistantId, userId, userEmail])}`;
    const transportId = host.transport?.id;
    const identity = transportId === undefined ? backend : `${backend}:${transportId}`;
    if (!this.#session || identity !== this.#identity) this.#open(identity, backend);
    const session = this.#session!;
    if (host.isConnected && !this.#attached) this.#attach(session);
    if (initialMessages !== this.#seeded) session.store.dispatch({ type: 'seed', messages: initialMessages ?? [] });
    this.#seeded = initialMessages;
    const catalogChanged = !equal(catalog, this.#catalog);
    this.#catalog = catalog;
    if (catalogChanged) session.store.dispatch({ type: 'catalog-changed' });
    // Other headers may sign in another user.
    const headers = typeof host.headers === 'function' ? undefined : host.headers;
    if (!equal(headers, this.#headers) && host.hasUpdated) queueMicrotask(() => void session.turns.verify());
    this.#headers = headers;
    return session;
  }

  hostUpdate(): void {
    const { id } = shownConversation(this.sync().store.state);
    if (id !== this.#shownId) this.#notifier.forget();
    this.#shownId = id;
    if (this.#host.debug) this.#warnOfMistakes();
  }

  hostDisconnected(): void {
    this.#session?.sync?.flush();
    this.#session?.turns.pause();
    this.#tabs?.close();
    const name = this.#name;
    if (this.#attached && namesInUse.delete(name!)) {
      queueMicrotask(() => {
        const next = namesInUse.get(`${name}+`);
        if (next && !namesInUse.has(name!)) next.#inherit();
      });
    }
    this.#attached = false;
    removeEventListener('beforeunload', this.#onLeaving);
    removeEventListener('pagehide', this.#onLeave);
    removeEventListener('pageshow', this.#onReturn);
    document.removeEventListener('visibilitychange', this.#onVisibility);
  }

  /** A router may mount the next chat before it removes the last. While still empty, the next takes over. */
  #inherit(): void {
    if (!this.#session!.store.state.pristine) return;
    this.#identity = undefined;
    this.#host.requestUpdate();
  }

  /** `formerIdentity` is what the first release, which knew no transport's id, stored the conversation under. */
  #open(identity: string, formerIdentity: string): void {
    const host = this.#host;
    const settings = this.#settings;
    const { persist } = settings;
    this.#session?.close();
    this.hostDisconnected();

    let name = `tool-confirmation:${identity}`;
    while (namesInUse.has(name)) name += '+';
    const storage = new ConversationStorage(() => (persist === 'local' ? localStorage : sessionStorage), name);
    if (persist !== 'none' && identity !== formerIdentity)
      storage.inherit(name.replace(identity, () => formerIdentity));
    const tabs = persist === 'none' ? undefined : new BrowserTabs(name);
    const isCurrent = (): boolean => this.#session === session;
    const session: ChatSession = openChatSession({
      sync: tabs && { storage, tabs, shared: persist === 'local' },
      transport: () => (isCurrent() ? transportOf(host, settings) : Promise.reject(new DOMException('', 'AbortError'))),
      silenceMs: () => settings.silenceMs,
      catalog: () => settings.catalog,
      notify: (notification) => isCurrent() && this.#notifier.tell(notification),
    });
    session.store.subscribe(({ action }) => isCurrent() && this.#draw(action));
    this.#session = session;
    this.#identity = identity;
    this.#name = name;
    this.#tabs = tabs;
    this.#seeded = this.#catalog = undefined;
    queueMicrotask(() => void session.start());
  }

  #attach(session: ChatSession): void {
    const { sync } = session;
    this.#attached = true;
    namesInUse.set(this.#name!, this);
    if (this.#host.hasUpdated) void session.turns.verify();
    addEventListener('beforeunload', this.#onLeaving);
    addEventListener('pagehide', this.#onLeave);
    addEventListener('pageshow', this.#onReturn);
    document.addEventListener('visibilitychange', this.#onVisibility);
    this.#tabs?.listen((message) => sync?.receive(message));
    if (this.#host.hasUpdated) void sync?.catchUp();
  }

  readonly #onLeaving = (): void => this.#session?.turns.expectLeaving();
  readonly #onLeave = (): void => {
    this.#session?.turns.expectLeaving();
    this.#session?.sync?.leave();
  };
  readonly #onVisibility = (): void => {
    // A phone may end a hidden page without another event. While it was hidden, someone else may have signed in.
    if (document.hidden) this.#session?.sync?.flush();
    else void this.#session?.turns.verify();
  };
  readonly #onReturn = ({ persisted }: PageTransitionEvent): void => {
    if (persisted) void this.#session?.resume();
  };

  #warnOfMistakes(action?: ChatAction): void {
    // A chunk that fails to load is already reported on the console.
    import('../shared/debug-warnings.js').then(
      ({ warnOfMistakes }) => warnOfMistakes(this.#host, action),
      () => {},
    );
  }

  #draw(action: ChatAction): void {
    if (this.#host.debug) console.debug('[assistant-chat]', action, this.#session?.store.state.conversation);
    if (this.#host.debug) this.#warnOfMistakes(action);
    // The results of a large batch come in a burst, like text.
    const isResult = action.type === 'event' && action.event.type === 'outcome';
    if (!isDelta(action) && !(isResult && this.#drawTimer)) this.#host.requestUpdate();
    if (!isDelta(action) && !isResult) return;
    this.#drawTimer ??= setTimeout(() => {
      this.#drawTimer = undefined;
      this.#host.requestUpdate();
    }, DRAW_EVERY_MS);
  }
}
