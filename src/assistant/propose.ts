import { noteOf, Problem } from '../model/problem.js';
import { gateFor, permissionFor, toolNamed } from './checks.js';
import { execute, type Job } from './execute.js';
import type { Cleared } from './invoke.js';
import type { CallRecord } from './ledger.js';
import { parseInput } from './parse-input.js';
import type { ProposedCall } from './provider.js';
import { create, newRecord } from './records.js';
import { display, errorBlock } from './results.js';
import { callInfo, expiry, type Batch, type Run } from './run.js';
import { note } from './words.js';

type Admission = Parameters<typeof newRecord>[2] & { claim?: Cleared };

async function admit(run: Run, batch: Batch, call: ProposedCall, mustAsk: boolean): Promise<Admission> {
  let claim: Cleared;
  try {
    if (call.fault) throw new Problem(call.fault);
    // The page cannot stand in for one of the assistant's own tools.
    if (!run.tools.has(call.name) && run.pageTools?.some(({ name }) => name === call.name)) {
      // The page runs an open call at once, whatever becomes of the others.
      if (call.dependsOn?.length) throw new Problem(note('runPageDependency'));
      return { status: 'pending', inPage: true };
    }
    const tool = toolNamed(run, call.name);
    claim = { tool, input: await parseInput(tool, call.args) };
  } catch (error) {
    return { status: 'failed', display: { text: noteOf(error).message } };
  }

  const { tool, input } = claim;
  const info = callInfo(run, batch, call.id);
  const permission = await permissionFor(run, tool, input, info);
  if (permission === 'deny') {
    const { message } = note('runDenied');
    const shown = display(run, () => tool.render?.declined?.(message, input), message);
    return { status: 'declined', display: shown, result: errorBlock(call.id, 'declined', message) };
  }
  const { asks, blocked, ui } = await gateFor(tool, input, info, mustAsk || permission === 'ask');
  return asks ? { status: blocked ? 'blocked' : 'pending', round: 1, ui } : { status: 'queued', claim };
}

/** Checks and records each call of a batch, and runs those that need no confirmation. One on record is only reported. */
export async function propose(run: Run, batch: Batch): Promise<CallRecord[]> {
  const admissions = new Map<string, Admission>();
  const waiting = new Set<string>();
  for (const call of batch.calls) {
    const mustAsk = Boolean(batch.guard ?? call.dependsOn?.some((id) => waiting.has(id)));
    const admission = await admit(run, batch, call, mustAsk);
    admissions.set(call.id, admission);
    if (admission.round) waiting.add(call.id);
  }

  const expiresAt = expiry(run);
  const jobs = batch.calls.map(async (call): Promise<Job> => {
    const { claim, ...patch } = admissions.get(call.id)!;
    const deadline = claim ? Date.now() + run.lease : patch.round && expiresAt;
    const { record, won } = await create(run.ledger, newRecord(run.scope, call, { ...patch, deadline }));
    return { record, claim: won ? claim : undefined };
  });
  return execute(run, batch, await Promise.all(jobs));
}

/** A batch's records as they stand. A call that a crash kept out of the ledger is entered as never started. */
export function recordsOf(run: Run, batch: Batch): Promise<CallRecord[]> {
  const missing = { status: 'stopped', display: { text: note('runNeverStarted').message } } as const;
  const find = async (call: ProposedCall): Promise<CallRecord> =>
    (await run.ledger.findCall(run.scope, call.id)) ??
    (await create(run.ledger, newRecord(run.scope, call, missing))).record;
  return Promise.all(batch.calls.map(find));
}
