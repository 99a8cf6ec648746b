import { stringify } from '../../core.js';
import type { CallRecord } from '../../server.js';

/** The fields of an entry, in the order of a table's columns. */
export const FIELDS = [
  ...['proposedAt', 'user', 'userName', 'conversationId', 'id', 'tool', 'status', 'statusAt'],
  ...['proposed', 'args', 'edited', 'confirmedAt', 'grantedBy', 'ranUnasked', 'wentOn', 'follows', 'reason'],
  ...['approverRoles', 'decision', 'decidedBy', 'decidedByName', 'decidedAt', 'decisionReason'],
  ...['settledAs', 'settledBy', 'settledAt', 'settledNote', 'output', 'trail'],
] as const;

/** One call of the audit record. What does not apply to it is undefined. */
export type AuditEntry = Record<(typeof FIELDS)[number], unknown>;

function editedIn({ proposed, args }: CallRecord): string[] {
  const textOf = (values: CallRecord['args'], name: string): unknown =>
    Object.hasOwn(values, name) && stringify(values[name]);
  return Object.keys({ ...proposed, ...args }).filter((name) => textOf(proposed, name) !== textOf(args, name));
}

/** When the person last said yes. A call that needed no card has no such time. */
function confirmedAt({ trail }: CallRecord): string | undefined {
  return trail.findLast(
    ({ status }, index) =>
      ['queued', 'awaiting'].includes(status) && ['pending', 'blocked'].includes(trail[index - 1]?.status ?? ''),
  )?.at;
}

function decisionOn({ approval }: CallRecord): string | undefined {
  if (approval?.withdrawn) return 'withdrawn';
  return approval?.decision && (approval.decision.approved ? 'approved' : 'declined');
}

export function entryOf(record: CallRecord): AuditEntry {
  const { user, conversationId, id, name, status, proposed, args, trail, approval, settlement } = record;
  const decision = approval?.decision;
  return {
    proposedAt: trail[0]?.at,
    user,
    userName: approval?.asker.name,
    conversationId,
    id,
    tool: name,
    status,
    statusAt: trail.at(-1)?.at,
    proposed,
    args,
    edited: editedIn(record),
    confirmedAt: confirmedAt(record),
    grantedBy: record.grantedBy,
    ranUnasked: record.ranUnasked,
    wentOn: record.wentOn,
    follows: record.follows,
    reason: record.reason,
    approverRoles: approval?.by,
    decision: decisionOn(record),
    decidedBy: decision?.by.id,
    decidedByName: decision?.by.name,
    decidedAt: decision?.at,
    decisionReason: decision?.reason,
    settledAs: settlement?.status,
    settledBy: settlement?.by,
    settledAt: settlement?.at,
    settledNote: settlement?.note,
    output: record.output,
    trail,
  };
}
