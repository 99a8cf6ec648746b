import type { CancelCause } from '../../model/request/decision.js';
import type { Job } from '../calls/job.js';
import { withLease } from '../calls/records.js';
import { outcomeOf } from '../calls/results.js';
import { forCall } from '../calls/turn-context.js';
import { exchange, type ExchangeEnding } from './exchange.js';
import type { Link } from './link.js';
import type { Pause } from './pause.js';
import { startApproved, verdictOn } from './verdict.js';

/**
 * Gives an agent its one answer to a pause whose calls are all decided. The ledger says so before anything is sent,
 * so an answer that is lost, or whose process is killed, is never sent again.
 */
export async function answer(link: Link, pause: Pause, decided: Job[], cause?: CancelCause): Promise<ExchangeEnding> {
  const { run, state, transport, rules } = link;
  state.set({ answered: pause.id });
  await state.store();
  const jobs = await startApproved(run, pause, decided);
  const verdict = verdictOn(run, pause, jobs, { rules, cause });
  const running = jobs.map(({ record }) => record).filter(({ status }) => status === 'running');
  for (const { record } of jobs) run.secrets.drop(record);
  for (const record of running) run.emit(outcomeOf(record));

  const asked = pause.calls.map((call, index) => ({ call, record: jobs[index]!.record }));
  // Hanging up would not stop the agent's tools, and would lose their results. Nor may a slow reader hold those up.
  const pacing = link.pacing && { checkSize: (size: number) => link.pacing!.checkSize(size), room: async () => {} };
  const exchanged = exchange(running.length ? { ...link, pacing } : link, {
    start: (turn) => transport.decide(verdict, turn),
    followed: [...asked, ...pause.heldBack.map((call) => ({ call: { ...call } }))],
    signal: running.length ? undefined : run.signal,
  });
  if (running.length) run.track?.(exchanged.catch(() => {}));
  const leases = running.map((record) => withLease(forCall(run, record.id), record, () => exchanged));
  const [ending] = await Promise.all([exchanged, ...leases]);
  // The agent still waits, and is told no before the next message.
  if (ending.failure?.kind === 'refused') state.set({ answered: undefined });
  return ending;
}
