import type { LocalizedText } from '../../model/localized-text.js';
import { callOf, slotOf, type ChatCall } from './calls.js';
import { isOpen, type CardState } from './card-state.js';
import { isDelta, isHidden, type StateChange } from './chat-state.js';
import { findCard, isCard, pendingCard, type AnswerEntry, type Conversation, type Entry } from './conversation.js';
import { messageIdOf, type TranscriptMessage } from './messages.js';
import { localized } from '../strings.js';

/** The detail of `assistant-status`. */
export interface StatusDetail extends ChatCall {
  /** Absent for a call that needed no confirmation. */
  requestId?: string;
}

/** Something that the host hears of. */
export type HostNotification =
  | { type: 'message'; message: TranscriptMessage }
  | { type: 'pending' | 'decided'; confirmation: CardState }
  | { type: 'status'; detail: StatusDetail }
  | { type: 'error'; note: LocalizedText }
  /** It becomes a message or an error, once it is checked. */
  | (AnswerEntry & { messageId: string });

function* cardNotifications(
  conversation: Conversation,
  confirmation: CardState,
  before?: CardState,
): Iterable<HostNotification> {
  const { request, rows, ungated, error, revision } = confirmation;
  const earlier = new Map(before?.rows.map(({ call, status }) => [call.key, status]));
  for (const row of rows) {
    const { call, status, text, notes, reportedAt, askedAgain } = row;
    // A call that has only been announced may yet turn out to need a decision.
    if (earlier.get(call.key) === status || (status === 'queued' && !reportedAt)) continue;
    if (status === 'failed' && !askedAgain)
      yield {
        type: 'error',
        note: text ? { message: text, ...(notes && { notes }) } : localized('callFailed', { name: call.name }),
      };
    yield {
      type: 'status',
      detail: { ...(!ungated && { requestId: request.id }), ...callOf(row, slotOf(conversation, row)) },
    };
  }
  if (isOpen(confirmation) && revision !== before?.revision) yield { type: 'pending', confirmation };
  if (request.problem && request.problem.message !== before?.request.problem?.message)
    yield { type: 'error', note: request.problem };
  if (error && error.message !== before?.error?.message) yield { type: 'error', note: error };
}

function* entryNotifications(conversation: Conversation, entry: Entry, before?: Entry): Iterable<HostNotification> {
  if (isCard(entry))
    yield* cardNotifications(
      conversation,
      entry.confirmation,
      before && isCard(before) ? before.confirmation : undefined,
    );
  if (entry.type === 'error' && !before) yield entry;
  if (entry.type === 'answer' && !before) yield { ...entry, messageId: messageIdOf(conversation, entry) };
  if (entry.type !== 'user' && entry.type !== 'assistant') return;
  const wasComplete = before?.type === entry.type && before.streamId === undefined;
  if (entry.streamId === undefined && !wasComplete)
    yield { type: 'message', message: { id: messageIdOf(conversation, entry), role: entry.type, text: entry.text } };
}

function changedEntryNotifications(before: Conversation, after: Conversation): HostNotification[] {
  const first = after.entries.findIndex((entry, index) => entry !== before.entries[index]);
  if (first < 0) return [];
  const earlier = new Map(before.entries.slice(first).map((entry) => [entry.id, entry]));
  return after.entries.slice(first).flatMap((entry) => {
    const previous = earlier.get(entry.id);
    return previous === entry ? [] : [...entryNotifications(after, entry, previous)];
  });
}

/** What a change of state means to the host. Deriving it here keeps events and screen in step. */
export function notificationsOf({ action, before, after }: StateChange): HostNotification[] {
  const [earlier, later] = [before.conversation, after.conversation];
  if (isHidden(after) || action.type === 'seed' || earlier.id !== later.id) return [];
  if (isHidden(before)) return pendingNotifications(later);
  if (isDelta(action) && earlier.nextId === later.nextId) return [];
  const notifications = changedEntryNotifications(earlier, later);
  // A request that supersedes the waiting one decides it with no click, so no card reports that.
  const waiting = action.type === 'event' && action.event.type === 'request' ? pendingCard(earlier) : undefined;
  const confirmation = waiting && findCard(later, waiting.id)?.confirmation;
  return confirmation?.decision ? [...notifications, { type: 'decided', confirmation }] : notifications;
}

/** What the host hears when a stored conversation comes into view. */
export function pendingNotifications(conversation: Conversation): HostNotification[] {
  const card = pendingCard(conversation);
  return card ? [{ type: 'pending', confirmation: card.confirmation }] : [];
}
