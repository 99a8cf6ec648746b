import type { Erasure } from '../assistant/calls/ledger.js';
import { checkErasure } from './erasure.js';
import { sqlStateOf, type Query } from './sql-client.js';
import { CALL_RUNS } from './sql-words.js';

const CUTOFF = '$3::text::timestamptz';

const ERASE = `SELECT tool_confirmation_erase($1, $2, ${CUTOFF}, $4)`;

const lacksLaterWrite = (table: string, column: string): string => `NOT EXISTS (SELECT FROM tool_confirmation_${table}
  WHERE user_id = call.user_id AND conversation_id = call.conversation_id AND ${column} >= ${CUTOFF})`;

// The function takes a queued call with a deadline to come for one that runs, though one that is held back with an agent's
// pause may wait for days. Ending it first would count as a write. So it loses its deadline, in the same statement.
const ERASE_WITH_HELD = `WITH released AS (
    UPDATE tool_confirmation_calls AS call SET deadline = NULL
    WHERE deadline > $4 AND status = 'queued' AND record LIKE '%"code":"runHeldBack"%'
      AND ($1::text IS NULL OR user_id = $1) AND ($2::text IS NULL OR conversation_id = $2)
      AND ${lacksLaterWrite('calls', 'updated_at')} AND ${lacksLaterWrite('messages', 'created_at')}
      AND ${lacksLaterWrite('states', 'updated_at')}
    RETURNING 1
  ) ${ERASE} FROM (SELECT count(*) FROM released) AS first`;

/** `hasStates` says that the schema is of version 4 or later, without which no pause is held. */
export async function erase(query: Query, erasure: Erasure, hasStates: boolean): Promise<boolean> {
  const { user = null, conversationId = null, before } = checkErasure(erasure);
  const values = [user, conversationId, before?.toISOString() ?? null, Date.now()];
  try {
    await query(before && hasStates ? ERASE_WITH_HELD : ERASE, values);
    return true;
  } catch (error) {
    if (sqlStateOf(error) === CALL_RUNS) return false;
    throw error;
  }
}
