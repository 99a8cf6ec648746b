import { asOutcome, notesOf } from '../../model/localized-text.js';
import type { ProposedCall } from '../../model/messages.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import { policyFor, permissionFor, refreshTool, toolNamed, type Cleared } from '../tools/checks.js';
import { parseInput } from '../tools/parse-input.js';
import { strayMask } from '../tools/typed-secrets.js';
import { approvalFor } from './awaiting.js';
import { execute } from './execute.js';
import type { Job } from './job.js';
import { grantTermsOf } from './grants.js';
import type { CallRecord } from './ledger.js';
import { create, NEVER_STARTED, newRecord } from './records.js';
import { display, errorBlock } from './results.js';
import { callInfo, expiry, forCall, type Batch, type TurnContext } from './turn-context.js';

type CheckedCall = Parameters<typeof newRecord>[2] & { claim?: Cleared };

async function checkCall(run: TurnContext, batch: Batch, call: ProposedCall, mustAsk: boolean): Promise<CheckedCall> {
  // A follow-up gets its record as it is made. One that a crash left without would start afresh, under a new id.
  if (run.signal.aborted || call.followsUp) return NEVER_STARTED;
  let claim: Cleared;
  try {
    if (call.fault) throw new UserFacingError(call.faultNote ?? call.fault);
    // The page cannot stand in for one of the assistant's own tools.
    if (!run.tools.has(call.name) && run.pageTools?.some(({ name }) => name === call.name)) {
      // The page runs an open call at once, whatever becomes of the others.
      if (call.dependsOn?.length) throw new UserFacingError(localized('runPageDependency'));
      return { status: 'pending', inPage: true };
    }
    await refreshTool(run, call.name);
    const tool = toolNamed(run.tools, call.name);
    claim = { tool, input: await parseInput(run, tool, call.args) };
  } catch (error) {
    return { status: 'failed', display: asOutcome(textOfError(error)) };
  }

  const { tool, input } = claim;
  const info = callInfo(run, batch, call.id);
  let permission: 'allow' | 'ask';
  try {
    permission = await permissionFor(run, claim, info);
    if (await approvalFor(run, batch, claim, info)) mustAsk = true;
  } catch (error) {
    const note = textOfError(error);
    const { message } = note;
    const shown = display(run, () => tool.render?.declined?.(message, input), message);
    return {
      status: 'declined',
      display: { ...shown, ...notesOf(note) },
      result: errorBlock(call.id, 'declined', message),
    };
  }
  mustAsk ||= !!strayMask(call.args);
  const { asks, blocked, ui } = await policyFor(run, claim, info, mustAsk || permission === 'ask');
  // A grant answers only the tool's own wish to ask: not a plan's, an approval rule's or a block.
  const grant = asks && !blocked && !mustAsk ? await grantTermsOf(run, tool) : {};
  const checked: CheckedCall =
    asks && !grant.grantedBy
      ? { status: blocked ? 'blocked' : 'pending', round: 1, ...(tool.asksFirst && { question: tool.asksFirst }), ui }
      : { status: 'queued', claim };
  return { ...checked, ...grant, ...(tool.hash && { toolHash: tool.hash }) };
}

/** Checks and records each call of a batch, and runs those that need no confirmation. One on record is only reported. */
export async function propose(run: TurnContext, batch: Batch): Promise<CallRecord[]> {
  const checkedCalls = new Map<string, CheckedCall>();
  const waiting = new Set<string>();
  for (const call of batch.calls) {
    const mustAsk = Boolean(batch.guard ?? call.dependsOn?.some((id) => waiting.has(id)));
    const checked = await checkCall(forCall(run, call.id), batch, call, mustAsk);
    checkedCalls.set(call.id, checked);
    if (checked.round) waiting.add(call.id);
  }

  const expiresAt = expiry(run, batch);
  const jobs = batch.calls.map(async (call): Promise<Job> => {
    const { claim, ...patch } = checkedCalls.get(call.id)!;
    const deadline = claim ? Date.now() + run.lease : patch.round && expiresAt;
    const { record, won } = await create(run.ledger, newRecord(run.scope, call, { ...patch, deadline }));
    return { record, claim: won ? claim : undefined, unasked: won };
  });
  return execute(run, batch, await Promise.all(jobs));
}

async function recordOf(run: TurnContext, call: ProposedCall): Promise<CallRecord> {
  const record = await run.ledger.findCall(run.scope, call.id);
  return record ?? (await create(run.ledger, newRecord(run.scope, call, NEVER_STARTED))).record;
}

/** A batch's records as they stand. A call that a crash kept out of the ledger is entered as never started. */
export function recordsOf(run: TurnContext, batch: Batch): Promise<CallRecord[]> {
  return Promise.all(batch.calls.map((call) => recordOf(run, call)));
}

/** Enters the calls of a reply that Stop cut short. The client has seen them, and will ask how they ended. */
export async function recordStopped(run: TurnContext, calls: readonly ProposedCall[]): Promise<void> {
  await Promise.all(calls.map((call) => recordOf(run, call))).catch(run.onError);
}
