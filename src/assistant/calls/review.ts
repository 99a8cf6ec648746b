// How a call's wait for a second approver ends.
import { asOutcome } from '../../model/localized-text.js';
import { isAwaiting } from '../../model/request/status.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import { blockedNote, permissionFor, policyFor, refreshTool, toolNamed } from '../tools/checks.js';
import { parseInput } from '../tools/parse-input.js';
import type { Step } from './approval.js';
import { endWait, withdrawal } from './awaiting.js';
import { execute } from './execute.js';
import type { Job } from './job.js';
import type { Approver, CallRecord } from './ledger.js';
import { recordsOf } from './propose.js';
import { enforceDeadlines, TOOL_CHANGED } from './records.js';
import { outcomeOf } from './results.js';
import { callInfo, forCall, type Batch, type TurnContext } from './turn-context.js';

/** What an approver says of a call. */
export interface ApproverVerdict {
  approved: boolean;
  by: Approver;
  /** Why they decline. */
  reason?: string;
}

/** What ends a wait. The caller has checked that whoever says so may. */
export interface Review {
  callId: string;
  /** The `approval.since` of the record that was checked. Any other wait is left as it is. */
  since: string;
  verdict: ApproverVerdict | 'withdrawn';
}

/** Makes every check again, as the person who asked. It throws where a later try could go through. */
async function clear(run: TurnContext, batch: Batch, record: CallRecord, records: CallRecord[]): Promise<Step> {
  const { dependsOn = [] } = batch.calls.find(({ id }) => id === record.id)!;
  const needed = records.find((other) => dependsOn.includes(other.id) && isAwaiting(other));
  if (needed) throw new UserFacingError(localized('runApproveFirst', { name: needed.name }));
  await refreshTool(run, record.name);
  if (run.tools.get(record.name)?.hash !== record.toolHash) return { patch: TOOL_CHANGED };
  try {
    const tool = toolNamed(run.tools, record.name);
    const cleared = { tool, input: await parseInput(run, tool, record.args) };
    const info = callInfo(run, batch, record.id);
    await permissionFor(run, cleared, info);
    const gate = await policyFor(run, cleared, info, true);
    if (gate.blocked) throw new UserFacingError(blockedNote(gate.ui));
    return { patch: { status: 'queued', deadline: Date.now() + run.lease }, cleared };
  } catch (error) {
    return { patch: { status: 'declined', display: asOutcome(textOfError(error)) } };
  }
}

async function stepFor(
  run: TurnContext,
  batch: Batch,
  record: CallRecord,
  records: CallRecord[],
  verdict: Review['verdict'],
): Promise<Step> {
  if (verdict === 'withdrawn') return { patch: withdrawal(record) };
  const step: Step = verdict.approved ? await clear(run, batch, record, records) : { patch: { status: 'declined' } };
  const decision = { ...verdict, at: new Date().toISOString() };
  return { ...step, patch: { ...step.patch, approval: { ...record.approval!, decision } } };
}

/**
 * Ends a call's wait with one conditional write, and runs the call if that write approved it. Its first event comes
 * once the call no longer awaits. A refusal comes before any event, and leaves it awaiting.
 * Gives the call's record if this exchange ran it.
 */
export async function review(
  run: TurnContext,
  batch: Batch,
  { callId, since, verdict }: Review,
): Promise<CallRecord | undefined> {
  const { ledger } = run;
  const records = await enforceDeadlines(ledger, await recordsOf(run, batch));
  let job: Job = { record: records.find(({ id }) => id === callId)! };

  if (isAwaiting(job.record) && job.record.approval!.since === since) {
    const step = await stepFor(forCall(run, callId), batch, job.record, records, verdict).catch((error: unknown) => {
      throw new UserFacingError(textOfError(error), { refused: true });
    });
    const { record, won } = await endWait(ledger, job.record, step.patch);
    job = { record, claim: won ? step.cleared : undefined };
  }
  run.emit(outcomeOf(job.record));
  const ended = await execute(
    run,
    batch,
    records.map((record) => (record.id === callId ? job : { record, quiet: true })),
  );
  return job.claim && ended.find(({ id }) => id === callId);
}
