// Tells a stored session from its start, as the turns that made it were told.
import type { Json, JsonObject } from '../../model/json/json.js';
import type { HistoryEvent, Turn } from '../../model/transport.js';
import { localized } from '../strings.js';
import { objectOf, textOf } from '../wire.js';
import { filesOf } from './attachments.js';
import type { PendingConfirmation } from './pending-confirmation.js';
import { isQuestion, partsOf, proseOf } from './prose.js';
import { AdkSessionReader } from './session-reader.js';
import { answersIn, payloadOf } from './stored-answers.js';

/** In milliseconds, no date after 1973 is as small. */
const MAX_SECONDS = 1e11;

/** A time in milliseconds. Python counts seconds. */
export function timeOf(time: Json | undefined): number | undefined {
  const value = Number(time);
  return value > 0 ? Math.round(value < MAX_SECONDS ? value * 1000 : value) : undefined;
}

/** The events of each run, which begins with what the person sent. */
function runsOf(events: JsonObject[]): JsonObject[][] {
  const runs: JsonObject[][] = [];
  for (const event of events) {
    if (event.author === 'user' && partsOf(event).length > 0) runs.push([]);
    runs.at(-1)?.push(event);
  }
  return runs;
}

function questionOf(event: JsonObject): HistoryEvent {
  const files = filesOf(event).map(({ name = '', mediaType = '', data }) => ({ name, mediaType, data }));
  const context = objectOf(objectOf(event.actions).stateDelta).context ?? undefined;
  return { type: 'user', id: textOf(event.id), text: proseOf(event), context, ...(files.length > 0 && { files }) };
}

/** The decision on a request, once all its confirmations have an answer. Another client may answer them one by one. */
function decisionOn(asked: PendingConfirmation[], answers: Map<unknown, JsonObject>): HistoryEvent | undefined {
  if (asked.length === 0 || asked.some(({ id }) => !answers.has(id))) return undefined;
  const approved = asked.filter(({ id }) => answers.get(id)!.confirmed);
  return {
    type: 'decision',
    approved: approved.map(({ id, callId }) => ({ id: callId, config: payloadOf(answers.get(id)!) })),
  };
}

/** Reads each run with the state that the one before it left, and saves the last. */
export function* recount(events: JsonObject[], turn: Turn, firstState: Json): Generator<HistoryEvent> {
  let state = firstState;
  let asked: PendingConfirmation[] = [];
  const sinceQuestion: JsonObject[] = [];

  for (const run of runsOf(events)) {
    const session = new AdkSessionReader({ ...turn, state, saveState: (saved) => (state = saved) });
    const opening = run[0]!;
    const at = timeOf(opening.timestamp);
    if (isQuestion(opening)) {
      session.beginQuestion();
      [asked, sinceQuestion.length] = [[], 0];
      yield { ...questionOf(opening), at };
    }
    const decision = decisionOn(asked, answersIn([...sinceQuestion, opening]));
    if (decision) {
      asked = [];
      yield { ...decision, at };
    }
    sinceQuestion.push(...run);

    for (const event of run) for (const news of session.read(event)) yield { ...news, at: timeOf(event.timestamp) };
    yield* session.reportUnfinished();
    for (const news of session.ask()) {
      if (news.type === 'request')
        asked = session.confirmations.filter(({ requestId }) => requestId === news.request.id);
      yield news;
    }
    if (session.failure) yield { type: 'error', ...localized('backendError', { detail: session.failure }) };
    session.save();
  }
  turn.saveState(state);
}
