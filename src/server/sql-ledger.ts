import type { CallRecord, Ledger, Scope } from '../assistant/ledger.js';
import type { Message } from '../assistant/provider.js';
import { stringify } from '../model/json.js';
import { parseJson } from '../model/parse-json.js';
import { requireKey } from './keys.js';
import { migrate, type SqlClient } from './sql-schema.js';

const CALLS = 'SELECT record AS json FROM tool_confirmation_calls';
const IN_SCOPE = 'user_id = $1 AND conversation_id = $2';

const INSERT_CALL = `INSERT INTO tool_confirmation_calls
  (user_id, conversation_id, call_id, version, tool, status, deadline, record)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING RETURNING 1`;

const UPDATE_CALL = `UPDATE tool_confirmation_calls
  SET version = $4, tool = $5, status = $6, deadline = $7, record = $8, updated_at = now()
  WHERE ${IN_SCOPE} AND call_id = $3 AND version = $4::integer - 1 RETURNING 1`;

const INSERT_MESSAGE = `INSERT INTO tool_confirmation_messages (user_id, conversation_id, position, message)
  VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING 1`;

const keysOf = ({ user, conversationId }: Scope): string[] => [
  requireKey('user', user),
  requireKey('conversationId', conversationId),
];

/**
 * A ledger in PostgreSQL, over a client that you own: a PGlite instance, or a `pg` pool.
 * It creates its tables where they are missing.
 */
export async function sqlLedger(client: SqlClient): Promise<Ledger> {
  if (typeof client?.query !== 'function') throw new TypeError('sqlLedger() takes a PGlite instance or a pg pool.');
  await migrate(client);

  const write = async (sql: string, values: unknown[]): Promise<boolean> =>
    (await client.query(sql, values)).rows.length > 0;
  const read = async <T>(sql: string, values: unknown[]): Promise<T[]> =>
    (await client.query(sql, values)).rows.map((row) => parseJson((row as { json: string }).json) as T);

  return {
    async saveCall(record) {
      const { id, version, name, status, deadline } = record;
      // A model can make up any name, so it is escaped as in JSON.
      const tool = JSON.stringify(name).slice(1, -1);
      const due = deadline === undefined ? null : Math.ceil(deadline);
      const values = [...keysOf(record), requireKey('id', id), version, tool, status, due, stringify(record)];
      return write(version === 1 ? INSERT_CALL : UPDATE_CALL, values);
    },
    async findCall(scope, id) {
      const values = [...keysOf(scope), requireKey('id', id)];
      return (await read<CallRecord>(`${CALLS} WHERE ${IN_SCOPE} AND call_id = $3`, values))[0];
    },
    async listCalls({ user, conversationId }) {
      return conversationId === undefined
        ? read(`${CALLS} WHERE user_id = $1 ORDER BY position`, [requireKey('user', user)])
        : read(`${CALLS} WHERE ${IN_SCOPE} ORDER BY position`, keysOf({ user, conversationId }));
    },
    async listOverdue(time, limit) {
      return read(`${CALLS} WHERE deadline <= $1 ORDER BY deadline LIMIT $2`, [Math.floor(time), limit]);
    },
    async saveMessage(scope, position, message) {
      return write(INSERT_MESSAGE, [...keysOf(scope), position, stringify(message)]);
    },
    async listMessages(scope) {
      const sql = `SELECT message AS json FROM tool_confirmation_messages WHERE ${IN_SCOPE} ORDER BY position`;
      return read<Message>(sql, keysOf(scope));
    },
  };
}
