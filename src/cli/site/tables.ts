import type { SqlClient } from '../../server.js';
import { StartError } from '../start-error.js';

const NO_PRIVILEGE = '42501';

/** Makes a table beside the ledger's. As with those, only its owner can use it, and processes may start together. */
export async function ensureTable(database: SqlClient, name: string, columns: string): Promise<void> {
  const create = `DO $$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('${name}'));
    IF to_regclass('${name}') IS NULL THEN
      CREATE TABLE IF NOT EXISTS ${name} (${columns});
      ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY;
    END IF;
  END $$`;
  await database.query(create).catch((error: unknown) => {
    if ((error as { code?: unknown }).code !== NO_PRIVILEGE) throw error;
    throw new StartError(`The database's role may not create the table ${name}: connect as the database's owner.`);
  });
}
