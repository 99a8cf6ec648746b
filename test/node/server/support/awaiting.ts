import { randomUUID } from 'node:crypto';
import { newRecord, updateCallIf } from '../../../../src/assistant/calls/records.js';
import type { CallRecord, Ledger } from '../../../../src/server.js';

/** A call that has awaited these roles since a time. */
export function awaitingCall(by: string[], since = Date.now(), more: Partial<CallRecord> = {}): CallRecord {
  const at = new Date(since).toISOString();
  const call = { id: randomUUID(), name: 'pay', args: { amount: 900, to: 'Secret Street' } };
  const record = newRecord({ user: 'ann', conversationId: randomUUID() }, call, { status: 'awaiting' });
  const approval = { by, since: at, asker: { roles: [] }, card: { id: call.id, name: 'pay' } };
  const trail = (['pending', 'awaiting'] as const).map((status) => ({ status, at }));
  return { ...record, trail, approval, deadline: Date.now() + 600_000, ...more };
}

export async function stored(ledger: Ledger, record: CallRecord): Promise<CallRecord> {
  await ledger.saveCall(record);
  return record;
}

export async function moved(ledger: Ledger, record: CallRecord, ...statuses: CallRecord['status'][]) {
  for (const status of statuses) ({ record } = await updateCallIf(ledger, record, () => true, { status }));
  return record;
}
