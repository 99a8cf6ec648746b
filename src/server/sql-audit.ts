import type { CallRecord } from '../assistant/calls/ledger.js';
import { checkCallFilter, type CallFilter, type CheckedFilter } from './call-filter.js';
import type { Query } from './sql-client.js';
import { unpackRecord } from './sql-packing.js';
import { escaped } from './sql-words.js';

/** Adds a value to a query, and gives its placeholder. */
type Bind = (value: unknown) => string;

// Where that call has been erased meanwhile, the page starts at its time. That can repeat a call, but skips none.
function following({ user, conversationId, id, trail }: NonNullable<CallFilter['after']>, bind: Bind): string {
  const itsRow = `FROM tool_confirmation_calls
    WHERE user_id = ${bind(user)} AND conversation_id = ${bind(conversationId)} AND call_id = ${bind(id)}`;
  return `(created_at, position) > (
    coalesce((SELECT created_at ${itsRow}), ${bind(trail[0]!.at)}::text::timestamptz),
    coalesce((SELECT position ${itsRow}), 0))`;
}

// Without statistics, the planner takes a plain comparison for rare, and reads the whole table for each page.
const isAnyOf = (column: string, list: string): string => `CASE WHEN ${column} = ANY(${list}) THEN true END`;

function conditionsOf(filter: CheckedFilter, bind: Bind): string[] {
  const { user, conversationId, tools, statuses, since, until, after } = filter;
  return [
    user && `user_id = ${bind(user)}`,
    conversationId && `conversation_id = ${bind(conversationId)}`,
    tools && isAnyOf('tool', bind(tools.map(escaped))),
    statuses && isAnyOf('status', bind(statuses)),
    since && `created_at >= ${bind(since.toISOString())}::text::timestamptz`,
    until && `created_at < ${bind(until.toISOString())}::text::timestamptz`,
    after && following(after, bind),
  ].filter((condition) => condition !== undefined);
}

/** The calls that meet a filter, oldest first. */
export async function listCalls(query: Query, given: CallFilter): Promise<CallRecord[]> {
  const filter = checkCallFilter(given);
  const values: unknown[] = [];
  const bind: Bind = (value) => `$${values.push(value)}`;
  const sql = `SELECT record AS json FROM tool_confirmation_calls
    WHERE ${conditionsOf(filter, bind).join(' AND ') || 'true'}
    ORDER BY created_at, position LIMIT ${bind(filter.limit ?? null)}`;
  return (await query<{ json: string }>(sql, values)).map(({ json }) => unpackRecord(json));
}
