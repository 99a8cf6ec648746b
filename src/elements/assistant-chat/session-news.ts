// What a session reports, as events for the host and as words for screen readers.
import type { CardState } from '../../conversation/state/card-state.js';
import { shownConversation, type ChatState } from '../../conversation/state/chat-state.js';
import { configsOf } from '../../conversation/state/configs.js';
import { pendingCard } from '../../conversation/state/conversation.js';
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

/** The state of the session that has news, for as long as the chat shows that session. */
export type NewsSource = () => ChatState | undefined;

function stillWaits({ request, revision }: CardState, state: ChatState | undefined): boolean {
  const waiting = state && pendingCard(shownConversation(state))?.confirmation;
  return waiting?.request.id === request.id && waiting?.revision === revision;
}

export function announce(notice: News, announcer: Announcer, view: RenderContext, source?: NewsSource): void {
  if (notice.type === 'message' && notice.message.role === 'assistant') {
    announcer.repeat(spokenText(notice.message.text, LONGEST_ANNOUNCEMENT));
  } else if (notice.type === 'pending') {
    cardParts.presenter.load().then(
      async ({ announcementOf }) => {
        const text = await announcementOf(notice.confirmation, view);
        // While its code loaded, the card may have been decided, or another user may have taken over.
        if (stillWaits(notice.confirmation, source?.())) announcer.say(text);
      },
      () => {},
    );
  }
}
