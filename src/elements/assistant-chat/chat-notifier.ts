import type { ReactiveElement } from 'lit';
import type { HostNotification } from '../../conversation/state/notifications.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { answerChunk } from '../answer/chunk.js';
import { Announcer } from '../shared/announcer.js';
import type { InheritedSettings } from '../shared/localization.js';
import { noteText } from '../shared/own-words.js';
import type { RenderContext } from '../shared/render-context.js';
import { chatParts } from './chat-parts.js';
import type { ChatWatcher } from './chat-watcher.js';
import { chatEvent } from './events.js';
import type { NewsSource } from './session-news.js';

/** Tells the host and screen readers what happens in a chat. Before the first draw there is no view. */
export class ChatNotifier {
  #watcher?: ChatWatcher;
  readonly #announcer: Announcer;
  #knownProblems: string[] = [];
  readonly #host: ReactiveElement;
  readonly #view: () => RenderContext | undefined;
  readonly #settings: () => InheritedSettings;

  constructor(host: ReactiveElement, view: () => RenderContext | undefined, settings: () => InheritedSettings) {
    this.#host = host;
    this.#view = view;
    this.#settings = settings;
    this.#announcer = new Announcer(host);
  }

  /** For a chat that has a session. */
  get watcher(): ChatWatcher {
    return (this.#watcher ??= new chatParts.runtime.module!.ChatWatcher((event) => this.#fire(event)));
  }

  notify(notice: HostNotification, source?: NewsSource): void {
    if (notice.type === 'answer') {
      // A part that fails to load is reported where it would be drawn.
      answerChunk.load().then(
        ({ notificationOf }) => this.notify(notificationOf(notice)),
        () => {},
      );
      return;
    }
    if (notice.type === 'error') {
      const { code } = notice.note;
      const message = noteText(notice.note, this.#settings());
      return this.#fire(chatEvent('assistant-error', { message, ...(code && { code }) }));
    }
    // All other news comes from a session, so the runtime is there.
    const { announce, eventOf } = chatParts.runtime.module!;
    const view = this.#view();
    this.#fire(eventOf(notice));
    if (view) announce(notice, this.#announcer, view, source);
  }

  /** Takes back what screen readers were told, which may be another user's. */
  clearAnnouncements(): void {
    this.#announcer.clear();
  }

  /** Fires an error for each fault in the settings, once. */
  reportProblems(problems: LocalizedText[]): void {
    for (const note of problems) if (!this.#knownProblems.includes(note.message)) this.notify({ type: 'error', note });
    this.#knownProblems = problems.map(({ message }) => message);
  }

  render(): unknown {
    return this.#announcer.render();
  }

  /** A listener may call the chat's methods, which must not cut into the change that it hears of. */
  #fire(event: Event): void {
    queueMicrotask(() => this.#host.dispatchEvent(event));
  }
}
