// A call's write. Its rows in the inbox and its notice are part of the same statement, so no crash can part them.
import type { CallRecord } from '../assistant/calls/ledger.js';
import { keysOf, requireKey } from './keys.js';
import { noticeOf } from './notices.js';
import { written, type Query } from './sql-client.js';
import { packRecord } from './sql-packing.js';
import { escaped } from './sql-words.js';

const SAVED = `RETURNING position, hashtextextended(concat_ws(chr(10), user_id, conversation_id, call_id), 0) AS tie`;

const INSERT = `INSERT INTO tool_confirmation_calls
  (user_id, conversation_id, call_id, version, tool, status, deadline, record, created_at)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9::text::timestamptz) ON CONFLICT DO NOTHING ${SAVED}`;

const UPDATE = `UPDATE tool_confirmation_calls
  SET version = $4, tool = $5, status = $6, deadline = $7, record = $8, updated_at = now()
  WHERE user_id = $1 AND conversation_id = $2 AND call_id = $3 AND version = $4::integer - 1 ${SAVED}`;

/** `write` has `count` values, and five more follow them. */
function withApproval(write: string, count: number): string {
  const [roles, rank, step, notice, due] = [1, 2, 3, 4, 5].map((index) => `$${count + index}`);
  return `WITH saved AS (${write}),
    unlisted AS (
      DELETE FROM tool_confirmation_inbox WHERE call = (SELECT position FROM saved) AND role <> ALL(${roles}::text[])
    ),
    listed AS (
      INSERT INTO tool_confirmation_inbox AS known (call, role, awaits, rank, tie)
      SELECT position, role, $6 = 'awaiting', ${rank}::bigint, tie FROM saved, unnest(${roles}::text[]) AS role
      ON CONFLICT (call, role) DO UPDATE SET awaits = excluded.awaits, rank = excluded.rank
        WHERE known.rank <> excluded.rank
    ),
    noticed AS (
      INSERT INTO tool_confirmation_notices (call, step, notice, due)
      SELECT position, ${step}::integer, ${notice}::text, ${due}::bigint FROM saved WHERE ${notice}::text IS NOT NULL
      ON CONFLICT (call, step) DO NOTHING
    )
    SELECT FROM saved`;
}

const timeOf = (step?: { at: string }): number => Date.parse(step?.at ?? '') || Date.now();

/** The values that `withApproval` adds. A call that never awaited approval has none. */
function approvalValues(record: CallRecord): unknown[] | undefined {
  const { trail, status, approval } = record;
  const began = trail.findLastIndex((step) => step.status === 'awaiting');
  if (!approval || began < 0) return undefined;
  const rank = status === 'awaiting' ? timeOf(trail[began]) : -timeOf(trail[began + 1]);
  const notice = noticeOf(record);
  const roles = [...new Set(approval.by.map(escaped))];
  return [roles, rank, trail.length, notice ? JSON.stringify(notice) : null, Date.now()];
}

/** `hasInbox` says that the schema is of version 4 or later. */
export async function saveCall(query: Query, record: CallRecord, hasInbox: boolean): Promise<boolean> {
  const { id, version, name, status, deadline, trail } = record;
  const due = deadline === undefined ? null : Math.ceil(deadline);
  const values = [...keysOf(record), requireKey('id', id), version, escaped(name), status, due, packRecord(record)];
  if (version === 1) values.push(new Date(timeOf(trail[0])).toISOString());
  const write = version === 1 ? INSERT : UPDATE;
  const more = hasInbox && approvalValues(record);
  return written(more ? query(withApproval(write, values.length), [...values, ...more]) : query(write, values));
}
