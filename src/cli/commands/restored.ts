import { readConfigPart } from '../config/read.js';
import { openDatabase } from '../database/open.js';
import { StartError } from '../start-error.js';

export async function run(file: string): Promise<void> {
  const database = await openDatabase(readConfigPart(file, 'database'));
  try {
    let count = 0;
    const isDone = await database.ledger.markRestored(({ user, conversationId, id, name, status }) => {
      count++;
      console.log(JSON.stringify({ user, conversationId, callId: id, tool: name, was: status }));
    });
    if (!isDone) throw new StartError('A server is using this database: stop it, and run this again.');
    console.error(`Unfinished calls that are now unknown: ${count}. Check whether they ran after the backup.`);
  } finally {
    await database.close();
  }
}
