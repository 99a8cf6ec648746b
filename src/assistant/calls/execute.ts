import { asOutcome } from '../../model/localized-text.js';
import pLimit from 'p-limit';
import { isFinal, isActive, isAwaiting, isWaiting } from '../../model/request/status.js';
import { localized } from '../shared/strings.js';
import { whenAborted, within } from '../shared/time-limit.js';
import { policyFor, type Cleared } from '../tools/checks.js';
import { scrub } from '../tools/typed-secrets.js';
import type { OutcomeEvent } from './events.js';
import { recordResult } from './record-result.js';
import { invoke } from './invoke.js';
import type { Job } from './job.js';
import type { CallRecord } from './ledger.js';
import { updateCallIf, ENDED_UNASKED, waitForCall, withLease, NEVER_STARTED, reread, type Patch } from './records.js';
import { display, outcomeOf } from './results.js';
import { callInfo, expiry, forCall, type Batch, type TurnContext } from './turn-context.js';

/** How long a call that is under way can hold up Stop, a cancellation or a new message. */
export const GRACE = 3000;

function elsewhereOf({ overruled }: Job, record: CallRecord): Pick<OutcomeEvent, 'elsewhere'> {
  const { args, display: shown, question, answers, confirmation } = record;
  // A card that asked for a payload shows that, and not the arguments.
  const payload =
    question?.payload && ((question.yesOnly ? answers?.at(-1) : confirmation)?.payload ?? question.payload);
  return overruled ? { elsewhere: { config: payload ?? args, text: shown?.text } } : {};
}

type Limiter = <T>(work: () => Promise<T>, onWait: () => void) => Promise<T>;

/** After `stopped`, whatever waits is let through, to find that it must not start. */
function limiter(concurrency: number, stopped: Promise<unknown>): Limiter {
  const limit = pLimit(Math.floor(concurrency));
  void stopped.then(() => (limit.concurrency = Infinity));
  return (work, onWait) => {
    if (limit.activeCount + limit.pendingCount >= limit.concurrency) onWait();
    return limit(work);
  };
}

/** Runs a handler and records its end. One that outlasts its time limit is recorded again if it ever ends. */
async function runHandler(run: TurnContext, batch: Batch, record: CallRecord, claim: Cleared): Promise<CallRecord> {
  const { patch, late } = await invoke(run, batch, record, claim);
  void late?.then((ending) => {
    const written =
      ending && recordResult(run, record, ending).then((ended) => run.emit(outcomeOf(ended)), run.onError);
    if (written) run.track?.(written);
  });
  return recordResult(run, record, patch);
}

async function runClaimed(
  run: TurnContext,
  batch: Batch,
  { record, claim }: Job & { claim: Cleared },
  needs: Promise<CallRecord>[],
  { limit, stopped, turn }: { limit: Limiter; stopped: Promise<never[]>; turn?: Promise<unknown> },
): Promise<CallRecord> {
  const { ledger } = run;
  const { tool, input, secrets } = claim;
  const isQueued = (current: CallRecord): boolean => current.status === 'queued' && current.round === record.round;
  const leave = async (patch: Patch): Promise<CallRecord> =>
    (await updateCallIf(ledger, record, isQueued, patch)).record;
  const stop = (): Promise<CallRecord> => leave(NEVER_STARTED);
  const sayQueued = (): void =>
    run.emit({
      type: 'outcome',
      callId: record.id,
      status: 'queued',
      ...scrub(
        display(run, () => tool.render?.queued?.(input)),
        secrets,
      ),
    });

  if (needs.length || turn) sayQueued();
  if (turn) await Promise.race([turn, stopped]);
  const needed = await Promise.race([Promise.all(needs), stopped]);
  if (run.signal.aborted) return stop();
  // An approved call cannot go back on a card, where an edit would pass under the approver's name.
  const lost = needed.find((other) => other.status !== 'succeeded' && (!isWaiting(other) || record.approval));
  // The first cause is passed down a chain.
  if (lost?.status === 'skipped') return leave({ status: 'skipped', display: lost.display });
  if (lost) {
    const why = localized(isAwaiting(lost) ? 'runNeedsAwaiting' : 'runSkipped', { name: lost.name });
    return leave({ status: 'skipped', display: asOutcome(why) });
  }
  if (needed.some(isWaiting)) {
    // What it needs has asked a question of its own, so both go into the next request.
    const { blocked, ui } = await policyFor(run, claim, callInfo(run, batch, record.id), true);
    return leave({
      status: blocked ? 'blocked' : 'pending',
      ui,
      round: (record.round ?? 0) + 1,
      deadline: expiry(run),
    });
  }

  return limit(async () => {
    const guarded = await batch.guard?.(record);
    if (run.signal.aborted) return stop();
    if (guarded?.status) return leave(guarded);
    const running: Patch = { ...guarded, status: 'running', deadline: Date.now() + run.lease };
    const started = await updateCallIf(ledger, record, isQueued, running);
    if (!started.won) return started.record;
    return runHandler(run, batch, started.record, claim);
  }, sayQueued);
}

/** Ends a call whose card will never be shown, because Stop came first. */
async function withdraw(run: TurnContext, record: CallRecord): Promise<CallRecord> {
  const hasRun = record.trail.some(({ status }) => status === 'running');
  const isUnasked = (current: CallRecord): boolean => isWaiting(current) && current.round === record.round;
  run.secrets.drop(record);
  return (await updateCallIf(run.ledger, record, isUnasked, hasRun ? ENDED_UNASKED : NEVER_STARTED)).record;
}

/**
 * Runs the claimed calls of a batch, follows those that another exchange holds, and reports each end as it comes.
 * Jobs come in the batch's order, so whatever a call depends on comes before it. See {@link waitForCall} for `patience`.
 */
export async function execute(run: TurnContext, batch: Batch, jobs: Job[], patience?: number): Promise<CallRecord[]> {
  if (batch.takeOver) {
    batch.takeOver(jobs);
    return jobs.map(({ record }) => record);
  }
  const stopped = whenAborted(run.signal).then((): never[] => []);
  const limit = limiter(run.concurrency, stopped);
  const dependsOn = new Map(batch.calls.map((call) => [call.id, call.dependsOn ?? []]));
  const ends = new Map<string, Promise<CallRecord>>();

  const report = (job: Job, record: CallRecord): CallRecord => {
    const { remark, quiet } = job;
    if (quiet || !(isFinal(record) || isAwaiting(record))) return record;
    const outcome = { ...outcomeOf(record), ...elsewhereOf(job, record) };
    run.emit(
      remark
        ? {
            ...outcome,
            text: [remark.message, outcome.text].join(' ').trim(),
            notes: [remark, ...(outcome.notes ?? [])],
          }
        : outcome,
    );
    return record;
  };

  const see = async (job: Job): Promise<CallRecord> => {
    const { record, claim } = job;
    if (!claim) {
      if (isActive(record))
        run.emit({ type: 'outcome', callId: record.id, status: record.status, ...elsewhereOf(job, record) });
      return report(job, await waitForCall(run.ledger, record, run.signal, patience));
    }
    const needs = dependsOn.get(record.id)!.flatMap((id) => ends.get(id) ?? []);
    // A repeated approval may have claimed some of a plan's steps, so each waits for all before it, whoever runs them.
    const turn = batch.guard && ends.size ? Promise.all(ends.values()) : undefined;
    const own = forCall(run, record.id);
    const ended = await withLease(own, record, () =>
      runClaimed(own, batch, { record, claim }, needs, { limit, stopped, turn }),
    );
    if (isWaiting(ended)) run.secrets.keep(ended, claim.secrets);
    return report(job, ended);
  };

  for (const job of jobs) ends.set(job.record.id, see(job));
  // Where the ledger fails for one call, the others still report before the exchange does.
  const endedOrStopped = Promise.race([Promise.allSettled(ends.values()), stopped]);

  const conclude = async (job: Job): Promise<CallRecord> => {
    const record = await ends.get(job.record.id)!;
    await endedOrStopped;
    const isUnasked = isWaiting(record) && (job.unasked || job.claim);
    return isUnasked && run.signal.aborted ? report(job, await withdraw(run, record)) : record;
  };
  const records = jobs.map(conclude);
  const all = Promise.allSettled(records);
  if (jobs.some(({ claim }) => claim)) run.track?.(all);
  // A handler that ignores its signal goes on, and is recorded, without this exchange.
  const isOver = await Promise.race([all, stopped.then(() => within(GRACE, all))]);
  return Promise.all(isOver ? records : jobs.map(({ record }) => reread(run.ledger, record)));
}
