import type { CallRecord, Ledger, Scope, Settlement } from '../assistant/calls/ledger.js';
import { enforceDeadline, updateCallIf } from '../assistant/calls/records.js';
import { settled } from '../assistant/calls/settlement.js';
import { requireKey } from './keys.js';

const MAX_NOTE = 2000;

function checkFinding({ status, by, note }: Omit<Settlement, 'at'>): Omit<Settlement, 'at'> {
  if (status !== 'succeeded' && status !== 'failed') throw new TypeError('status must be "succeeded" or "failed".');
  if (note !== undefined && (typeof note !== 'string' || note.length > MAX_NOTE)) {
    throw new TypeError(`note must be text of up to ${MAX_NOTE} characters.`);
  }
  return { status, by: requireKey('by', typeof by === 'string' ? by.trim() : by), ...(note && { note }) };
}

/**
 * Records what an operator found out about a call that is `unknown`, and gives its record. It runs nothing.
 * Any other call throws. If the handler's own result still comes, it replaces the status.
 */
export async function settle(
  ledger: Ledger,
  call: Scope & { id: string },
  finding: Omit<Settlement, 'at'>,
): Promise<CallRecord> {
  const settlement = { ...checkFinding(finding), at: new Date().toISOString() };
  const found = await ledger.findCall(call, call.id);
  if (!found) throw new Error(`That user's conversation has no call "${call.id}".`);
  const isUnknown = ({ status }: CallRecord): boolean => status === 'unknown';
  const current = await enforceDeadline(ledger, found);
  const { record, won } = await updateCallIf(ledger, current, isUnknown, settled(call.id, settlement));
  if (won) return record;
  const earlier = record.settlement ? ` ${record.settlement.by} settled it at ${record.settlement.at}.` : '';
  throw new Error(`Only an unknown call can be settled, and the status of this one is "${record.status}".${earlier}`);
}
