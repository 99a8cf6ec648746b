// What a backend's own record adds to a conversation.
import { equal } from '../../model/json/json.js';
import type { RecordedCall, RecordQuery } from '../../model/transport.js';
import { isActive, isAwaiting, isWaiting, PHASES } from '../../model/request/status.js';
import { findRow, onCall, onOutcome, updateCard, type ReducerContext } from './card-events.js';
import { correctsOperator, isOpen, isOperatorsWord, isUnderway, type CallState } from './card-state.js';
import {
  currentCard,
  isCard,
  isUserMessage,
  lastMessage,
  replace,
  startConversation,
  type CardEntry,
  type Conversation,
  type TextEntry,
} from './conversation.js';
import { localized } from '../strings.js';

/** The answer to a {@link RecordQuery}. */
export interface RecordAction {
  type: 'checked';
  /** Absent where the backend no longer keeps a record. */
  calls?: RecordedCall[];
  messageId?: string;
  /** The card on which the person asked. If its decision never arrived, it opens again. */
  entryId?: number;
}

const neverRan = ({ status }: RecordedCall): boolean =>
  isWaiting({ status }) || PHASES[status] === 'unapproved' || status === 'skipped';

const isUnsettled = (row: CallState): boolean => row.status === 'unknown' || isUnderway(row);

const rowsOf = ({ entries }: Conversation): CallState[] =>
  entries.filter(isCard).flatMap(({ confirmation }) => confirmation.rows);

const lostMessages = ({ entries }: Conversation): TextEntry[] =>
  entries.filter(isUserMessage).filter(({ unanswered }) => unanswered);

/** Whether a later look at the record could still change what is shown. */
export function awaitsNews(conversation: Conversation): boolean {
  return (
    rowsOf(conversation).some(isUnsettled) ||
    lostMessages(conversation).some((lost) => lost !== lastMessage(conversation))
  );
}

/** When this page learnt of the latest call that awaits a second approver, if any does. */
export function awaitingSince(conversation: Conversation): number | undefined {
  const rows = rowsOf(conversation).filter(isAwaiting);
  return rows.length ? Math.max(...rows.map(({ reportedAt = 0 }) => reportedAt)) : undefined;
}

/** The ids of the calls that await a second approver, or run because one has approved them. No turn reports on those. */
export function callsWithApprovers(conversation: Conversation): string[] {
  const rows = rowsOf(conversation).filter((row) => isAwaiting(row) || (row.approval && isUnderway(row)));
  return rows.flatMap(({ call }) => call.id ?? []);
}

export function hasCallsUnderway(conversation: Conversation): boolean {
  return rowsOf(conversation).some(isUnderway);
}

/** All that is in doubt: calls with no known end, the latest card, which may have been decided elsewhere, and a lost answer. */
export function queryFor(conversation: Conversation): RecordQuery {
  const unended = rowsOf(conversation).filter((row) => isUnsettled(row) || isAwaiting(row) || isOperatorsWord(row));
  const rows = [...unended, ...(currentCard(conversation)?.confirmation.rows ?? [])];
  const callIds = [...new Set(rows.flatMap(({ call }) => call.id ?? []))];
  return { callIds, messageId: lostMessages(conversation)[0]?.messageId };
}

/** Shows the calls that ran for a message whose answer was lost, after that message and its cards. */
function addUnseen(
  conversation: Conversation,
  message: TextEntry,
  calls: RecordedCall[],
  around: ReducerContext,
): Conversation {
  const { entries } = conversation;
  const end = entries.find((entry) => entry.id > message.id && isUserMessage(entry))?.id ?? Infinity;
  const at = entries.findLastIndex((entry) => entry.id < end && (entry.id === message.id || isCard(entry))) + 1;
  const previousId = entries[at - 1]!.id;
  const shown = new Set(rowsOf(conversation).map(({ call }) => call.id));
  const rows = calls
    .filter((call) => !shown.has(call.id) && !neverRan(call))
    .reduce(
      (all, { id, name, args, title, formats }) =>
        onCall(all, { type: 'call', id, name, config: args, title, formats }, around),
      startConversation(''),
    );
  if (!rows.entries.length) return conversation;
  // Ids must keep growing, so the rows take the fractions before the next entry.
  const step = ((entries[at]?.id ?? conversation.nextId) - previousId) / (rows.entries.length + 1);
  const unseen = rows.entries.map((entry, index) => ({ ...entry, id: previousId + step * (index + 1) }));
  return { ...conversation, entries: entries.toSpliced(at, 0, ...unseen) };
}

function reopenUndelivered(
  conversation: Conversation,
  entryId: number,
  calls: RecordedCall[],
  now: number,
): Conversation {
  const card = currentCard(conversation);
  if (card?.id !== entryId) return conversation;
  const waiting = new Set(calls.filter(isWaiting).map(({ id }) => id));
  const keys = card.confirmation.rows.flatMap(({ call, status }) =>
    status === 'unknown' && waiting.has(call.id!) ? call.key : [],
  );
  return keys.length
    ? updateCard(conversation, entryId, { type: 'reopen', keys, error: localized('notRunYet') }, now)
    : conversation;
}

/** Drops the plain rows of calls that were cut off before their arguments or their card came. The record knows better. */
function dropCutOff(conversation: Conversation, calls: RecordedCall[]): Conversation {
  const recorded = new Map<string | undefined, RecordedCall>(calls.map((call) => [call.id, call]));
  const isCutOff = ({ call, status }: CallState): boolean =>
    recorded.has(call.id) && (!call.config || (status === 'unknown' && isWaiting(recorded.get(call.id)!)));
  const entries = conversation.entries.filter(
    (entry) => !(isCard(entry) && entry.confirmation.ungated && entry.confirmation.rows.some(isCutOff)),
  );
  return entries.length < conversation.entries.length ? { ...conversation, entries } : conversation;
}

/** A call that was approved somewhere else may have been edited there, and a decline in this tab came too late. */
function asDecidedElsewhere(
  conversation: Conversation,
  card: CardEntry,
  row: CallState,
  { args, status, approval }: RecordedCall,
): Conversation {
  const { confirmation } = card;
  const isOverruled = approval
    ? row.approved === false
    : row.status === 'declined' && (status === 'failed' || status === 'unknown');
  if (!isOverruled && !isOpen(confirmation) && !confirmation.decision?.elsewhere) return conversation;
  const recordedEdits = equal(args, row.call.config ?? {}) ? undefined : args;
  const edits = row.call.payload ? row.edits : recordedEdits;
  const approved = isOverruled ? undefined : row.approved;
  const rows = confirmation.rows.map((each) => (each === row ? { ...row, edits, approved } : each));
  return replace(conversation, { ...card, confirmation: { ...confirmation, rows } });
}

function takeNews(conversation: Conversation, recorded: RecordedCall, around: ReducerContext): Conversation {
  const { id, name, args, title, formats, ...report } = recorded;
  const [card, row] = findRow(conversation.entries.filter(isCard), ({ call }) => call.id === id);
  const isKnown = row?.status === report.status && (row.reportedAt !== undefined || !isUnderway(row));
  if (!card || (isKnown && !row.withdrawing && !correctsOperator(report, row)) || isWaiting(report))
    return conversation;
  // An open card expires by its own countdown, which also tells the host.
  if (report.status === 'expired' && !report.approval && isOpen(card.confirmation)) return conversation;
  const told = onOutcome(
    asDecidedElsewhere(conversation, card, row!, recorded),
    { type: 'outcome', callId: id, ...report },
    around,
  );
  const stillUnknown = card.confirmation.rows.some((other) => other !== row && other.status === 'unknown');
  return stillUnknown || report.status === 'unknown'
    ? told
    : updateCard(told, card.id, { type: 'explain' }, around.now);
}

export function onChecked(conversation: Conversation, action: RecordAction, around: ReducerContext): Conversation {
  const { calls, messageId, entryId } = action;
  if (!calls) return { ...conversation, onRecord: undefined };
  const lost = lostMessages(conversation).find((message) => message.messageId === messageId);
  let next = lost ? addUnseen(dropCutOff(conversation, calls), lost, calls, around) : conversation;
  // The latest message stays unanswered, for Retry to fetch its reply.
  if (lost && lost !== lastMessage(conversation) && !calls.some(isActive)) {
    next = replace(next, { ...lost, unanswered: undefined });
  }
  if (entryId !== undefined) next = reopenUndelivered(next, entryId, calls, around.now);
  return calls.reduce((all, recorded) => takeNews(all, recorded, around), next);
}
