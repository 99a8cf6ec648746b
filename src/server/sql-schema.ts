/** What the ledger needs of a database client. A PGlite instance and a `pg` pool both fit. */
export interface SqlClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

/** Each entry takes the schema one version on. An entry that has been released never changes. */
const MIGRATIONS = [
  // Records are text: jsonb would refuse the character U+0000, and reorder an object's keys.
  `CREATE TABLE tool_confirmation_calls (
     user_id text NOT NULL,
     conversation_id text NOT NULL,
     call_id text NOT NULL,
     position bigint GENERATED ALWAYS AS IDENTITY,
     version integer NOT NULL,
     tool text NOT NULL,
     status text NOT NULL,
     deadline bigint,
     record text NOT NULL,
     created_at timestamptz NOT NULL DEFAULT now(),
     updated_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (user_id, conversation_id, call_id)
   );
   CREATE INDEX tool_confirmation_calls_deadline ON tool_confirmation_calls (deadline) WHERE deadline IS NOT NULL;
   CREATE TABLE tool_confirmation_messages (
     user_id text NOT NULL,
     conversation_id text NOT NULL,
     position integer NOT NULL,
     message text NOT NULL,
     created_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (user_id, conversation_id, position)
   );`,
];

// One statement is one transaction on one connection, even through a pool. The lock lets instances start together.
const MIGRATE = `DO $$ BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('tool_confirmation_schema'));
  CREATE TABLE IF NOT EXISTS tool_confirmation_schema (version integer PRIMARY KEY);
  ${MIGRATIONS.map(
    (steps, index) => `IF NOT EXISTS (SELECT FROM tool_confirmation_schema WHERE version = ${index + 1}) THEN
      ${steps}
      INSERT INTO tool_confirmation_schema VALUES (${index + 1});
    END IF;`,
  ).join('\n')}
END $$`;

async function versionOf(client: SqlClient): Promise<number> {
  const found = await client.query(`SELECT 1 WHERE to_regclass('tool_confirmation_schema') IS NOT NULL`);
  if (!found.rows.length) return 0;
  const { rows } = await client.query('SELECT max(version) AS version FROM tool_confirmation_schema');
  return Number((rows[0] as { version: unknown }).version);
}

/** Brings the schema up to date. One that already is needs no right to create tables. */
export async function migrate(client: SqlClient): Promise<void> {
  const version = await versionOf(client);
  if (version < MIGRATIONS.length) await client.query(MIGRATE);
  if (version > MIGRATIONS.length) {
    throw new Error(
      `The ledger's schema is version ${version}, and this release knows ${MIGRATIONS.length}. Upgrade tool-confirmation.`,
    );
  }
}
