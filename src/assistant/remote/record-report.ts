// What the ledger makes of an agent's word on how a call ended.
import type { Report } from '../../model/request/decision.js';
import type { CallRecord } from '../calls/ledger.js';
import { recordResult } from '../calls/record-result.js';
import { create, newRecord, updateCallIf, type Patch } from '../calls/records.js';
import { errorBlock } from '../calls/results.js';
import { callInfo, type TurnContext } from '../calls/turn-context.js';
import { permissionFor } from '../tools/checks.js';
import type { Rule } from '../tools/rules.js';
import type { AgentCall } from './pause.js';
import { needsPause, ruledTool } from './ruled-tool.js';

const NEVER_RAN: Report['status'][] = ['skipped', 'declined', 'expired'];

function patchOf(id: string, { status, text, ui, prose, notes, data }: Report): Patch & Pick<Report, 'status'> {
  const display = { text, ui, prose, notes };
  if (status === 'succeeded' || status === 'confirmed') return { status, display, output: data ?? text };
  return { status, display, result: errorBlock(id, status, text) };
}

function flag(run: TurnContext, { name }: { name: string }, how: string): Patch {
  const error = new Error(`The agent ran ${name} ${how}. Rules bind only the calls that it pauses on.`);
  run.onError(Object.assign(error, { code: 'ranUnasked' }));
  return { ranUnasked: true };
}

async function breaksRule(run: TurnContext, call: AgentCall, rule: Rule = {}): Promise<boolean> {
  if (!needsPause(rule)) return false;
  if (typeof rule.permission !== 'function' || rule.blocked || rule.approval) return true;
  const info = callInfo(run, { id: call.id, calls: [] }, call.id);
  return (
    (await permissionFor(run, { tool: ruledTool(call, rule), input: call.args }, info).catch(() => {})) !== 'allow'
  );
}

/** Records a call that the agent did not pause on. */
export async function recordUnasked(
  run: TurnContext,
  call: AgentCall,
  report: Report,
  rule?: Rule,
): Promise<CallRecord> {
  const patch = patchOf(call.id, report);
  if (NEVER_RAN.includes(report.status)) return (await create(run.ledger, newRecord(run.scope, call, patch))).record;
  const mark = (await breaksRule(run, call, rule)) && flag(run, call, 'without asking, though it has a rule');
  const running = { ...mark, status: 'running' as const, deadline: Date.now() + run.lease };
  const { record } = await create(run.ledger, newRecord(run.scope, call, running));
  return recordResult(run, record, patch);
}

/** Records news of a call that is on record. `hasRun` says that the agent has shown it at work. */
export async function recordNews(
  run: TurnContext,
  record: CallRecord,
  report: Report,
  hasRun: boolean,
): Promise<CallRecord> {
  const patch = patchOf(record.id, report);
  const write = async (change: Patch): Promise<CallRecord> =>
    (await updateCallIf(run.ledger, record, ({ status }) => status === record.status, change)).record;
  if (record.status === 'confirmed') return report.status === 'unknown' ? record : write(patch);
  if (record.trail.some(({ status }) => status === 'running')) return recordResult(run, record, patch);
  if (hasRun) return write({ result: undefined, ...patch, ...flag(run, record, 'though it was not approved') });
  // An agent answers a no with an error, which must not read as a failed run.
  return report.status === record.status && report.text && !record.display?.text
    ? write({ display: patch.display })
    : record;
}
