import type { CallRecord } from '../../server.js';
import { readConfigPart } from '../config/read.js';
import { openDatabase } from '../database/open.js';

const PAGE_SIZE = 100;
/** Every unfinished call has a deadline, so at this time all of them are overdue. */
const END_OF_TIME = Number.MAX_SAFE_INTEGER;

function asUnknown(record: CallRecord): CallRecord {
  const trail = [...record.trail, { status: 'unknown' as const, at: new Date().toISOString() }];
  return { ...record, version: record.version + 1, status: 'unknown', deadline: undefined, trail };
}

/** A call that is unfinished in a backup may have run since. Left as it is, it could be confirmed and run again. */
export async function run(file: string): Promise<void> {
  const database = await openDatabase(readConfigPart(file, 'database'));
  const { ledger } = database;
  let count = 0;
  try {
    let records: CallRecord[];
    do {
      records = await ledger.listOverdue(END_OF_TIME, PAGE_SIZE);
      for (const record of records) {
        if (!(await ledger.saveCall(asUnknown(record)))) continue;
        const { user, conversationId, id: callId, name: tool, status: was } = record;
        console.log(JSON.stringify({ user, conversationId, callId, tool, was }));
        count++;
      }
    } while (records.length);
  } finally {
    await database.close();
  }
  console.error(`Unfinished calls that are now unknown: ${count}. Check whether they ran after the backup was made.`);
}
