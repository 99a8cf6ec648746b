import type { ChatCall } from '../../conversation/state/calls.js';
import type { TranscriptMessage } from '../../conversation/state/messages.js';
import type { StatusDetail } from '../../conversation/state/notifications.js';
import type { Evidence } from '../../model/answer/answer.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { CardEventMap } from '../tool-confirmation/events.js';

/** The detail of `assistant-pending`. */
export interface PendingDetail {
  requestId: string;
  message?: string;
  /** The keys of the calls. */
  tools: string[];
  /** Their arguments, by key. */
  configs: Record<string, JsonObject>;
}

/** The detail of `assistant-error`. */
export interface ErrorDetail {
  /** What the user is shown. */
  message: string;
  /** The string's code, where the widget wrote the message. */
  code?: string;
}

/** The detail of `assistant-navigate`. */
export interface NavigateDetail {
  /** The evidence whose chip was pressed, with its `target`. */
  evidence: Evidence;
  /** The selection that the answer is about. */
  context: Json;
}

/** The detail of `assistant-feedback`. */
export interface FeedbackDetail {
  /** The answer's `id`, as in `messages`. */
  messageId: string;
  /** `null` says that the user took their rating back. */
  rating: 'up' | 'down' | null;
}

/** The events of `<assistant-chat>`, by name. All bubble and are composed. */
export interface AssistantChatEventMap extends CardEventMap {
  'assistant-message': CustomEvent<TranscriptMessage>;
  'assistant-conversation': CustomEvent<{ id: string }>;
  'assistant-pending': CustomEvent<PendingDetail>;
  'assistant-status': CustomEvent<StatusDetail>;
  'assistant-calls': CustomEvent<{ calls: ChatCall[] }>;
  'assistant-turn': CustomEvent<{ phase: 'start' | 'end' }>;
  'assistant-navigate': CustomEvent<NavigateDetail>;
  'assistant-toggle': CustomEvent<{ open: boolean }>;
  'assistant-feedback': CustomEvent<FeedbackDetail>;
  'assistant-error': CustomEvent<ErrorDetail>;
}

type ChatEventName = Exclude<keyof AssistantChatEventMap, keyof CardEventMap>;

/** @internal */
export function chatEvent<Name extends ChatEventName>(
  name: Name,
  detail: AssistantChatEventMap[Name]['detail'],
): Event {
  return new CustomEvent(name, { detail, bubbles: true, composed: true });
}
