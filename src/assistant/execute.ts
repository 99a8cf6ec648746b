import { gateFor } from './checks.js';
import { invoke, type Cleared } from './invoke.js';
import type { CallRecord } from './ledger.js';
import { change, finish, follow, holding, isActive, isWaiting, type Patch } from './records.js';
import { display, outcomeOf } from './results.js';
import { callInfo, expiry, forCall, type Batch, type Run } from './run.js';
import { note } from './words.js';

/** A call of a batch. With `claim`, this exchange has claimed it and must see it through. */
export interface Job {
  record: CallRecord;
  claim?: Cleared;
  /** Something to add to its outcome. */
  remark?: string;
  /** Its end was reported in an earlier exchange. */
  quiet?: boolean;
}

type Limiter = <T>(work: () => Promise<T>, onWait: () => void) => Promise<T>;

/** After `stopped`, whatever waits is let through, to find that it must not start. */
function limiter(free: number, stopped: Promise<unknown>): Limiter {
  const line: (() => void)[] = [];
  return async (work, onWait) => {
    if (free >= 1) free--;
    else await Promise.race([new Promise<void>((resolve) => line.push(resolve) && onWait()), stopped]);
    try {
      return await work();
    } finally {
      const next = line.shift();
      if (next) next();
      else free++;
    }
  };
}

async function runClaimed(
  run: Run,
  batch: Batch,
  { record, claim }: Job & { claim: Cleared },
  needs: Promise<CallRecord>[],
  { limit, stopped, turn }: { limit: Limiter; stopped: Promise<never[]>; turn?: Promise<unknown> },
): Promise<CallRecord> {
  const { ledger } = run;
  const { tool, input } = claim;
  const isQueued = (current: CallRecord): boolean => current.status === 'queued' && current.round === record.round;
  const leave = async (patch: Patch): Promise<CallRecord> => (await change(ledger, record, isQueued, patch)).record;
  const stop = (): Promise<CallRecord> =>
    leave({ status: 'stopped', display: { text: note('runNeverStarted').message } });
  const sayQueued = (): void =>
    run.emit({
      type: 'outcome',
      callId: record.id,
      status: 'queued',
      ...display(run, () => tool.render?.queued?.(input)),
    });

  if (needs.length || turn) sayQueued();
  if (turn) await Promise.race([turn, stopped]);
  const needed = await Promise.race([Promise.all(needs), stopped]);
  if (run.signal.aborted) return stop();
  const lost = needed.find((other) => other.status !== 'succeeded' && !isWaiting(other));
  // The first cause is passed down a chain.
  if (lost?.status === 'skipped') return leave({ status: 'skipped', display: lost.display });
  if (lost) return leave({ status: 'skipped', display: { text: note('runSkipped', { name: lost.name }).message } });
  if (needed.some(isWaiting)) {
    // What it needs has asked a question of its own, so both go into the next request.
    const { blocked, ui } = await gateFor(tool, input, callInfo(run, batch, record.id), true);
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
    const started = await change(ledger, record, isQueued, running);
    if (!started.won) return started.record;
    return finish(ledger, started.record, await invoke(run, batch, started.record, claim));
  }, sayQueued);
}

/**
 * Runs the claimed calls of a batch, follows those that another exchange holds, and reports each end as it comes.
 * Jobs come in the batch's order, so whatever a call depends on comes before it.
 */
export async function execute(run: Run, batch: Batch, jobs: Job[]): Promise<CallRecord[]> {
  let onAbort = (): void => {};
  const stopped = new Promise<never[]>((resolve) => (onAbort = () => resolve([])));
  run.signal.addEventListener('abort', onAbort);
  const limit = limiter(run.concurrency, stopped);
  const dependsOn = new Map(batch.calls.map((call) => [call.id, call.dependsOn ?? []]));
  const ends = new Map<string, Promise<CallRecord>>();

  const see = async ({ record, claim, remark, quiet }: Job): Promise<CallRecord> => {
    const callId = record.id;
    if (claim) {
      const needs = dependsOn.get(callId)!.flatMap((id) => ends.get(id) ?? []);
      // A repeated approval may have claimed some of a plan's steps, so each waits for all before it, whoever runs them.
      const turn = batch.guard && ends.size ? Promise.all(ends.values()) : undefined;
      const job = { record, claim };
      const own = forCall(run, callId);
      const work = holding(own, record, () => runClaimed(own, batch, job, needs, { limit, stopped, turn }));
      run.track?.(Promise.allSettled([work]));
      record = await work;
    } else {
      if (isActive(record)) run.emit({ type: 'outcome', callId, status: record.status });
      record = await follow(run.ledger, record, run.signal);
    }
    if (quiet || isWaiting(record) || isActive(record)) return record;
    const outcome = outcomeOf(record);
    run.emit(remark ? { ...outcome, text: [remark, outcome.text].join(' ').trim() } : outcome);
    return record;
  };

  for (const job of jobs) ends.set(job.record.id, see(job));
  // Where the ledger fails for one call, the others still report before the exchange does.
  await Promise.allSettled(ends.values());
  run.signal.removeEventListener('abort', onAbort);
  return Promise.all(ends.values());
}
