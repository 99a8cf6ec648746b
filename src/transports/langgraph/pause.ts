// Shows a thread's interrupts as one card, and writes the person's decisions as their answers.
import { fingerprint } from '../../model/id.js';
import { stringify, type JsonObject } from '../../model/json/json.js';
import type { Decision } from '../../model/request/decision.js';
import type { ToolCall } from '../../model/request/request.js';
import type { TransportEvent } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { CallCheck } from '../call-check.js';
import { freeFormAnswer, freeFormCall } from '../free-form.js';
import { answerReview, canDecline, INTERRUPT_ID } from '../langchain/review-answer.js';
import { readReview } from '../langchain/review.js';
import { callsOf, endingOf, openCallsIn } from './messages.js';
import type { SavedInterrupt, SavedPause } from './saved-thread.js';
import type { Snapshot } from './snapshot.js';
import { localized } from './strings.js';

export const printOf = ({ interrupts }: Snapshot): string =>
  fingerprint(stringify(interrupts.map(({ id, value }) => [id, value ?? null])));

/** The ids of the calls that an interrupt puts on the card. */
export const callIdsOf = ({ id, review }: SavedInterrupt): string[] =>
  review?.calls.map(({ callId }) => callId) ?? [id];

/** Reads the interrupts as one request. `check` must be new: the calls may not have come in this turn. */
export function readPause(snapshot: Snapshot, check: CallCheck): { pause: SavedPause; event: TransportEvent } {
  const { allMessages } = snapshot;
  const openCalls = openCallsIn(allMessages);
  for (const call of openCalls) check.admit(call, true);
  const ending = openCalls.length > 0 && endingOf(allMessages.findLast((message) => callsOf(message).length)!);
  if (ending) check.endEarly(ending);

  const tools: ToolCall[] = [];
  const interrupts = snapshot.interrupts.map((interrupt) => {
    const { id, value, responseSchema } = interrupt;
    const unclaimed = openCalls.filter((call) => !tools.some((tool) => tool.id === call.id));
    const review = readReview(interrupt, unclaimed);
    // A free-form answer must fit the schema, so that is part of the question.
    const said = responseSchema ? { value: value ?? null, responseSchema } : value;
    for (const tool of review?.tools ?? [freeFormCall(id, said)]) {
      const callId = tool.id ?? id;
      if (!INTERRUPT_ID.test(id)) check.bar(callId, localized('langGraphUnnamedPause'));
      if (!tools.some((other) => other.id === callId)) tools.push(tool);
    }
    return { id, review: review?.pending };
  });

  const print = printOf(snapshot);
  // A graph may ask the very same thing again, and that needs a new card.
  const pause = { requestId: `${print}@${snapshot.thread.updatedAt}`, print, interrupts, answered: undefined };
  const capabilities = {
    edits: tools.some(({ editable }) => editable !== false),
    reasons: interrupts.some(({ review }) => review?.calls.some(({ allowed }) => canDecline(allowed))),
  };
  return {
    pause,
    event: { type: 'request', request: { id: pause.requestId, tools: check.review(tools) }, capabilities },
  };
}

/** The answers by interrupt id, and the ids of the interrupts that cannot be told no, and so are told nothing. */
export function answerPause(pause: SavedPause, decisions: Decision[]): { resume: JsonObject; unanswered: string[] } {
  const resume: JsonObject = {};
  const unanswered: string[] = [];
  for (const interrupt of pause.interrupts) {
    const { id, review } = interrupt;
    const callIds = callIdsOf(interrupt);
    const own = decisions.filter((decision) => callIds.some((callId) => callId === decision.id));
    const answer = review ? answerReview(review, own) : freeFormAnswer(own[0]);
    if (answer !== undefined && INTERRUPT_ID.test(id)) resume[id] = answer;
    else if (!own.some(({ approved }) => approved)) unanswered.push(id);
    else throw new UserFacingError(localized('langGraphAnswerRefused'), { refused: true });
  }
  return { resume, unanswered };
}
