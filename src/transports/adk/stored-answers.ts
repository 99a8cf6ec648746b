// The decisions that a session holds, wherever they were made.
import { isObject, type JsonObject } from '../../model/json/json.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { jsonOrText, objectOf, objectsOf } from '../wire.js';
import { CONFIRMATION_CALL, type PendingConfirmation } from './pending-confirmation.js';
import { partsOf } from './prose.js';
import type { SavedSession } from './saved-session.js';
import type { Sessions } from './sessions.js';

/** How a proxy that passes on only runs answers a read, and how ADK does for a session that is gone. */
const UNREADABLE = [400, 403, 404, 405, 501];

const TEMPORARY: unknown[] = [408, 429, 502, 503, 504];

/** A `ToolConfirmation`, which may come wrapped as text. */
export function answerIn(response: JsonObject): JsonObject {
  const wrapped = response.response;
  return wrapped ? objectOf(typeof wrapped === 'string' ? jsonOrText(wrapped) : wrapped) : response;
}

/** The first answer to each confirmation, by its id. Where an id is used again, only its last use counts. */
export function answersIn(events: JsonObject[]): Map<unknown, JsonObject> {
  const answers = new Map<unknown, JsonObject>();
  for (const { functionCall, functionResponse } of events.flatMap(partsOf)) {
    const { id, name, response } = objectOf(functionCall ?? functionResponse);
    if (name !== CONFIRMATION_CALL) continue;
    if (functionCall) answers.delete(id);
    else if (!answers.has(id)) answers.set(id, answerIn(objectOf(response)));
  }
  return answers;
}

/** The payload that went with an approval, as the form shows it. */
export function payloadOf({ confirmed, payload = null }: JsonObject): JsonObject | undefined {
  if (!confirmed || payload === null) return undefined;
  return isObject(payload) ? payload : { value: payload };
}

/** Marks the outcomes of those confirmations that have an answer as decided on another device. */
export function* markElsewhere(
  news: Iterable<TransportEvent>,
  confirmations: PendingConfirmation[],
  answers: Map<unknown, JsonObject>,
): Generator<TransportEvent> {
  const byCall = new Map<unknown, JsonObject | undefined>(
    confirmations.map(({ id, callId }) => [callId, answers.get(id)]),
  );
  for (const event of news) {
    const answer = event.type === 'outcome' && byCall.get(event.callId);
    yield answer ? { ...event, elsewhere: { config: payloadOf(answer) } } : event;
  }
}

/**
 * A session's events, just before a decision is sent. ADK runs an approval again while its call has no result, so none
 * goes out where this read fails. A decline does, since it runs nothing.
 */
export async function eventsBeforeDeciding(
  sessions: Sessions,
  session: SavedSession,
  { signal }: Turn,
  approves: boolean,
): Promise<JsonObject[]> {
  try {
    const stored = await sessions.read(session.id!, UNREADABLE);
    if (stored) session.isReadable = true;
    return objectsOf(stored?.events);
  } catch (error) {
    signal.throwIfAborted();
    const reason = textOfError(error);
    // What answers with something other than a session has no such route either.
    if (!approves || reason.code === 'streamMissing') return [];
    // Nor has one that fails twice and has never worked: a refusal without CORS headers looks like a network error.
    if (!TEMPORARY.includes(reason.values?.status)) {
      if (session.isReadable === false) return [];
      session.isReadable ??= false;
      session.save();
    }
    throw new UserFacingError(reason, { refused: true });
  }
}
