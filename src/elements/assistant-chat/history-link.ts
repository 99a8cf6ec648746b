import type { ReactiveController, ReactiveElement } from 'lit';
import { isHidden } from '../../conversation/state/chat-state.js';
import { isCard } from '../../conversation/state/conversation.js';
import type { HistoryController, HistoryParts } from '../history/index.js';
import { chunk } from '../shared/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { chatParts } from './chat-parts.js';
import { chatEvent } from './events.js';

const historyChunk = chunk(() => import('../history/index.js'));

/** The host's wish for a conversation. */
interface Wish {
  id: string;
  isUnderway?: boolean;
  /** Settles once the conversation is open, or cannot be. */
  done: Promise<void>;
  finish(): void;
}

/** Loads a chat's history once the page uses it, and tells the host which conversation is open. */
export class HistoryLink implements ReactiveController {
  controller?: HistoryController;
  wish?: Wish;

  #openId?: string;
  /** Set while a new conversation waits for the code that keeps the open one. */
  #starting?: Promise<void>;
  readonly #host: ReactiveElement & { history: boolean };
  readonly #parts: HistoryParts;
  readonly #view: () => RenderContext;

  constructor(host: ReactiveElement & { history: boolean }, parts: HistoryParts, view: () => RenderContext) {
    this.#host = host;
    this.#parts = parts;
    this.#view = view;
    host.addController(this);
  }

  /** Whether the conversation in the store is about to give way to the one that the host wants. */
  get isOpening(): boolean {
    return !!this.#starting || (!!this.wish && this.wish.id !== this.#parts.conversation.state.conversation.id);
  }

  /** Opens a conversation with the next update, by which the host has also set its user and its backend. */
  want(id: string): void {
    if (!id || id === (this.wish?.id ?? (this.controller && this.#parts.conversation.state.conversation.id))) return;
    let finish!: () => void;
    const done = new Promise<void>((resolve) => (finish = resolve));
    void done.then(this.wish?.finish);
    this.wish = { id, done, finish };
    this.#host.requestUpdate();
  }

  /** What must end before the chat acts for its host: the opening of the conversation that it wants. */
  ready(): Promise<void> | undefined {
    return this.wish?.done ?? this.#starting;
  }

  /** Starts a new conversation, and keeps the open one. If the code for that does not load, the open one stays. */
  start(): void {
    this.#parts.conversation.applySettings();
    if (this.controller) return this.applySettings()!.start();
    const host = this.#host;
    this.#starting ??= Promise.allSettled([historyChunk.load(), chatParts.runtime.load()]).then(async () => {
      // The update makes the controller.
      host.requestUpdate();
      await host.updateComplete;
      this.#starting = undefined;
      if (!this.wish) this.applySettings()?.start();
      host.requestUpdate();
    });
    host.requestUpdate();
  }

  /** The controller, once it has loaded, for whoever uses the chat now. */
  applySettings(): HistoryController | undefined {
    this.controller?.applySettings();
    return this.controller;
  }

  hostUpdate(): void {
    const host = this.#host;
    const { wish } = this;
    const isUsed =
      host.history ||
      wish ||
      this.#lacksAnswer ||
      chatParts.runtime.module?.heldCard(this.#parts.conversation.state.conversation);
    const module = isUsed ? this.#view().use(historyChunk) : undefined;
    const runtime = isUsed && this.#view().use(chatParts.runtime);
    if (runtime) this.controller ??= module && new module.HistoryController(host, this.#parts);
    const controller = this.applySettings();
    const { subject, problem } = this.#parts.settings.signIn;
    // Until the first token has come, the session is nobody's.
    if (subject === undefined && !problem) return;
    if (controller && wish && !wish.isUnderway) void this.#grant(wish, controller);

    const { state } = this.#parts.conversation;
    const { id } = state.conversation;
    if (id === (this.#openId ??= id) || isHidden(state)) return;
    this.#openId = id;
    queueMicrotask(() => host.dispatchEvent(chatEvent('assistant-conversation', { id })));
  }

  /** What followed a decision on another device is only in the backend's record. Tabs that share storage tell each other. */
  get #lacksAnswer(): boolean {
    const { settings, conversation } = this.#parts;
    const { onRecord, entries } = conversation.state.conversation;
    const last = entries.at(-1);
    return (
      !!(onRecord && last && isCard(last) && last.confirmation.decision?.elsewhere) && settings.persist !== 'local'
    );
  }

  async #grant(wish: Wish, controller: HistoryController): Promise<void> {
    wish.isUnderway = true;
    await controller.open(wish.id);
    if (this.wish !== wish) return;
    this.wish = undefined;
    wish.finish();
    this.#host.requestUpdate();
  }
}
