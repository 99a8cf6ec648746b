import { MIGRATIONS } from '../../../../src/server/sql-migrations.js';
import type { SqlClient } from '../../../../src/server.js';

/** Makes an earlier version of the schema. The first release has version 1. */
export async function createSchema(client: SqlClient, version: number): Promise<void> {
  await client.query(`DO $$ DECLARE in_use boolean := false; BEGIN
    CREATE TABLE tool_confirmation_schema (version integer PRIMARY KEY);
    ${MIGRATIONS.slice(0, version).join('\n')}
    INSERT INTO tool_confirmation_schema SELECT generate_series(1, ${version});
  END $$`);
}

/** Every record and message that is stored for a user, as one text. */
export async function storedFor(client: SqlClient, user: string): Promise<string> {
  const { rows } = await client.query(
    `SELECT record AS json FROM tool_confirmation_calls WHERE user_id = $1
     UNION ALL SELECT message FROM tool_confirmation_messages WHERE user_id = $1`,
    [user],
  );
  return rows.map((row) => (row as { json: string }).json).join('');
}
