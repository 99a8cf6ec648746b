import type { AssistantEvent } from '../assistant/calls/events.js';
import { asOutcome } from '../model/localized-text.js';
import { isAwaiting } from '../model/request/status.js';
import { localized } from './strings.js';

/** An event for a client that has not declared `awaiting`, and would show that status as `unknown`. */
export function withoutAwaiting(event: AssistantEvent): AssistantEvent {
  if (event.type !== 'outcome' || !isAwaiting(event)) return event;
  const sentence = localized('serverAwaiting', { roles: event.approval?.by.join(', ') ?? '' });
  return { ...event, status: 'confirmed', ...asOutcome(sentence) };
}
