import type { ReactiveElement } from 'lit';
import { configsOf } from '../../conversation/state/decision-detail.js';
import type { HostNotification } from '../../conversation/state/notifications.js';
import { spokenText } from '../../markdown/answer-text.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { answerChunk } from '../answer/chunk.js';
import { Announcer } from '../shared/announcer.js';
import type { InheritedSettings } from '../shared/localization.js';
import { noteText } from '../shared/own-words.js';
import type { RenderContext } from '../shared/render-context.js';
import { decisionEvent } from '../tool-confirmation/events.js';
import { cardParts } from '../tool-confirmation/card-parts.js';
import { ChatWatcher } from './chat-watcher.js';
import { chatEvent } from './events.js';

/** A longer answer is better browsed than heard in one go. */
const LONGEST_ANNOUNCEMENT = 1500;

/** Tells the host and screen readers what happens in a chat. Before the first draw there is no view. */
export class ChatNotifier {
  readonly watcher = new ChatWatcher((event) => this.#fire(event));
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

  notify(notice: HostNotification): void {
    if (notice.type === 'answer') {
      // A part that fails to load is reported where it would be drawn.
      answerChunk.load().then(
        ({ notificationOf }) => this.notify(notificationOf(notice)),
        () => {},
      );
      return;
    }
    this.#fire(this.#eventOf(notice));
    const view = this.#view();
    if (view && notice.type === 'message' && notice.message.role === 'assistant') {
      this.#announcer.repeat(spokenText(notice.message.text, LONGEST_ANNOUNCEMENT));
    } else if (view && notice.type === 'pending') {
      cardParts.presenter.load().then(
        ({ announcementOf }) => this.#announcer.say(announcementOf(notice.confirmation, view)),
        () => {},
      );
    }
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

  #eventOf(notice: Exclude<HostNotification, { type: 'answer' }>): Event {
    switch (notice.type) {
      case 'message':
        return chatEvent('assistant-message', notice.message);
      case 'status':
        return chatEvent('assistant-status', notice.detail);
      case 'decided':
        return decisionEvent(notice.confirmation);
      case 'pending': {
        const { request, rows } = notice.confirmation;
        const tools = rows.map(({ call }) => call.key);
        return chatEvent('assistant-pending', {
          requestId: request.id,
          message: request.message,
          tools,
          configs: configsOf(rows),
        });
      }
      case 'error': {
        const { code } = notice.note;
        return chatEvent('assistant-error', {
          message: noteText(notice.note, this.#settings()),
          ...(code && { code }),
        });
      }
    }
  }
}
