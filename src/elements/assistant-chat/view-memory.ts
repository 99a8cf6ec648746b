import type { ReactiveController, ReactiveElement } from 'lit';
import { isHidden } from '../../conversation/state/chat-state.js';
import { fingerprint } from '../../model/id.js';
import type { ChatSettings } from './chat-settings.js';
import type { Composer } from './composer.js';
import type { ConversationController } from './conversation-controller.js';
import { chatEvent } from './events.js';
import { loadView, saveView, type LeftView } from './left-view.js';
import type { Scroller } from './scroller.js';

interface ChatParts {
  settings: ChatSettings;
  conversation: ConversationController;
  composer: Composer;
  scroller: Scroller;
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
  readonly #host: ReactiveElement & { open: boolean };
  readonly #parts: ChatParts;

  constructor(host: ReactiveElement & { open: boolean }, parts: ChatParts) {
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
    this.#host.renderRoot.addEventListener('input', this.#save);
    this.#host.renderRoot.addEventListener('scroll', this.#saveSoon, true);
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
    const { conversation, composer, scroller } = this.#parts;
    const { state } = conversation.session.store;
    const shownId = state.conversation.onRecord && !isHidden(state) ? state.conversation.id : undefined;
    if (this.#shownId && shownId !== this.#shownId) {
      this.#waiting = this.#view;
      composer.text = '';
    }
    this.#shownId = shownId;

    const left = this.#waiting;
    if (left && !isHidden(state)) {
      this.#waiting = undefined;
      if (left.owner === this.#owner) {
        composer.text ||= left.draft;
        if (left.position) scroller.resume(left.position);
      }
    }
    this.#save();
  }

  /** A backend that keeps a record vouches for a conversation. Before that, only the credentials tell users apart. */
  get #owner(): string {
    const { conversation, settings } = this.#parts;
    const { id, onRecord } = conversation.session.store.state.conversation;
    const credentials = /authorization[\\"\s:]+([^\\"]*)/i.exec(JSON.stringify(settings.fixedHeaders ?? ''))?.[1] ?? '';
    return onRecord ? id : fingerprint(credentials);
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

  /** A scroll event does not bubble, so it is heard here before the scroller has noted it. */
  readonly #saveSoon = (): void => void requestAnimationFrame(this.#save);

  readonly #save = (): void => {
    const { composer, scroller } = this.#parts;
    if (!this.#name) return;
    const shown = this.#waiting ?? { owner: this.#owner, draft: composer.text, position: scroller.position };
    const view = { ...shown, open: this.#open };
    if (this.#isStored && JSON.stringify(view) !== JSON.stringify(this.#view)) saveView(this.#name, view);
    this.#view = view;
  };
}
