import type { CallRecord, Ledger, Standing } from '../assistant/calls/ledger.js';
import type { CallFilter } from './call-filter.js';
import { keysOf, requireKey } from './keys.js';
import { listCalls } from './sql-audit.js';
import { saveCall } from './sql-calls.js';
import { queriesOn, written, type Query, type SqlClient } from './sql-client.js';
import { erase } from './sql-erasure.js';
import { history } from './sql-history.js';
import { inbox } from './sql-inbox.js';
import { listMessages, messageParts } from './sql-messages.js';
import { notices } from './sql-notices.js';
import { packMessage, unpackRecord } from './sql-packing.js';
import { giveUpUnfinished, revokeAllGrants } from './sql-restored.js';
import { LATEST_VERSION, migrate } from './sql-schema.js';
import { states } from './sql-state.js';
import { conversationKey, IN_SCOPE, ownerKey } from './sql-words.js';

const CALLS = 'SELECT record AS json FROM tool_confirmation_calls';

// A turn whose conversation was deleted by hand must not leave a message that follows nothing.
const INSERT_MESSAGE = `INSERT INTO tool_confirmation_messages (user_id, conversation_id, position, message)
  SELECT $1::text, $2::text, $3::integer, $4::text
  WHERE $3 = 0 OR EXISTS (SELECT FROM tool_confirmation_messages WHERE ${IN_SCOPE} AND position = $3 - 1)
  ON CONFLICT DO NOTHING RETURNING 1`;

const STANDING = `SELECT coalesce(
  (SELECT CASE WHEN erased THEN 'erased' ELSE 'own' END FROM tool_confirmation_conversations
    WHERE conversation_key = ${conversationKey('$2::text')} AND owner_key = ${ownerKey('$1::text', '$2')}),
  (SELECT 'foreign' FROM tool_confirmation_conversations WHERE conversation_key = ${conversationKey('$2')} LIMIT 1),
  'new') AS standing`;

const outdated = (whatIsOff: string): string =>
  `This role may not upgrade the ledger's schema, so ${whatIsOff} off. ` +
  'Run sqlLedger() once as the owner of the tool_confirmation_ tables, and start again.';

/** A ledger that also lists calls across users. */
export interface SqlLedger extends Ledger {
  /** The calls that meet a filter, oldest first. */
  listCalls(filter: CallFilter): Promise<CallRecord[]>;
  /**
   * Run it after restoring a backup, before any server starts. It makes every unfinished call `unknown`, tells `onMarked`
   * of each as it was, and revokes every grant. Gives false, and stops, if a server is writing to one of those calls.
   */
  markRestored(onMarked?: (before: CallRecord) => void): Promise<boolean>;
}

/** What every version of the schema serves. */
function callsAndMessages(query: Query, version: number): SqlLedger {
  const readCalls = async (clauses: string, values: unknown[]): Promise<CallRecord[]> =>
    (await query<{ json: string }>(`${CALLS} WHERE ${clauses}`, values)).map(({ json }) => unpackRecord(json));
  const findCall: Ledger['findCall'] = async (scope, id) =>
    (await readCalls(`${IN_SCOPE} AND call_id = $3`, [...keysOf(scope), requireKey('id', id)]))[0];

  const ledger: SqlLedger = {
    saveCall: (record) => saveCall(query, record, version === LATEST_VERSION),
    findCall,
    listCalls: (filter) => listCalls(query, filter),
    async listOverdue(time, limit) {
      return readCalls('deadline <= $1 ORDER BY deadline LIMIT $2', [Math.floor(time), limit]);
    },
    async saveMessage(scope, position, message) {
      const packed = await packMessage(message, (id) => findCall(scope, id));
      return written(query(INSERT_MESSAGE, [...keysOf(scope), position, packed]));
    },
    listMessages: (scope) => listMessages(query, scope),
    async markRestored(onMarked) {
      if (!(await giveUpUnfinished(query, ledger, onMarked))) return false;
      if (version === LATEST_VERSION) await revokeAllGrants(query);
      return true;
    },
  };
  return ledger;
}

function conversations(query: Query, version: number): Pick<Ledger, 'standingOf' | 'erase'> {
  return {
    async standingOf(scope) {
      return (await query<{ standing: Standing }>(STANDING, keysOf(scope)))[0]!.standing;
    },
    erase: (erasure) => erase(query, erasure, version === LATEST_VERSION),
  };
}

/**
 * A ledger in PostgreSQL, over a client that you own: a PGlite instance, or a `pg` pool.
 * It creates its tables where they are missing, and upgrades them.
 */
export async function sqlLedger(client: SqlClient): Promise<SqlLedger> {
  if (typeof client?.query !== 'function') throw new TypeError('sqlLedger() takes a PGlite instance or a pg pool.');
  const query = queriesOn(client);
  const version = await migrate(query);
  const ledger = { ...callsAndMessages(query, version), ...(version > 1 && conversations(query, version)) };
  if (version === LATEST_VERSION) {
    const whole = { ...ledger, ...history(query), ...states(query), ...inbox(query), ...notices(query) };
    // A host that spreads this ledger to wrap `listMessages` must not have its wrapper bypassed, so these are not copied.
    for (const [name, value] of Object.entries(messageParts(query)))
      Object.defineProperty(whole, name, { value, configurable: true, writable: true });
    return whole;
  }
  const warning = outdated(
    `history, second approvers${version > 1 ? '' : ', erase(), row-level security'} and remembered answers are`,
  );
  console.warn(warning);
  return { erase: () => Promise.reject(new Error(warning)), ...ledger };
}
