import type { Incoming, Message } from '../../model/messages.js';
import type { CancelCause } from '../../model/request/decision.js';
import { isAwaiting, isWaiting } from '../../model/request/status.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { withdrawAll } from '../calls/awaiting.js';
import { supersede, type BatchDecision } from '../calls/decide.js';
import { execute } from '../calls/execute.js';
import type { Job } from '../calls/job.js';
import type { CallRecord } from '../calls/ledger.js';
import { propose, recordsOf } from '../calls/propose.js';
import { enforceDeadline, reread, stopIfQueued, updateCallIf } from '../calls/records.js';
import { isRequestOf, requestFor } from '../calls/request.js';
import { outcomeOf } from '../calls/results.js';
import { review, type Review } from '../calls/review.js';
import type { Batch } from '../calls/turn-context.js';
import { decideKnown } from '../loop/batches.js';
import { comesAfter, positionOfMessage, seedOf } from '../loop/incoming.js';
import { repeatWords } from '../loop/repeat-words.js';
import { localized as loopNote } from '../loop/strings.js';
import { localized as runNote } from '../shared/strings.js';
import { answer } from './answer.js';
import { exchange, type ExchangeEnding, type Link } from './exchange.js';
import { refuseFiles } from './files.js';
import { callsOf, pauseAt, withAgentWords, type Pause } from './pause.js';
import { localized } from './strings.js';
import { isQueued } from './verdict.js';

/** How many pauses in a row rules and grants may answer before the person next acts. */
const MAX_UNASKED = 25;
/** A model can answer a decline with another pause. */
const MAX_CLOSINGS = 3;

const isUndecided = (record: CallRecord): boolean => isWaiting(record) || isAwaiting(record);

/** Takes a step in the life of a pause's calls up to where they would run, and gives them as they then stand. */
async function claimsOf(pause: Pause, step: (batch: Batch) => Promise<unknown>): Promise<Job[]> {
  let claims: Job[] = [];
  await step({ ...pause, takeOver: (jobs) => (claims = jobs) });
  return claims;
}

/** One turn in a conversation with an agent. It holds the conversation, so nothing else writes its messages meanwhile. */
export class RemoteTurn {
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Takes the person's message. Whatever was waiting for them is declined. */
  async send(incoming: Incoming): Promise<void> {
    const { history, seeds, ...message } = incoming;
    const { messages } = this.#link;
    const seen = positionOfMessage(messages, incoming);
    if (seen >= 0) return this.#repeat(seen);

    await refuseFiles(this.#link, message.files);
    await this.#leavePause();
    await this.#store([...(seeds && !messages.length ? history.map(seedOf) : []), { role: 'user', ...message }]);
    await this.#ask(messages.length - 1);
  }

  /** Takes a decision, and then the message that came with it, if that is a further one. */
  async decide(decision: BatchDecision, message?: Incoming): Promise<void> {
    const { run, messages } = this.#link;
    const pause = this.#pauseWhere((said) => said.role === 'assistant' && isRequestOf(said.id, decision.requestId));
    if (!pause) return void (await decideKnown(run, undefined, decision));
    const goesOn =
      message &&
      comesAfter(messages, pause.position, message) &&
      (decision.cause || (await recordsOf(run, pause)).some(isWaiting));
    const wasOpen = this.#isOpen(pause);
    const jobs = await claimsOf(pause, (batch) => decideKnown(run, batch, decision));
    const ending = await this.#settle(pause, jobs, decision.cause);
    if (goesOn) return this.send(message);
    if (wasOpen) await this.#carryOn(ending);
    else if (!decision.cause) await this.#retell(pause.position, false);
  }

  /** Ends a call's wait for a second approver. The agent is answered once no call of that pause waits. */
  async review(given: Review): Promise<void> {
    const pause = this.#pauseWhere((said) => callsOf(said).some(({ id }) => id === given.callId));
    if (!pause) throw new UserFacingError(loopNote('runUnknownRequest'), { refused: true });
    const jobs = await claimsOf(pause, (batch) => review(this.#link.run, batch, given));
    await this.#carryOn(await this.#settle(pause, jobs));
  }

  /** Tells again what the conversation waits for. */
  async resume(): Promise<void> {
    const pause = this.#openPause;
    if (pause) await this.#retell(pause.position - 1, false);
  }

  /** Ends every call that has not started. The agent hears of that with the next message. */
  async cancel(): Promise<void> {
    const { run } = this.#link;
    await withdrawAll(run.ledger, run.scope);
    const pause = this.#openPause;
    if (!pause) return;
    for (const record of await recordsOf(run, pause)) await stopIfQueued(run.ledger, record);
    await supersede(run, pause);
  }

  get #openPause(): Pause | undefined {
    const { messages } = this.#link;
    const pause = pauseAt(messages, messages.length - 1);
    return pause && this.#isOpen(pause) ? pause : undefined;
  }

  /** Only the latest pause can be answered, and only once. */
  #isOpen({ id, position }: Pause): boolean {
    const { messages, state } = this.#link;
    return position === messages.length - 1 && state.value.answered !== id;
  }

  #pauseWhere(test: (message: Message) => boolean): Pause | undefined {
    const { messages } = this.#link;
    return pauseAt(messages, messages.findLastIndex(test));
  }

  /** The state goes first: a pause is never on record without what it takes to answer it. */
  async #store(added: Message[]): Promise<void> {
    const { run, state, messages } = this.#link;
    await state.store();
    for (const message of added) {
      const won = await run.ledger.saveMessage(run.scope, messages.length, message);
      if (!won) throw new UserFacingError(loopNote('runBusy'));
      messages.push(message);
    }
  }

  async #ask(question: number): Promise<void> {
    const { run, transport, messages, state } = this.#link;
    const { text } = messages[question] as Message & { role: 'user' };
    const { signal } = run;
    const ending = await exchange(this.#link, { question, signal, start: (turn) => transport.send(text, turn) });
    // An attempt that came to nothing leaves no trace, so that the message can be sent again.
    if (!ending.failure || ending.isPaused || state.value.actedOn === question) await this.#store(ending.messages);
    await this.#carryOn(ending);
  }

  /** Checks each new pause, until one waits for somebody or the agent is done. */
  async #carryOn(first: ExchangeEnding | undefined): Promise<void> {
    const { run } = this.#link;
    let ending = first;
    for (let count = 0; ending?.isPaused; count++) {
      if (ending.failure) run.emit({ type: 'error', ...ending.failure });
      if (count === MAX_UNASKED) throw new UserFacingError(runNote('runTooManySteps', { limit: MAX_UNASKED }));
      const pause = this.#openPause!;
      // One that cannot be read is declined with the next message.
      if (!pause.calls.length) return;
      ending = await this.#settle(pause, await claimsOf(pause, (batch) => propose(run, batch)));
    }
    if (ending?.failure && !run.signal.aborted) throw new UserFacingError(ending.failure);
  }

  /** Answers a pause if all its calls are decided, and otherwise holds it. Either way it tells how they stand. */
  async #settle(pause: Pause, jobs: Job[], cause?: CancelCause): Promise<ExchangeEnding | undefined> {
    const { run } = this.#link;
    const records = jobs.map(({ record }) => record);
    const undecided = records.filter(isUndecided);
    const isOpen = this.#isOpen(pause);
    const isLeft = !isOpen || (!undecided.length && (cause === 'superseded' || run.signal.aborted));
    let ending: ExchangeEnding | undefined;
    if (isLeft) for (const record of records) await stopIfQueued(run.ledger, record);
    if (isOpen && undecided.length) await this.#hold(jobs, undecided);
    else if (isOpen && !run.signal.aborted) {
      ending = await answer(this.#link, pause, jobs, cause);
      await this.#store(ending.messages);
    }

    const now = await Promise.all(
      jobs.map(async (job): Promise<Job> => ({
        ...job,
        claim: undefined,
        record: await reread(run.ledger, job.record),
      })),
    );
    const reported = await execute(
      run,
      pause,
      now.filter(({ record }) => !isQueued(record)),
    );
    for (const { record } of now) if (isQueued(record) || record.status === 'confirmed') run.emit(outcomeOf(record));
    if (isOpen) this.#request(pause, reported);
    return ending;
  }

  /** An approved call waits for the rest of its pause, and never starts if that runs out of time. */
  async #hold(jobs: Job[], undecided: CallRecord[]): Promise<void> {
    const { run } = this.#link;
    const soonest = Math.min(...undecided.map(({ deadline = Infinity }) => deadline));
    for (const { record, claim } of jobs) {
      await updateCallIf(run.ledger, record, isQueued, { deadline: soonest < Infinity ? soonest : undefined });
      if (claim) run.secrets.hold(record, claim.secrets);
    }
  }

  #request(pause: Pause, records: CallRecord[]): void {
    const { run } = this.#link;
    const request = requestFor(run, pause, records);
    if (request) run.emit({ type: 'request', request: withAgentWords(request, pause) });
  }

  /** Declines what waits, because the conversation moves on. A call that awaits approval holds it up instead. */
  async #leavePause(): Promise<void> {
    const { run } = this.#link;
    for (let count = 0, pause = this.#openPause; pause && count < MAX_CLOSINGS; count++, pause = this.#openPause) {
      const records = await Promise.all((await recordsOf(run, pause)).map((each) => enforceDeadline(run.ledger, each)));
      if (records.some(isAwaiting)) throw new UserFacingError(localized('runAgentHeld'), { refused: true });
      await this.#settle(pause, await claimsOf(pause, (batch) => supersede(run, batch)), 'superseded');
      run.signal.throwIfAborted();
    }
  }

  /** A message that comes again is sent again only if nothing came of it. */
  async #repeat(position: number): Promise<void> {
    const { messages, state } = this.#link;
    if (position < messages.length - 1) return this.#retell(position, true);
    if (state.value.actedOn === position) throw new UserFacingError(localized('runAgentActed'));
    await this.#ask(position);
  }

  /** Reports again what followed a message, for a client that may have missed it. */
  async #retell(position: number, withText: boolean): Promise<void> {
    const { run, messages } = this.#link;
    for (const message of messages.slice(position + 1)) {
      if (message.role !== 'assistant') return;
      if (withText) repeatWords(run, message);
      for (const { id, name, args } of message.calls) run.emit({ type: 'call', id, name, config: args });
      const records = await Promise.all(
        (await recordsOf(run, message)).map((each) => enforceDeadline(run.ledger, each)),
      );
      for (const record of records) if (!isWaiting(record)) run.emit(outcomeOf(record));
      const pause = this.#openPause;
      if (pause?.id === message.id) this.#request(pause, records);
    }
  }
}
