import type { Report } from '../../model/request/decision.js';
import { own, type Json, type JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { CallCheck } from '../call-check.js';
import { judgeResult } from '../results.js';
import type { Events, FrameReader } from '../sse.js';
import { asText, listOf, objectOf, requiredText, textOf } from '../wire.js';
import { readAttachments } from './attachments.js';
import { CONFIRMATION_CALL, readConfirmation, type PendingConfirmation } from './pending-confirmation.js';
import {
  awaitsSignIn,
  endingOf,
  failureOf,
  goesOnAfter,
  hasFailedCode,
  isEmptyAnswer,
  SIGN_IN,
  signInTarget,
} from './early-stops.js';
import { partsOf, readProse } from './prose.js';
import { ConfirmationQueue } from './confirmation-queue.js';
import { SavedSession } from './saved-session.js';
import { answerIn } from './stored-answers.js';
import { localized } from './strings.js';

export const callIdsOf = (event: JsonObject): string[] =>
  partsOf(event).flatMap(({ functionCall }) => textOf(objectOf(functionCall).id) ?? []);

/** Reads an ADK session's events, streamed or stored, into what is known of it. */
export class AdkSessionReader extends SavedSession implements FrameReader {
  /** The error that the run reported. Results may still follow it. */
  failure: string | undefined;
  /** The kinds of text of which pieces have come, but not yet the whole. */
  readonly streaming = new Set<string>();

  #check = new CallCheck();
  /** The calls whose decision is in the stored events. */
  readonly #answered = new Set<string>();
  /** The calls that ended in earlier turns. Some providers use their ids again. */
  readonly #earlier: Set<unknown>;
  /** The calls first seen in this turn that no confirmation holds. */
  readonly #unasked = new Set<string>();
  readonly #shown: Map<string, PendingConfirmation>;
  readonly #waiting = new ConfirmationQueue();
  readonly #needSignIn = new Set<unknown>();
  /** The event of this run's latest confirmation. */
  #asking: JsonObject | undefined;

  constructor(turn: Turn) {
    super(turn);
    this.#earlier = new Set(this.settled);
    this.#shown = new Map(this.confirmations.map((confirmation) => [confirmation.id, confirmation]));
  }

  /** Notes that a new question is asked. What follows is new, even under an id that was used before. */
  beginQuestion(): void {
    this.#shown.clear();
    for (const id of this.announced) this.#earlier.add(id);
  }

  *read(event: JsonObject): Events {
    this.failure ??= failureOf(event);
    // The JS server gives a confirmation the role "user", so only the author says who spoke.
    if (event.author !== 'user') {
      yield* readProse(event, 'reasoning', this.streaming);
      yield* readProse(event, 'text', this.streaming);
      yield* readAttachments(event, this.attached);
    }
    for (const id of callIdsOf(event)) {
      const isFree = this.#earlier.delete(id) || (this.settled.has(id) && !event.partial);
      if (isFree) for (const ids of [this.announced, this.settled, this.declined]) ids.delete(id);
    }
    for (const { functionCall } of partsOf(event)) {
      if (objectOf(functionCall).name !== CONFIRMATION_CALL || event.partial) continue;
      const { id, print } = readConfirmation(objectOf(functionCall)).confirmation;
      if (this.#shown.get(id)?.print !== print) this.#shown.delete(id);
    }
    yield* this.readCalls(event);
    // No whole text follows one that ended early.
    if (endingOf(event)) this.streaming.clear();
  }

  /** Reads the calls and results of an event. Those of a partial event come again in the whole one. */
  *readCalls(event: JsonObject): Events {
    const ending = endingOf(event);
    if (this.#asking && goesOnAfter(this.#asking, event)) this.#check.tell(localized('adkWentOn'));
    if (hasFailedCode(event)) this.#check.tell(localized('adkCodeFailed'));
    if (!event.partial) yield* this.#readParts(event);
    if (ending) this.#check.endEarly(ending);
  }

  *#readParts(event: JsonObject): Events {
    const ids = new Set<Json | undefined>();
    const stillWaiting = objectOf(objectOf(event.actions).requestedToolConfirmations);
    for (const { functionCall, functionResponse } of partsOf(event)) {
      if (functionCall) yield* this.#readCall(event, objectOf(functionCall), ids.has(objectOf(functionCall).id));
      ids.add(objectOf(functionCall).id);
      const { id, name, response } = objectOf(functionResponse);
      if (typeof id !== 'string') continue;
      if (name === CONFIRMATION_CALL) this.#readAnswer(id, objectOf(response));
      // Python answers a call that waits for confirmation with a placeholder, which is not its result.
      else if (!own(stillWaiting, id)) yield* this.#readResult(event, id, objectOf(functionResponse));
    }
  }

  *#readResult(event: JsonObject, id: string, { name, response }: JsonObject): Events {
    // A long-running call's later results are posted to the session by whoever does the work.
    const isLater = event.author === 'user' && this.longRunning.has(id);
    const hasTwin = this.#unasked.has(id) && this.#check.isShared(id);
    if (this.settled.has(id) && !isLater && !hasTwin) return;
    this.settled.add(id);
    const wasAsked = [...this.#shown.values()].some(({ callId }) => callId === id);
    const isEmpty = !wasAsked && isEmptyAnswer(response);
    if (isEmpty) this.#check.tell(localized('adkEmptyAnswer', { name: asText(name) }));
    const isPaused = isEmpty || this.#needSignIn.has(id) || awaitsSignIn(event, id);
    const approved = this.declined.has(id) ? false : wasAsked || isLater || undefined;
    const mark = this.longRunning.has(id) && !isLater ? 'interim' : undefined;
    const report: Report = isPaused ? { status: 'unknown' } : judgeResult(response, { approved, mark });
    if (report.status !== 'running') this.longRunning.delete(id);
    yield* this.#check.settle(id, report);
  }

  /** Starts on the next run of a stored session. What ended the last one is no longer news. */
  nextRun(): void {
    this.#check = new CallCheck();
    this.#needSignIn.clear();
    this.#asking = undefined;
  }

  /** Forgets the confirmations not yet shown, when a later message has left them behind. */
  dropWaiting(): void {
    this.#waiting.drop();
    this.#unasked.clear();
  }

  /** Reports the calls of which the stored events hold a decision but no result. */
  *reportUnfinished(): Events {
    for (const callId of this.#answered) {
      if (this.settled.has(callId)) continue;
      yield { type: 'outcome', callId, status: this.declined.has(callId) ? 'declined' : 'unknown' };
    }
  }

  /** Tells what the run waits for, with one request for all the confirmations not yet shown. */
  *ask(isNews = true): Events {
    const { confirmations } = this.#waiting;
    const tools = this.#waiting.review(this.#check);
    for (const callId of this.#unasked) {
      // A long-running call that gets no first response waits for one from the page.
      const name = !this.settled.has(callId) && !this.failure && textOf(this.longRunning.get(callId));
      if (name) this.#check.tell(localized('adkUnsupportedPause', { name }));
    }
    if (isNews || tools.length > 0) yield* this.#check.notices();
    const id = confirmations[0]?.id;
    if (id === undefined) return;
    // The JS server has run these, and will never say how they ended. They must not seem to wait for the decision.
    for (const callId of this.#unasked) {
      if (!this.settled.has(callId)) yield { type: 'outcome', callId, status: 'unknown' };
    }
    // A decision must not also answer an earlier confirmation that had the same id or request.
    this.confirmations = this.confirmations.filter(
      (confirmation) => confirmation.requestId !== id && !confirmations.some((other) => other.id === confirmation.id),
    );
    for (const confirmation of confirmations) this.confirmations.push({ ...confirmation, requestId: id });
    this.save();
    yield { type: 'request', request: { id, tools }, capabilities: { edits: tools.some(({ payload }) => payload) } };
  }

  *#readCall(event: JsonObject, functionCall: JsonObject, isAnother: boolean): Events {
    const name = requiredText(functionCall, 'name', 'functionCall');
    const id = textOf(functionCall.id);
    const config = objectOf(functionCall.args);
    if (name === CONFIRMATION_CALL) {
      const found = readConfirmation(functionCall);
      this.#unasked.delete(found.confirmation.callId);
      this.#answered.delete(found.confirmation.callId);
      if (this.#shown.has(found.confirmation.id)) return;
      this.#waiting.add(found, this.#check);
      this.#asking = event;
      this.settled.delete(found.confirmation.callId);
      this.declined.delete(found.confirmation.callId);
    } else if (name === SIGN_IN) {
      this.#needSignIn.add(signInTarget(config));
      this.#check.tell(localized('adkNeedsSignIn', { name }));
    } else if (id !== undefined) {
      const call = this.#check.admit({ id, name, config }, isAnother);
      if (call.id === id ? this.announced.has(id) : !this.#unasked.has(id)) return;
      for (const ids of [this.announced, this.#unasked]) ids.add(id);
      if (listOf(event.longRunningToolIds).includes(id)) this.longRunning.set(id, name);
      else this.longRunning.delete(id);
      yield { type: 'call', ...call };
    }
  }

  /** Reads a decision in the session's history, which may have been made elsewhere. */
  #readAnswer(confirmationId: string, response: JsonObject): void {
    const { callId } =
      this.#shown.get(confirmationId) ?? this.#waiting.confirmations.find(({ id }) => id === confirmationId) ?? {};
    this.#waiting.drop(confirmationId);
    if (callId === undefined || this.settled.has(callId)) return;
    // A decline does not stop a call that an earlier approval started.
    if (answerIn(response).confirmed) this.declined.delete(callId);
    else if (!this.#answered.has(callId)) this.declined.add(callId);
    this.#answered.add(callId);
  }
}
