import type { CallRecord } from '../../../../src/server.js';
import { digestOf } from '../../../../src/server/inbox-calls.js';
import { answer, type Wire } from './wire.js';

/** The header `x-user` signs in. Whoever's id starts with "manager" has that role. */
export function identify({ headers }: Request) {
  const id = headers.get('x-user') ?? '';
  return { id, name: id.replace(/^./, (first) => first.toUpperCase()), roles: [id.replace(/[-\d].*/, '')] };
}

/** More than 500 needs a manager. */
export const over500 = ({ amount }: { amount: number }) => (amount > 500 ? { by: 'manager' } : undefined);

/** What the inbox of `approver` posts to `approval`. */
export async function verdictOn(record: CallRecord, approver: string, approved = true, reason?: string): Promise<Wire> {
  const id = [record.user, record.conversationId, record.id].map(encodeURIComponent).join('/');
  return { id, digest: await digestOf(approver, record), approved, reason };
}

/** The person's decision, from a client that knows `awaiting`. */
export const confirm = (...given: Parameters<typeof answer>): Wire => ({
  ...answer(...given),
  forwardedProps: { statuses: ['awaiting'] },
});
