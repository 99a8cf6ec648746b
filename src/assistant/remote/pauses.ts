import { asOutcome } from '../../model/localized-text.js';
import type { Message } from '../../model/messages.js';
import type { CancelCause } from '../../model/request/decision.js';
import { isAwaiting, waitsForSomeone } from '../../model/request/status.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { supersede } from '../calls/decide.js';
import { execute } from '../calls/execute.js';
import type { Job } from '../calls/job.js';
import type { CallRecord } from '../calls/ledger.js';
import { propose, recordsOf } from '../calls/propose.js';
import { enforceDeadlines, reread, stopIfQueued, updateCallIf } from '../calls/records.js';
import { requestFor } from '../calls/request.js';
import { outcomeOf } from '../calls/results.js';
import type { Batch } from '../calls/turn-context.js';
import { localized as runNote } from '../shared/strings.js';
import { answer } from './answer.js';
import type { ExchangeEnding } from './exchange.js';
import { store, type Link } from './link.js';
import { pauseAt, withAgentWords, type Pause } from './pause.js';
import { localized } from './strings.js';
import { isQueued } from './verdict.js';

/** How many pauses in a row rules and grants may answer before the person next acts. */
const MAX_UNASKED = 25;
/** A model can answer a decline with another pause. */
const MAX_CLOSINGS = 3;

/** Takes a step in the life of a pause's calls up to where they would run, and gives them as they then stand. */
export async function claimsOf(pause: Pause, step: (batch: Batch) => Promise<unknown>): Promise<Job[]> {
  let claims: Job[] = [];
  await step({ ...pause, takeOver: (jobs) => (claims = jobs) });
  return claims;
}

/** Sees the pauses of a conversation through: it checks, holds, answers and leaves them. */
export class Pauses {
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  get open(): Pause | undefined {
    const messages = this.#link.recent.list;
    const pause = pauseAt(messages, messages.length - 1);
    return pause && this.isOpen(pause) ? pause : undefined;
  }

  /** Only the latest pause can be answered, and only once. */
  isOpen({ id, position }: Pause): boolean {
    const { recent, state } = this.#link;
    return position === recent.list.length - 1 && state.value.answered !== id;
  }

  async find(isIt: (reply: Message & { role: 'assistant' }) => boolean): Promise<Pause | undefined> {
    const { recent } = this.#link;
    return pauseAt(recent.list, await recent.findReply(isIt));
  }

  /** Checks each new pause, until one waits for somebody or the agent is done. */
  async carryOn(first: ExchangeEnding | undefined): Promise<void> {
    const { run } = this.#link;
    let ending = first;
    for (let count = 0; ending?.isPaused; count++) {
      if (ending.failure) run.emit({ type: 'error', ...ending.failure.note });
      if (count === MAX_UNASKED) throw new UserFacingError(runNote('runTooManySteps', { limit: MAX_UNASKED }));
      const pause = this.open!;
      // One that cannot be read is declined with the next message.
      if (!pause.calls.length) return;
      ending = await this.settle(pause, await claimsOf(pause, (batch) => propose(run, batch)));
    }
    if (ending?.failure && !run.signal.aborted) throw new UserFacingError(ending.failure.note);
  }

  /** Answers a pause if all its calls are decided, and otherwise holds it. Either way it tells how they stand. */
  async settle(pause: Pause, jobs: Job[], cause?: CancelCause): Promise<ExchangeEnding | undefined> {
    const { run } = this.#link;
    const records = jobs.map(({ record }) => record);
    const undecided = records.filter(waitsForSomeone);
    const isOpen = this.isOpen(pause);
    const isLeft = !isOpen || (!undecided.length && (cause === 'superseded' || run.signal.aborted));
    let ending: ExchangeEnding | undefined;
    if (isLeft) for (const record of records) await stopIfQueued(run.ledger, record);
    if (isOpen && undecided.length) await this.#hold(jobs, undecided);
    else if (isOpen && !run.signal.aborted) {
      ending = await answer(this.#link, pause, jobs, cause);
      await store(this.#link, ending.messages);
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
    if (isOpen) this.request(pause, reported);
    return ending;
  }

  /** An approved call waits for the rest of its pause, and never starts if that runs out of time. */
  async #hold(jobs: Job[], undecided: CallRecord[]): Promise<void> {
    const { run } = this.#link;
    const soonest = Math.min(...undecided.map(({ deadline = Infinity }) => deadline));
    const held = { deadline: soonest < Infinity ? soonest : undefined, display: asOutcome(localized('runHeldBack')) };
    for (const { record, claim } of jobs) {
      await updateCallIf(run.ledger, record, isQueued, held);
      if (claim) run.secrets.keep(record, claim.secrets);
    }
  }

  request(pause: Pause, records: CallRecord[]): void {
    const { run } = this.#link;
    const request = requestFor(run, pause, records);
    if (request) run.emit({ type: 'request', request: withAgentWords(request, pause) });
  }

  /** Declines what waits, because the conversation moves on. A call that awaits approval holds it up instead. */
  async leave(): Promise<void> {
    const { run } = this.#link;
    for (let count = 0, pause = this.open; pause && count < MAX_CLOSINGS; count++, pause = this.open) {
      const records = await enforceDeadlines(run.ledger, await recordsOf(run, pause));
      if (records.some(isAwaiting)) throw new UserFacingError(localized('runAgentHeld'), { refused: true });
      await this.settle(pause, await claimsOf(pause, (batch) => supersede(run, batch)), 'superseded');
      run.signal.throwIfAborted();
    }
  }
}
