import type { Ledger } from '../assistant/calls/ledger.js';
import { stringify } from '../model/json/json.js';
import { parseJson } from '../model/json/parse-json.js';
import { keysOf, requireKey } from './keys.js';
import { written, type Query } from './sql-client.js';

const THE_KEY = 'user_id = $1 AND conversation_id = $2 AND key = $3';

const FIND = `SELECT version, value FROM tool_confirmation_states WHERE ${THE_KEY}`;

const INSERT = `INSERT INTO tool_confirmation_states (user_id, conversation_id, key, version, value)
  VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING 1`;

const UPDATE = `UPDATE tool_confirmation_states SET version = $4, value = $5, updated_at = now()
  WHERE ${THE_KEY} AND version = $4::integer - 1 RETURNING 1`;

/** What a conversation keeps beside its calls and messages. */
export function states(query: Query): Pick<Ledger, 'findState' | 'saveState'> {
  return {
    async findState(scope, key) {
      const [row] = await query<{ version: number; value: string }>(FIND, [...keysOf(scope), requireKey('key', key)]);
      return row && { version: row.version, value: parseJson(row.value) };
    },
    async saveState(scope, key, { version, value }) {
      const values = [...keysOf(scope), requireKey('key', key), version, stringify(value)];
      return written(query(version === 1 ? INSERT : UPDATE, values));
    },
  };
}
