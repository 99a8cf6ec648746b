// What the migrations and the queries must spell alike.

/** The SQLSTATE of a write to an erased conversation. */
export const ERASED = 'TC410';
/** The SQLSTATE of an erasure that met a running call. */
export const CALL_RUNS = 'TC409';

const hash = (text: string): string => `sha256(convert_to(${text}, 'UTF8'))`;

/** SQL for the keys of a conversation's row. They are hashes, so that the row of an erased one names nobody. */
export const conversationKey = (id: string): string => hash(id);
export const ownerKey = (user: string, id: string): string => hash(`${user} || chr(10) || ${id}`);

export const rowKeysOf = (row: string): string =>
  `${conversationKey(`${row}.conversation_id`)}, ${ownerKey(`${row}.user_id`, `${row}.conversation_id`)}`;

/** SQL for a call that has yet to be decided. A query must use these very words, or it cannot use the index. */
export const WAITING = `status IN ('pending', 'blocked')`;

/** A tool's name or a role as a column holds it. Either can be any text, so it is escaped as in JSON. */
export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

export const IN_SCOPE = 'user_id = $1 AND conversation_id = $2';

export const IS_USER_MESSAGE = `message LIKE '{"role":"user"%'`;

/** SQL for the hash by which a user's message is found. Its `id` is a JSON string, with the quotes. */
export const messageKey = (user: string, conversation: string, id: string): string =>
  `hashtextextended(${user} || chr(10) || ${conversation} || chr(10) || ${id}, 0)`;

/** The id is cut out of the text, since PostgreSQL's own JSON refuses some characters that a message may hold. */
export const STORED_MESSAGE_KEY = messageKey(
  'user_id',
  'conversation_id',
  String.raw`substring(message FROM ',"id":("(?:[^"\\]|\\.)*")')`,
);
