// What the model and the person are told of a call that needs a second approver.
import { displayName } from '../../model/inbox.js';
import { stringify } from '../../model/json/json.js';
import type { Report } from '../../model/request/decision.js';
import { isActive, isAwaiting } from '../../model/request/status.js';
import type { CallRecord } from './ledger.js';

/** The name of whoever approved a call, if anyone has. */
export const approverOf = ({ approval }: CallRecord): string | undefined =>
  approval?.decision?.approved ? displayName(approval.decision.by) : undefined;

/** What the model hears in place of a result, where the wait for approval is why there is none. */
export function approvalEnding(record: CallRecord): string | undefined {
  if (!record.approval) return undefined;
  const { by, decision, withdrawn } = record.approval;
  const stay = 'Do not try it again unless asked to.';
  if (isAwaiting(record)) {
    return `The person confirmed this call, but it has not run. It waits for approval by: ${by.join(' or ')}. Tell the person so, and do not call it again.`;
  }
  if (isActive(record)) return 'The call is under way, and its outcome is not known yet. Do not call it again.';
  if (withdrawn) return `The person withdrew this call while it waited for approval. It did not run. ${stay}`;
  if (record.status === 'expired') return 'Nobody approved this call in time. It did not run.';
  if (!decision || decision.approved) return undefined;
  const reason = decision.reason ? ` Their reason: ${stringify(decision.reason)}` : '';
  return `The approver, ${stringify(displayName(decision.by))}, declined this call. It did not run. ${stay}${reason}`;
}

/** Whom a call waits for, or who decided it. */
export function approvalReport(record: CallRecord): Pick<Report, 'approval'> {
  if (!record.approval) return {};
  const { by, decision, withdrawn } = record.approval;
  const { approved = false, reason } = decision ?? {};
  return {
    approval: {
      by,
      at: record.trail.at(-1)!.at,
      ...(isAwaiting(record) && record.deadline && { expiresAt: new Date(record.deadline).toISOString() }),
      ...(decision && { decision: { approved, name: displayName(decision.by), ...(reason && { reason }) } }),
      ...(withdrawn && { withdrawn }),
    },
  };
}
