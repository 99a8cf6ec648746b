import type { CallRecord, Ledger, Standing } from '../assistant/calls/ledger.js';
import { checkErasure } from './erasure.js';
import { keysOf, requireKey } from './keys.js';
import { queriesOn, sqlStateOf, written, type Query, type SqlClient } from './sql-client.js';
import { history } from './sql-history.js';
import { packMessage, packRecord, unpackMessages, unpackRecord } from './sql-packing.js';
import { LATEST_VERSION, migrate } from './sql-schema.js';
import { states } from './sql-state.js';
import { CALL_RUNS, conversationKey, ownerKey } from './sql-words.js';

const CALLS = 'SELECT call_id AS id, record AS json FROM tool_confirmation_calls';
const IN_SCOPE = 'user_id = $1 AND conversation_id = $2';
const MESSAGES = `SELECT message AS json FROM tool_confirmation_messages WHERE ${IN_SCOPE} ORDER BY position`;

const INSERT_CALL = `INSERT INTO tool_confirmation_calls
  (user_id, conversation_id, call_id, version, tool, status, deadline, record)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING RETURNING 1`;

const UPDATE_CALL = `UPDATE tool_confirmation_calls
  SET version = $4, tool = $5, status = $6, deadline = $7, record = $8, updated_at = now()
  WHERE ${IN_SCOPE} AND call_id = $3 AND version = $4::integer - 1 RETURNING 1`;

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

type Row = Record<'id' | 'json', string>;

/** What every version of the schema serves. */
function callsAndMessages(query: Query): Ledger {
  const readCalls = async (clauses: string, values: unknown[]): Promise<CallRecord[]> =>
    (await query<Row>(`${CALLS} WHERE ${clauses}`, values)).map(({ json }) => unpackRecord(json));
  const findCall: Ledger['findCall'] = async (scope, id) =>
    (await readCalls(`${IN_SCOPE} AND call_id = $3`, [...keysOf(scope), requireKey('id', id)]))[0];

  return {
    async saveCall(record) {
      const { id, version, name, status, deadline } = record;
      // A model can make up any name, so it is escaped as in JSON.
      const tool = JSON.stringify(name).slice(1, -1);
      const due = deadline === undefined ? null : Math.ceil(deadline);
      const values = [...keysOf(record), requireKey('id', id), version, tool, status, due, packRecord(record)];
      return written(query(version === 1 ? INSERT_CALL : UPDATE_CALL, values));
    },
    findCall,
    async listCalls({ user, conversationId }) {
      return conversationId === undefined
        ? readCalls('user_id = $1 ORDER BY position', [requireKey('user', user)])
        : readCalls(`${IN_SCOPE} ORDER BY position`, keysOf({ user, conversationId }));
    },
    async listOverdue(time, limit) {
      return readCalls('deadline <= $1 ORDER BY deadline LIMIT $2', [Math.floor(time), limit]);
    },
    async saveMessage(scope, position, message) {
      const packed = await packMessage(message, (id) => findCall(scope, id));
      return written(query(INSERT_MESSAGE, [...keysOf(scope), position, packed]));
    },
    async listMessages(scope) {
      const stored = (await query<Row>(MESSAGES, keysOf(scope))).map(({ json }) => json);
      return unpackMessages(stored, async (ids) => {
        const rows = await query<Row>(`${CALLS} WHERE ${IN_SCOPE} AND call_id = ANY($3)`, [...keysOf(scope), ids]);
        return new Map(rows.map(({ id, json }) => [id, json]));
      });
    },
  };
}

function conversations(query: Query): Pick<Ledger, 'standingOf' | 'erase'> {
  return {
    async standingOf(scope) {
      return (await query<{ standing: Standing }>(STANDING, keysOf(scope)))[0]!.standing;
    },
    async erase(erasure) {
      const { user = null, conversationId = null, before } = checkErasure(erasure);
      const values = [user, conversationId, before?.toISOString() ?? null, Date.now()];
      try {
        await query('SELECT tool_confirmation_erase($1, $2, $3::text::timestamptz, $4)', values);
        return true;
      } catch (error) {
        if (sqlStateOf(error) === CALL_RUNS) return false;
        throw error;
      }
    },
  };
}

/**
 * A ledger in PostgreSQL, over a client that you own: a PGlite instance, or a `pg` pool.
 * It creates its tables where they are missing, and upgrades them.
 */
export async function sqlLedger(client: SqlClient): Promise<Ledger> {
  if (typeof client?.query !== 'function') throw new TypeError('sqlLedger() takes a PGlite instance or a pg pool.');
  const query = queriesOn(client);
  const version = await migrate(query);
  const ledger = { ...callsAndMessages(query), ...(version > 1 && conversations(query)) };
  if (version === LATEST_VERSION) return { ...ledger, ...history(query), ...states(query) };
  const warning = outdated(version > 1 ? 'history is' : 'history, erase() and row-level security are');
  console.warn(warning);
  return { erase: () => Promise.reject(new Error(warning)), ...ledger };
}
