import type { Ledger, Notice } from '../assistant/calls/ledger.js';
import type { Query } from './sql-client.js';

// A call's notices go out in order, so that nobody hears of a wait after its end.
const CLAIM = `WITH chosen AS MATERIALIZED (
    SELECT id FROM tool_confirmation_notices AS next WHERE due <= $1 AND NOT EXISTS (
      SELECT FROM tool_confirmation_notices WHERE call = next.call AND step < next.step AND due IS NOT NULL OFFSET 0
    ) ORDER BY due LIMIT $3 FOR UPDATE SKIP LOCKED
  )
  UPDATE tool_confirmation_notices SET due = $2, attempts = attempts + 1 WHERE id = ANY(ARRAY(SELECT id FROM chosen))
  RETURNING id, attempts, notice`;

const RESCHEDULE = 'UPDATE tool_confirmation_notices SET due = $2 WHERE id = $1 AND due IS NOT NULL';

/** What the webhook has yet to deliver. */
export function notices(query: Query): Pick<Ledger, 'claimNotices' | 'rescheduleNotice'> {
  return {
    async claimNotices({ time, until, limit }) {
      const rows = await query<{ id: string; attempts: number; notice: string }>(CLAIM, [time, until, limit]);
      return rows.map(({ notice, ...claim }) => ({ ...claim, notice: JSON.parse(notice) as Notice }));
    },
    async rescheduleNotice(id, time) {
      await query(RESCHEDULE, [id, time]);
    },
  };
}
