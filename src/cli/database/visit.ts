import { readConfigPart } from '../config/read.js';
import { StartError } from '../start-error.js';
import { openDatabase, type Database } from './open.js';

/** Works on the ledger of a config file, whether or not it is being served. It needs nothing else of that file. */
export async function visitLedger(file: string, work: (ledger: Database['ledger']) => Promise<void>): Promise<void> {
  const database = await openDatabase(readConfigPart(file, 'database'), 'visit');
  try {
    await work(database.ledger);
  } catch (cause) {
    throw new StartError((cause as Error).message, { cause });
  } finally {
    await database.close();
  }
}
