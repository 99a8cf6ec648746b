// Tells a stored conversation as the person saw it. It runs nothing, and asks no model.
import type { JsonObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { Message } from '../../model/messages.js';
import { isWaiting } from '../../model/request/status.js';
import type { PastEvent } from '../calls/events.js';
import type { CallRecord, Ledger, Scope } from '../calls/ledger.js';
import { answerStepOf, enforceDeadlines, wasApproved } from '../calls/records.js';
import { outcomeOf } from '../calls/results.js';
import type { TurnContext } from '../calls/turn-context.js';
import { askFor, batchAt, type StoredBatch } from './batches.js';
import { messagesSince } from './recent-messages.js';

const timeOf = (step?: { at: string }): number | undefined => step && Date.parse(step.at);

/** A call that Stop ended before its card came was never put to the person. */
const wasDecided = (record: CallRecord): boolean =>
  !record.inPage && ['queued', 'awaiting', 'declined', 'expired'].includes(answerStepOf(record)?.status ?? '');

function endOf(record: CallRecord): PastEvent {
  // A page that was asked to run a call may have done so.
  const status = isWaiting(record) ? 'unknown' : record.status;
  return { ...outcomeOf({ ...record, status }), at: timeOf(record.trail.at(-1)) };
}

/** A decided call as its first card showed it. */
function asProposed(record: CallRecord): CallRecord {
  const { status } = record.trail.findLast(isWaiting)!;
  return { ...record, status, args: record.proposed, question: undefined, deadline: undefined };
}

function* receiptOf(run: TurnContext, batch: StoredBatch, decided: CallRecord[]): Iterable<PastEvent> {
  const request = askFor(run, batch, decided.map(asProposed));
  if (!request) return;
  yield { type: 'request', request, at: timeOf(decided[0]!.trail[0]) };
  const approved = decided
    .filter(wasApproved)
    .map(({ id, args }): { id: string; config: JsonObject } => ({ id, config: args }));
  const cause = decided.every(({ status }) => status === 'expired') ? 'expired' : 'declined';
  const { reason } = decided.find((record) => record.reason) ?? {};
  const at = timeOf(answerStepOf(decided[0]!));
  yield { type: 'decision', approved, reason, at, ...(!approved.length && { cause }) };
  yield* decided.map(endOf);
}

function* callsOf(run: TurnContext, batch: StoredBatch, stored: Map<string, CallRecord>): Iterable<PastEvent> {
  const records = batch.calls.flatMap(({ id }) => stored.get(id) ?? []);
  const waiting = records.filter((record) => isWaiting(record) && !record.inPage);
  for (const { id, name, args } of batch.calls) {
    const record = stored.get(id);
    if (record && (wasDecided(record) || waiting.includes(record))) continue;
    yield { type: 'call', id, name, config: args };
    if (record) yield endOf(record);
  }
  yield* receiptOf(run, batch, records.filter(wasDecided));
  const request = askFor(run, batch, waiting);
  if (request) yield { type: 'request', request, waits: true, at: timeOf(waiting[0]!.trail.at(-1)) };
}

function* wordsOf(message: Message): Iterable<PastEvent> {
  if (message.role === 'user') {
    const { id, text, context, files } = message;
    yield { type: 'user', id, text, context, files: files?.map(({ name, mediaType }) => ({ name, mediaType })) };
  } else if (message.role === 'assistant') {
    const { id, text, answer, notice, extras = [] } = message;
    if (text) yield { type: 'text-end', id, text };
    yield* extras;
    if (answer) yield { type: 'answer', answer: toJson(answer, 'answer') };
    if (notice) yield { type: 'error', ...notice };
  }
}

/** The part of a conversation that is to be told. */
export interface Past {
  messages: readonly Message[];
  calls: readonly CallRecord[];
}

/** Reads a conversation from the person's message with the id `since`, or from its start if it has no such message. */
export async function readPast(ledger: Ledger, scope: Scope, since?: string): Promise<Past> {
  const recent = since === undefined ? [] : await messagesSince(ledger, scope, since);
  if (!recent.length) {
    const messages = await ledger.listMessages(scope);
    return { messages, calls: messages.length ? await ledger.listCalls(scope) : [] };
  }
  const proposed = recent.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  const calls: CallRecord[] = [];
  for (const { id } of proposed) {
    const record = await ledger.findCall(scope, id);
    if (record) calls.push(record);
  }
  return { messages: recent, calls };
}

/** All that happened in a part of a conversation. */
export async function recount(run: TurnContext, { messages, calls }: Past): Promise<PastEvent[]> {
  const records = await enforceDeadlines(run.ledger, calls);
  const stored = new Map(records.map((record) => [record.id, record]));
  return messages.flatMap((message, position) => {
    const batch = batchAt(run, [], messages, position);
    return [...wordsOf(message), ...(batch ? callsOf(run, batch, stored) : [])];
  });
}
