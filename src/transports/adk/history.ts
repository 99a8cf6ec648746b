// The person's conversations, which are their sessions.
import type { Json, JsonObject } from '../../model/json/json.js';
import type {
  ConversationPage,
  ConversationQuery,
  ConversationSummary,
  HistoryEvent,
  Turn,
} from '../../model/transport.js';
import { noAnswer, successful } from '../http.js';
import type { TransportOptions } from '../options.js';
import { objectOf, objectsOf, textOf } from '../wire.js';
import { filesOf } from './attachments.js';
import { CONFIRMATION_CALL } from './pending-confirmation.js';
import { isQuestion, partsOf, proseOf } from './prose.js';
import { recount, timeOf } from './recount.js';
import { SavedSession } from './saved-session.js';
import { isSessionId, Sessions, visitorOf } from './sessions.js';
import { answersIn } from './stored-answers.js';

/** ADK knows no other user's session, and a proxy before it forbids one. */
const NOT_FOUND = [403, 404];

/** A session's place in the list. A cursor is that of the last one listed, so that a deletion moves no other. */
const rankOf = ({ lastUpdateTime, id }: JsonObject): string =>
  `${String(timeOf(lastUpdateTime) ?? 0).padStart(16, '0')} ${textOf(id)}`;

/** Whether a confirmation since the last question has no answer. */
function isWaiting(events: JsonObject[]): boolean {
  const latest = events.slice(events.findLastIndex(isQuestion));
  const answers = answersIn(latest);
  const calls = latest.flatMap(partsOf).map(({ functionCall }) => objectOf(functionCall));
  return calls.some(({ id, name }) => name === CONFIRMATION_CALL && !answers.has(id));
}

/** Nothing for a session in which nobody has spoken. */
function summaryOf(id: string, session: JsonObject = {}): ConversationSummary[] {
  const events = objectsOf(session.events);
  const first = events.find(isQuestion);
  if (!first) return [];
  const title = proseOf(first).trim() || filesOf(first)[0]?.name;
  return [{ id, title, updatedAt: timeOf(session.lastUpdateTime), waiting: isWaiting(events) }];
}

export async function listSessions(
  options: TransportOptions,
  { limit, cursor }: ConversationQuery,
  turn: Turn,
): Promise<ConversationPage | undefined> {
  const sessions = new Sessions(options, turn, visitorOf(turn));
  const response = await sessions.request();
  if ([...NOT_FOUND, 405].includes(response.status)) return void (await response.body?.cancel());
  const body = await sessions.bodyOf(response);
  const listed: Json | undefined = Array.isArray(body) ? body : objectOf(body).sessions;
  if (!Array.isArray(listed)) throw noAnswer(response, body);

  const rest = objectsOf(listed)
    .map((session) => ({ id: textOf(session.id) ?? '', rank: rankOf(session) }))
    .filter(({ id, rank }) => isSessionId(id) && (!cursor || rank < cursor))
    .sort((a, b) => (a.rank < b.rank ? 1 : -1));
  // The open conversation's session may have an id that the server chose.
  const { id: openId } = new SavedSession(turn);
  // The list has no events, so each session is read for its title.
  const summarize = async ({ id }: { id: string }): Promise<ConversationSummary[]> =>
    summaryOf(id === openId ? turn.conversationId : id, await sessions.read(id, NOT_FOUND));

  const conversations: ConversationSummary[] = [];
  let last: string | undefined;
  while (rest.length > 0 && conversations.length < limit) {
    const batch = rest.splice(0, limit - conversations.length);
    conversations.push(...(await Promise.all(batch.map(summarize))).flat());
    last = batch.at(-1)?.rank;
  }
  return { conversations, next: rest.length > 0 ? last : undefined };
}

export async function* openSession(options: TransportOptions, turn: Turn): AsyncGenerator<HistoryEvent> {
  const id = turn.conversationId;
  const visitor = options.userId?.trim() ? undefined : visitorOf(turn);
  const session = isSessionId(id) ? await new Sessions(options, turn, visitor).read(id, NOT_FOUND) : undefined;
  if (!session) return;
  const hasContext = (objectOf(session.state).context ?? null) !== null;
  yield* recount(objectsOf(session.events), turn, { id, hasContext, isReadable: true, ...(visitor && { visitor }) });
}

export async function deleteSession(options: TransportOptions, turn: Turn): Promise<void> {
  const saved = new SavedSession(turn);
  const id = saved.id ?? turn.conversationId;
  if (!isSessionId(id)) return;
  const sessions = new Sessions(options, turn, saved.id ? saved.visitor : visitorOf(turn));
  const response = await sessions.request(id, { method: 'DELETE' });
  // A 403 is about the user, whose own session would stay.
  if (response.status !== 404) await successful(response, turn);
  await response.body?.cancel();
}
