import type { CallRecord, Notice } from '../assistant/calls/ledger.js';
import { isLastWord } from '../model/request/status.js';

/** What the webhook hears of a call's latest status, if anything. It holds no arguments, results or reasons. */
export function noticeOf(record: CallRecord): Notice | undefined {
  const { user, conversationId, id: callId, name: tool, status, trail, deadline, approval } = record;
  const awaits = status === 'awaiting';
  if (!approval || !(awaits || isLastWord(record))) return undefined;
  const more = awaits
    ? deadline !== undefined && { expiresAt: new Date(deadline).toISOString() }
    : approval.decision && { decidedBy: approval.decision.by.id };
  return {
    type: awaits ? 'call.awaiting' : 'call.ended',
    timestamp: trail.at(-1)!.at,
    data: { user, conversationId, callId, tool, status, roles: approval.by, ...more },
  };
}
