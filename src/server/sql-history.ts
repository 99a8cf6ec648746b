import type { ConversationRecord, Ledger } from '../assistant/calls/ledger.js';
import { keysOf, requireKey } from './keys.js';
import type { Query } from './sql-client.js';
import { rowKeysOf, WAITING } from './sql-words.js';

// A call that the page runs has no deadline, and waits for that page and not for the person.
const WAITING_CALLS = `tool_confirmation_calls AS call WHERE call.user_id = $1 AND ${WAITING}
  AND (deadline > $2 OR deadline IS NULL AND record NOT LIKE '%"inPage":true%')`;

const page = (narrowed: string): string => `SELECT conversation_id AS id, title, written_at AS time,
    EXISTS (SELECT FROM ${WAITING_CALLS} AND call.conversation_id = listed.conversation_id OFFSET 0) AS waiting
  FROM tool_confirmation_conversations AS listed
  WHERE user_id = $1 AND (written_at, conversation_id) < ($3, $4) ${narrowed}
  ORDER BY written_at DESC, conversation_id DESC LIMIT $5`;

/** Each reads one page of an index. `OFFSET 0` keeps the planner from reading all of the user's waiting calls first. */
export const LIST_ALL = page('');
export const LIST_WAITING = page(
  `AND (conversation_key, owner_key) IN (SELECT ${rowKeysOf('call')} FROM ${WAITING_CALLS})`,
);

const NEWEST = { updatedAt: Number.MAX_SAFE_INTEGER, id: '' };

/** A title is stored as the start of a JSON string, which may end in half an escape. */
const WHOLE_CHARACTERS = /^(?:[^\\]|\\u[\da-f]{4}|\\[^u])*/i;

interface Row {
  id: string;
  title: string | null;
  /** A client may give a bigint as text. */
  time: number | string;
  waiting: boolean;
}

function recordOf({ id, title, time, waiting }: Row): ConversationRecord {
  const text = title && (JSON.parse(`"${WHOLE_CHARACTERS.exec(title)![0]}"`) as string);
  return { id, ...(text && { title: text }), updatedAt: Number(time), waiting };
}

/** What version 3 of the schema adds to a ledger. */
export function history(query: Query): Pick<Ledger, 'listConversations' | 'deleteConversation'> {
  return {
    async listConversations({ user, limit, before = NEWEST, waiting }) {
      const values = [requireKey('user', user), Date.now(), before.updatedAt, before.id, limit];
      return (await query<Row>(waiting ? LIST_WAITING : LIST_ALL, values)).map(recordOf);
    },
    async deleteConversation(scope) {
      return (await query<{ found: boolean }>('SELECT tool_confirmation_delete($1, $2) AS found', keysOf(scope)))[0]!
        .found;
    },
  };
}
