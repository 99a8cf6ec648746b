import type { ReactiveController, ReactiveElement } from 'lit';
import { isHidden } from '../../conversation/state/chat-state.js';
import { lastMessage } from '../../conversation/state/conversation.js';
import { fingerprint } from '../../model/id.js';
import type { ChatSettings } from './chat-settings.js';
import type { Composer } from './composer.js';
import type { ConversationController } from './conversation-controller.js';
import { chatEvent } from './events.js';
import { loadView, saveView, type LeftView } from './left-view.js';
import type { Scroller } from './scroller.js';

/** How long after the last key a draft follows to another page, where the next user could not be told from this one. */
const UNSIGNED_DRAFT_MS = 5 * 60_000;

type MemoryHost = ReactiveElement & { open: boolean; history: boolean };

interface ChatParts {
  settings: ChatSettings;
  conversation: ConversationController;
  composer: Composer;
  /** It comes with the runtime. */
  scroller: () => Scroller | undefined;
}

/**
 * Brings back the draft, the launcher's panel and the scroll position on the next page, for the same user alone.
 * It writes as they change and never as the page goes, which would undo a sign-out that has just emptied the storage.
 */
export class ViewMemory implements ReactiveController {
  #name?: string;
  /** What was stored, or taken out of view, while it is not yet known whose the conversation is. */
  #waiting?: LeftView;
  /** The latest view, which is the stored one. */
  #view?: LeftView;
  #shownId?: string;
  #open?: boolean;
  #expiresAt?: number;
  /** A message that could not be sent while its conversation was hidden. Only the placeholder shows it. */
  #unsent?: { text: string; conversationId: string };
  readonly #host: MemoryHost;
  readonly #parts: ChatParts;

  constructor(host: MemoryHost, parts: ChatParts) {
    this.#host = host;
    this.#parts = parts;
    host.addController(this);
    host.addEventListener('assistant-toggle', () => (this.#open = host.open));
  }

  /** The person has started the next conversation themselves, so what they have typed stays. */
  keepDraft(): void {
    this.#shownId = undefined;
  }

  hostConnected(): void {
    this.#host.renderRoot.addEventListener('input', this.#onInput);
  }

  hostUpdate(): void {
    const { storageName } = this.#parts.conversation;
    // What is typed before the first token has come is that user's.
    const isKnown = this.#parts.settings.signIn.subject !== undefined;
    if ((isKnown || this.#name) && storageName !== this.#name) this.#load(storageName);
    // A page that closes the panel from its own code has the last word.
    if (this.#open !== undefined) this.#open = this.#host.open;
  }

  hostUpdated(): void {
    const { conversation, composer, scroller, settings } = this.#parts;
    const { state, dormant } = conversation;
    // A position is of no use before the transcript is drawn.
    if (dormant && (dormant.hasStored || state.conversation.entries.length)) return this.save();
    const shownId = state.conversation.onRecord && !isHidden(state) ? state.conversation.id : undefined;
    if (this.#shownId && shownId !== this.#shownId) {
      this.#waiting = this.#view;
      composer.text = '';
    }
    this.#shownId = shownId;

    const { owner: author } = settings.signIn;
    const left = this.#waiting;
    if (!left && author && author !== (this.#view?.author ?? author)) composer.text = '';
    const awaitsAuthor = left?.author && author === undefined && this.#host.history && !composer.text;
    if (left && !isHidden(state) && !awaitsAuthor) {
      this.#waiting = undefined;
      const isOwn = left.owner === this.#owner && (left.author ?? author) === author;
      if (isOwn && Date.now() < (left.expiresAt ?? Infinity)) {
        this.#expiresAt = left.expiresAt;
        composer.text ||= left.draft;
        if (left.position) scroller()?.resume(left.position);
      }
    }
    this.#followUnsent();
    this.save();
  }

  /** When the placeholder goes, as after signing in in another tab, its message returns to the field. */
  #followUnsent(): void {
    const { conversation, placeholder, sending } = this.#parts.conversation.state;
    const before = this.#unsent;
    const text = lastMessage(placeholder)?.text;
    this.#unsent = text ? { text, conversationId: conversation.id } : undefined;
    if (before?.conversationId === conversation.id && ![text, sending].includes(before.text))
      this.#parts.composer.putBack(before.text);
  }

  /** A backend that keeps a record vouches for a conversation. Before that, only the credentials tell users apart. */
  get #owner(): string {
    const { id, onRecord } = this.#parts.conversation.state.conversation;
    return onRecord ? id : fingerprint(this.#credentials);
  }

  get #credentials(): string {
    return /authorization[\\"\s:]+([^\\"]*)/i.exec(JSON.stringify(this.#parts.settings.fixedHeaders ?? ''))?.[1] ?? '';
  }

  /** What keeps a first message from the next user, where they sign in by cookie alone. */
  get #guard(): Pick<LeftView, 'author' | 'expiresAt'> {
    const { conversation, settings } = this.#parts;
    const { names, signIn } = settings;
    if (lastMessage(conversation.state.conversation)?.messageId) return {};
    if (signIn.owner) return { author: signIn.owner };
    return names.userId || names.userEmail || signIn.subject || this.#credentials ? {} : { expiresAt: this.#expiresAt };
  }

  get #isStored(): boolean {
    return this.#parts.settings.persist !== 'none';
  }

  #load(name: string): void {
    const host = this.#host;
    if (this.#name) this.#parts.composer.text = '';
    this.#name = name;
    this.#shownId = undefined;
    this.#view = this.#waiting = this.#isStored ? loadView(name) : undefined;
    const open = this.#view?.open;
    if (open === undefined) return;
    this.#open = open;
    if (host.open === open) return;
    host.open = open;
    queueMicrotask(() => host.dispatchEvent(chatEvent('assistant-toggle', { open })));
  }

  readonly #onInput = (): void => {
    this.#expiresAt = Date.now() + UNSIGNED_DRAFT_MS;
    this.save();
  };

  readonly save = (): void => {
    const { conversation, composer, scroller } = this.#parts;
    if (!this.#name) return;
    // A message that has not joined the conversation is stored nowhere else.
    const { sending } = conversation.dormant ?? conversation.state;
    const draft = [this.#unsent?.text, sending, composer.text].filter(Boolean).join('\n');
    // A script can fill the field with no key.
    if (draft) this.#expiresAt ??= Date.now() + UNSIGNED_DRAFT_MS;
    const shown = (!draft && this.#waiting) || {
      owner: this.#owner,
      ...this.#guard,
      draft,
      position: scroller()?.position,
    };
    const view = { ...shown, open: this.#open };
    if (this.#isStored && JSON.stringify(view) !== JSON.stringify(this.#view)) saveView(this.#name, view);
    this.#view = view;
  };
}
