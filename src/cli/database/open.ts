import { sqlLedger } from '../../server.js';
import { isPostgres } from '../config/schema.js';
import { StartError } from '../start-error.js';
import type { Connection, Purpose } from './connection.js';

export interface Database extends Connection {
  ledger: Awaited<ReturnType<typeof sqlLedger>>;
}

/** Opens the ledger at a config's `database`: a postgres:// address, or the absolute path of a folder. */
export async function openDatabase(database: string, purpose: Purpose = 'serve'): Promise<Database> {
  const connection = isPostgres(database)
    ? await (await import('./postgres.js')).connect(database)
    : await (await import('./pglite.js')).openFolder(database, purpose);
  try {
    return { ...connection, ledger: await sqlLedger(connection.client) };
  } catch (error) {
    await connection.close();
    throw new StartError(`The database cannot hold the ledger: ${(error as Error).message}`, { cause: error });
  }
}
