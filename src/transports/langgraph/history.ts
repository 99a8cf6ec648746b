// Lists a person's threads, and tells one from its start.
import type { JsonObject } from '../../model/json/json.js';
import type { Report } from '../../model/request/decision.js';
import type { ConversationPage, ConversationQuery, HistoryEvent } from '../../model/transport.js';
import { editOf } from '../langchain/tool-result.js';
import { objectOf, textOf } from '../wire.js';
import { callKey, DECIDED } from './decide.js';
import type { ThreadTurn } from './thread-turn.js';
import { callsOf, filesOf, isAnswer, isQuestion, openCallsIn, proseOf, reasoningOf, reportOf } from './messages.js';
import type { Threads } from './threads.js';

const timeOf = (time: unknown): number | undefined => Date.parse(textOf(time) ?? '') || undefined;

export async function listThreads(
  threads: Threads,
  { limit, cursor, waiting }: ConversationQuery,
): Promise<ConversationPage> {
  const offset = Number(cursor) || 0;
  // One more than is wanted tells whether there is another page.
  const query = {
    limit: limit + 1,
    offset,
    sort_by: 'updated_at',
    sort_order: 'desc',
    status: waiting ? 'interrupted' : undefined,
  };
  const found = await threads.search(query, 'interrupts');
  const conversations = found.slice(0, limit).map(({ id, title, updatedAt, status, interruptIds, declined }) => ({
    id,
    title,
    updatedAt: timeOf(updatedAt),
    waiting: status === 'interrupted' && interruptIds.some((each) => !declined.includes(each)),
  }));
  return { conversations, next: found.length > limit ? String(offset + limit) : undefined };
}

function questionEvent(message: JsonObject): HistoryEvent {
  const files = filesOf(message).map(({ name = '', mediaType = '', data }) => ({ name, mediaType, data }));
  return { type: 'user', text: proseOf(message), id: textOf(message.id), ...(files.length > 0 && { files }) };
}

/** When each call was decided through a chat, by its `callKey`. */
function decisionTimes(runs: JsonObject[]): Map<string, number | undefined> {
  return new Map(
    runs.flatMap(({ metadata, created_at }) =>
      Object.keys(objectOf(objectOf(metadata)[DECIDED])).map((key) => [key, timeOf(created_at)] as const),
    ),
  );
}

/** A message's calls with their results, which are among `later`. Those that the person decided make a receipt. */
function* callEvents(
  message: JsonObject,
  later: JsonObject[],
  times: Map<string, number | undefined>,
): Generator<HistoryEvent> {
  const calls = callsOf(message).map((call) => {
    const key = callKey(textOf(message.id) ?? '', call.id);
    const result = later.find(({ tool_call_id }) => tool_call_id === call.id);
    const report: Report = result ? reportOf(result, times.has(key) || undefined) : { status: 'unknown' };
    const isDeclined = report.status === 'declined';
    const config = editOf(result?.content);
    const wasAsked = isDeclined || !!config || (times.has(key) && report.status !== 'skipped');
    return { call, report, config, isDeclined, wasAsked, at: times.get(key) };
  });
  for (const { call, wasAsked } of calls) if (!wasAsked) yield { type: 'call', ...call };
  const asked = calls.filter(({ wasAsked }) => wasAsked);
  if (asked.length > 0) {
    yield {
      type: 'request',
      request: { id: textOf(message.id), tools: asked.map(({ call }) => call) },
      capabilities: { edits: true },
      at: asked[0]!.at,
    };
    const approved = asked.filter(({ isDeclined }) => !isDeclined).map(({ call, config }) => ({ id: call.id, config }));
    yield { type: 'decision', approved };
  }
  for (const { call, report } of calls) yield { type: 'outcome', callId: call.id, ...report };
}

function* answerEvents(message: JsonObject, id: string): Generator<HistoryEvent> {
  const [reasoning, text] = [reasoningOf(message), proseOf(message)];
  if (reasoning) yield { type: 'reasoning', id, delta: reasoning };
  if (reasoning) yield { type: 'text-end', id };
  if (text) yield { type: 'text-end', id, text };
  for (const file of filesOf(message)) yield { type: 'file', ...file };
}

/** Yields nothing for a thread that is missing, or someone else's. */
export async function* openThread(threadTurn: ThreadTurn): AsyncGenerator<HistoryEvent> {
  const snapshot = await threadTurn.look();
  if (!snapshot) return;
  const times = decisionTimes(await threadTurn.threads.runs(snapshot.thread.id));

  const messages = snapshot.allMessages;
  const asked = messages.findLastIndex(isQuestion);
  const lastAnswer = messages.findLastIndex(isAnswer);
  // The step at which the graph waits is read as in a turn, so that its calls can be decided.
  const isPaused = snapshot.interrupts.length > 0 && openCallsIn(messages.slice(lastAnswer)).length > 0;
  const end = isPaused && lastAnswer > asked ? lastAnswer : messages.length;
  for (const [index, message] of messages.slice(0, end).entries()) {
    if (isQuestion(message)) yield questionEvent(message);
    if (!isAnswer(message)) continue;
    yield* answerEvents(message, String(index));
    yield* callEvents(message, messages.slice(index + 1), times);
  }
  const told = messages.slice(asked + 1, end).map(({ id }, index) => textOf(id) ?? `#${index}`);
  Object.assign(threadTurn.reader.saved, { questionId: textOf(messages[asked]?.id), shown: told });
  yield* threadTurn.catchUp(snapshot);
}
