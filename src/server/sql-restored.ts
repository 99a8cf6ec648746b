// A call that is unfinished in a backup may have run since, and a grant may have been revoked. Left as they are, the one
// could run again, and the other could run calls unasked.
import { GRANTS_KEY } from '../assistant/calls/grants.js';
import type { CallRecord, Ledger } from '../assistant/calls/ledger.js';
import { updateCallIf } from '../assistant/calls/records.js';
import { listCalls } from './sql-audit.js';
import type { Query } from './sql-client.js';

const REVOKE_GRANTS = `UPDATE tool_confirmation_states SET version = version + 1, value = '[]' WHERE key = $1`;

/** Makes every unfinished call `unknown`. Gives false as soon as someone else is found to be writing. */
export async function giveUpUnfinished(
  query: Query,
  ledger: Ledger,
  onMarked?: (before: CallRecord) => void,
): Promise<boolean> {
  for (const record of await listCalls(query, { status: ['pending', 'awaiting', 'queued', 'running'] })) {
    // A call that was held back has words which say that it has not run.
    const patch = { status: 'unknown' as const, display: undefined };
    const { won } = await updateCallIf(ledger, record, ({ version }) => version === record.version, patch);
    if (!won) return false;
    onMarked?.(record);
  }
  return true;
}

export async function revokeAllGrants(query: Query): Promise<void> {
  await query(REVOKE_GRANTS, [GRANTS_KEY]);
}
