// Reads a conversation's messages: all, or a part that costs the same however many there are.
import type { Ledger, Scope } from '../assistant/calls/ledger.js';
import type { Message } from '../model/messages.js';
import { keysOf } from './keys.js';
import type { Query } from './sql-client.js';
import { unpackMessages } from './sql-packing.js';
import { IN_SCOPE, IS_USER_MESSAGE, messageKey, STORED_MESSAGE_KEY } from './sql-words.js';

const LARGEST_INTEGER = 2 ** 31 - 1;

const ALL = `SELECT message AS json FROM tool_confirmation_messages WHERE ${IN_SCOPE} ORDER BY position`;

const SLICE = `SELECT position, message AS json FROM tool_confirmation_messages
  WHERE ${IN_SCOPE} AND position >= $3 AND position < $4 ORDER BY position DESC LIMIT $5`;

// `OFFSET 0` keeps the planner from reading the whole conversation by its primary key.
const POSITION = `SELECT min(position) AS position FROM (
    SELECT user_id, conversation_id, position FROM tool_confirmation_messages
    WHERE ${IS_USER_MESSAGE} AND ${STORED_MESSAGE_KEY} = ${messageKey('$1::text', '$2::text', '$3::text')} OFFSET 0
  ) AS found WHERE ${IN_SCOPE}`;

const RECORDS = `SELECT call_id AS id, record AS json FROM tool_confirmation_calls WHERE ${IN_SCOPE} AND call_id = ANY($3)`;

interface Row {
  position: number;
  json: string;
}

function unpack(query: Query, scope: Scope, rows: Row[]): Promise<Message[]> {
  return unpackMessages(
    rows.map(({ json }) => json),
    async (ids) => {
      const records = await query<Record<'id' | 'json', string>>(RECORDS, [...keysOf(scope), ids]);
      return new Map(records.map(({ id, json }) => [id, json]));
    },
  );
}

export async function listMessages(query: Query, scope: Scope): Promise<Message[]> {
  return unpack(query, scope, await query<Row>(ALL, keysOf(scope)));
}

/** What version 4 of the schema has an index for. */
export function messageParts(query: Query): Pick<Ledger, 'sliceMessages' | 'findUserMessage'> {
  return {
    async sliceMessages(scope, { from = 0, before = LARGEST_INTEGER, last = LARGEST_INTEGER }) {
      const values = [...keysOf(scope), from, before, Math.min(last, LARGEST_INTEGER)];
      const rows = (await query<Row>(SLICE, values)).reverse();
      return { start: rows[0]?.position ?? 0, messages: await unpack(query, scope, rows) };
    },
    async findUserMessage(scope, id) {
      const [found] = await query<{ position: number | null }>(POSITION, [...keysOf(scope), JSON.stringify(id)]);
      return found!.position ?? undefined;
    },
  };
}
