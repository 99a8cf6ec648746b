import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChatSession } from '../../conversation/chat-session.js';
import { Archive } from '../../conversation/history/archive.js';
import { ConversationHistory } from '../../conversation/history/conversation-history.js';
import { hasBegun } from '../../conversation/history/copies.js';
import { isBusy } from '../../conversation/state/chat-state.js';
import { equal } from '../../model/json/json.js';
import { textOfError } from '../../model/user-facing-error.js';
import { transportOf } from '../assistant-chat/backend.js';
import type { ChatSettings } from '../assistant-chat/chat-settings.js';
import { webStorageOf, type ConversationController } from '../assistant-chat/conversation-controller.js';
import { showsWaitingCard, whileCardWaits } from '../assistant-chat/waiting-card.js';
import type { RenderContext } from '../shared/render-context.js';
import { ListPanel } from './list-panel.js';

export { historyStyles as styles } from './history.styles.js';

/** The parts of a chat that its history works with. */
export interface HistoryParts {
  settings: ChatSettings;
  conversation: ConversationController;
  /** Another conversation is about to be shown. */
  onSwitch(): void;
}

/** Ties a chat to the history of whoever uses it now, and looks for news whenever the person looks at the page. */
export class HistoryController implements ReactiveController {
  #history!: ConversationHistory;
  #storageName?: string;
  #headers: unknown;
  /** The conversation that the host asked for, for as long as it could not be opened. */
  #unopened?: string;
  #connection?: AbortController;
  readonly #panel: ListPanel;
  readonly #host: ReactiveElement & { history: boolean };
  readonly #parts: HistoryParts;

  constructor(host: ReactiveElement & { history: boolean }, parts: HistoryParts) {
    this.#host = host;
    this.#parts = parts;
    this.#panel = new ListPanel(host, () => this.#history);
    host.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    document.addEventListener('visibilitychange', () => document.hidden || this.#onReturn(), { signal });
    addEventListener('online', () => this.#look(), { signal });
    // Two windows may both be visible.
    const session = (): ChatSession => this.#parts.conversation.session;
    addEventListener('focus', () => showsWaitingCard(session()) && this.#look(), { signal });
    // The chat itself checks a record, which costs less than reading the whole conversation.
    const stopLooking = whileCardWaits(session, () => session().store.state.conversation.onRecord || this.#look());
    signal.addEventListener('abort', stopLooking);
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }

  /** Follows the chat to another user or backend. */
  applySettings(): void {
    const { conversation, settings } = this.#parts;
    const isOtherUser = conversation.storageName !== this.#storageName;
    const hasOtherHeaders = !equal(settings.fixedHeaders, this.#headers);
    this.#headers = settings.fixedHeaders;
    if (isOtherUser) this.#begin();
    if (isOtherUser || !this.#host.history) this.#panel.close();
    if (isOtherUser || hasOtherHeaders) queueMicrotask(() => this.#onReturn());
  }

  /** Opens the conversation that the host names. If that fails, the chat says why, and shows no other in its place. */
  async open(id: string): Promise<void> {
    const history = this.#history;
    // A framework may set the same id with each render, which the error itself may cause.
    if (id === this.#retriedId) return;
    this.#panel.close();
    const reason = await history.open(id).catch(textOfError);
    // The chat has learnt only meanwhile who its user is.
    if (history !== this.#history) return this.open(id);
    if (!reason) return;
    history.start();
    this.#parts.conversation.session.store.dispatch({ type: 'error', reason });
    this.#unopened = id;
  }

  /** Starts a new conversation, and keeps the open one. */
  start(): void {
    this.#panel.close();
    this.#history.start();
  }

  /** The button for the chat's heading, and the list that it opens. */
  render(view: RenderContext): { button: unknown; list: unknown } {
    const { id } = this.#parts.conversation.session.store.state.conversation;
    return { button: this.#panel.renderButton(view), list: this.#panel.render(view, id) };
  }

  #begin(): void {
    const { conversation, settings } = this.#parts;
    const name = conversation.storageName;
    if (this.#storageName !== undefined) this.#history.close();
    this.#storageName = name;
    settings.signIn.owner = undefined;
    this.#history = new ConversationHistory({
      archive: new Archive(settings.persist === 'none' ? undefined : webStorageOf(settings.persist), name),
      transport: () => transportOf(settings),
      silenceMs: () => settings.silenceMs,
      catalog: () => settings.catalog,
      isCurrent: () => conversation.storageName === name,
      session: () => conversation.session,
      onOwner: (owner) => {
        if (conversation.storageName !== name || settings.signIn.owner === owner) return;
        settings.signIn.owner = owner;
        this.#host.requestUpdate();
      },
      show: (...shown) => {
        this.#unopened = undefined;
        this.#parts.onSwitch();
        conversation.show(...shown);
      },
    });
  }

  /** Someone else may have signed in meanwhile. */
  #onReturn(): void {
    this.#panel.reload();
    this.#look();
  }

  /** The conversation that could not be opened, unless the person has gone on without it. */
  get #retriedId(): string | undefined {
    const { state } = this.#parts.conversation.session.store;
    return hasBegun(state.conversation) || isBusy(state) ? undefined : this.#unopened;
  }

  #look(): void {
    const id = this.#retriedId;
    // The sign-in or the line that it lacked may be there now.
    if (id !== undefined) this.#history.open(id).catch(() => {});
    else void this.#history.look({ opensWaiting: this.#host.history });
  }
}
