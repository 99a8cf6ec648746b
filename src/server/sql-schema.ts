import { sqlStateOf, type Query } from './sql-client.js';
import { MIGRATIONS } from './sql-migrations.js';

export const LATEST_VERSION = MIGRATIONS.length;

/** A missing privilege, and a database that is read only. */
const MAY_NOT_ALTER: unknown[] = ['42501', '25006'];

// One statement is one transaction on one connection, even through a pool. The lock lets instances start together.
// New tables go beside the old ones, which need not be first on the search path.
const MIGRATE = `DO $$ DECLARE in_use boolean; BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('tool_confirmation_schema'));
  PERFORM set_config('search_path', relnamespace::regnamespace::text, true)
    FROM pg_class WHERE oid = to_regclass('tool_confirmation_schema');
  in_use := FOUND;
  CREATE TABLE IF NOT EXISTS tool_confirmation_schema (version integer PRIMARY KEY);
  ${MIGRATIONS.map(
    (steps, index) => `IF NOT EXISTS (SELECT FROM tool_confirmation_schema WHERE version = ${index + 1}) THEN
      ${steps}
      INSERT INTO tool_confirmation_schema VALUES (${index + 1});
    END IF;`,
  ).join('\n')}
END $$`;

const VERSION = `SELECT max(version) AS version, row_security_active('tool_confirmation_schema') AS guarded,
  current_user AS role FROM tool_confirmation_schema`;

async function versionOf(query: Query): Promise<number> {
  if (!(await query(`SELECT 1 WHERE to_regclass('tool_confirmation_schema') IS NOT NULL`)).length) return 0;
  const { version, guarded, role } = (await query<{ version: unknown; guarded: boolean; role: string }>(VERSION))[0]!;
  // To such a role the ledger would look empty.
  if (guarded && version === null) {
    throw new Error(
      `Row-level security closes the ledger to the role "${role}". Connect as the owner of the tool_confirmation_ ` +
        'tables, or give the role a policy on each of them: see "Roles" in docs/ledger.md.',
    );
  }
  return Number(version);
}

/** Brings the schema up to date, and gives its version. A role that may not alter a ledger gets it as it is. */
export async function migrate(query: Query): Promise<number> {
  const version = await versionOf(query);
  if (version > LATEST_VERSION) {
    throw new Error(
      `The ledger's schema is version ${version}, and this release knows ${LATEST_VERSION}. Upgrade tool-confirmation.`,
    );
  }
  if (version === LATEST_VERSION) return version;
  try {
    await query(MIGRATE);
    return LATEST_VERSION;
  } catch (error) {
    // Under repeatable read, an instance that waited for the lock does not see what the one before it did.
    if ((await versionOf(query)) > version) return migrate(query);
    if (version && MAY_NOT_ALTER.includes(sqlStateOf(error))) return version;
    throw error;
  }
}
