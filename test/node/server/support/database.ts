import { MIGRATIONS } from '../../../../src/server/sql-migrations.js';
import type { SqlClient } from '../../../../src/server.js';

/** Makes the schema of the first release. */
export async function createFirstSchema(client: SqlClient): Promise<void> {
  await client.query(`DO $$ BEGIN
    CREATE TABLE tool_confirmation_schema (version integer PRIMARY KEY);
    ${MIGRATIONS[0]}
    INSERT INTO tool_confirmation_schema VALUES (1);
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
