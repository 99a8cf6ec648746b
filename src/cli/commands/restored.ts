import type { CallRecord } from '../../server.js';
import { readConfigPart } from '../config/read.js';
import { openDatabase } from '../database/open.js';
import { StartError } from '../start-error.js';

const UNFINISHED = `SELECT user_id AS "user", conversation_id AS "conversationId", call_id AS "callId", tool, status AS was
  FROM tool_confirmation_calls WHERE status IN ('pending', 'awaiting', 'queued', 'running') ORDER BY position`;

const REVOKE_GRANTS = `UPDATE tool_confirmation_states SET version = version + 1, value = '[]' WHERE key = 'grants'`;

function asUnknown(record: CallRecord): CallRecord {
  const trail = [...record.trail, { status: 'unknown' as const, at: new Date().toISOString() }];
  return { ...record, version: record.version + 1, status: 'unknown', deadline: undefined, trail };
}

/**
 * A call that is unfinished in a backup may have run since, and a grant may have been revoked. Left as they are, the one
 * could run again, and the other could run calls unasked.
 */
export async function run(file: string): Promise<void> {
  const database = await openDatabase(readConfigPart(file, 'database'));
  const { ledger, client } = database;
  try {
    const rows = (await client.query(UNFINISHED)).rows as Record<
      'user' | 'conversationId' | 'callId' | 'was',
      string
    >[];
    for (const row of rows) {
      const record = await ledger.findCall(row, row.callId);
      if (record?.status !== row.was || !(await ledger.saveCall(asUnknown(record)))) {
        throw new StartError('A server is using this database: stop it, and run this again.');
      }
      console.log(JSON.stringify(row));
    }
    await client.query(REVOKE_GRANTS);
    console.error(`Unfinished calls that are now unknown: ${rows.length}. Check whether they ran after the backup.`);
  } finally {
    await database.close();
  }
}
