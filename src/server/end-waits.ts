// Before a conversation is deleted or erased: which of its calls are at work, and how the others end.
import { endWait, withdrawal } from '../assistant/calls/awaiting.js';
import type { CallRecord, Ledger } from '../assistant/calls/ledger.js';
import { enforceDeadlines, stopIfQueued, updateCallIf } from '../assistant/calls/records.js';
import { isActive, isAwaiting, isHeldBack, isWaiting } from '../model/request/status.js';

type Owner = { user: string; conversationId?: string };

async function callsOf(ledger: Ledger, owner: Owner): Promise<CallRecord[]> {
  return enforceDeadlines(ledger, await ledger.listCalls(owner));
}

const isHeld = ({ status, display }: CallRecord): boolean => isHeldBack({ status, ...display });

/** Whether a call runs or is about to. One that is held back with an agent's pause may wait for days, and is neither. */
export async function hasCallsAtWork(ledger: Ledger, owner: Owner): Promise<boolean> {
  return (await callsOf(ledger, owner)).some((record) => isActive(record) && !isHeld(record));
}

/** Ends every call that waits for the person, for an approver or for the rest of its pause. */
export async function endWaits(ledger: Ledger, owner: Owner): Promise<void> {
  for (const record of await callsOf(ledger, owner)) {
    if (isHeld(record)) await stopIfQueued(ledger, record);
    // A page may have run its own tool without saying so.
    const { record: current } = await updateCallIf(ledger, record, isWaiting, {
      status: record.inPage ? 'unknown' : 'declined',
    });
    if (isAwaiting(current)) await endWait(ledger, current, withdrawal(current));
  }
}
