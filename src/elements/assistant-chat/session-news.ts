// What a session reports, as events for the host and as words for screen readers.
import { configsOf } from '../../conversation/state/configs.js';
import type { HostNotification } from '../../conversation/state/notifications.js';
import { spokenText } from '../../markdown/answer-text.js';
import type { Announcer } from '../shared/announcer.js';
import type { RenderContext } from '../shared/render-context.js';
import { cardParts } from '../tool-confirmation/card-parts.js';
import { decisionEvent } from '../tool-confirmation/decision-event.js';
import { chatEvent } from './events.js';

/** A longer answer is better browsed than heard in one go. */
const LONGEST_ANNOUNCEMENT = 1500;

type News = Exclude<HostNotification, { type: 'answer' | 'error' }>;

export function eventOf(notice: News): Event {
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
  }
}

export function announce(notice: News, announcer: Announcer, view: RenderContext): void {
  if (notice.type === 'message' && notice.message.role === 'assistant') {
    announcer.repeat(spokenText(notice.message.text, LONGEST_ANNOUNCEMENT));
  } else if (notice.type === 'pending') {
    cardParts.presenter.load().then(
      ({ announcementOf }) => announcer.sayOnceWritten(announcementOf(notice.confirmation, view)),
      () => {},
    );
  }
}
