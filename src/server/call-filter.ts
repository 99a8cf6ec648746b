import * as z from 'zod/mini';
import type { CallRecord } from '../assistant/calls/ledger.js';
import { STATUSES, type CallStatus } from '../model/request/decision.js';
import { requireKey } from './keys.js';
import { requireTime, type Time } from './time.js';

/** Which calls to list. They meet all that is given. */
export interface CallFilter {
  /** Leave the key out for every user's calls. With the value `undefined` it throws. */
  user?: string;
  /** It needs `user`. */
  conversationId?: string;
  /** A tool's name, or several. */
  tool?: string | readonly string[];
  status?: CallStatus | readonly CallStatus[];
  /** They were proposed at or after this time. */
  since?: Time;
  /** They were proposed before this time. */
  until?: Time;
  /** The most calls to give. */
  limit?: number;
  /** The last call of the page before. */
  after?: Pick<CallRecord, 'user' | 'conversationId' | 'id' | 'trail'>;
}

export interface CheckedFilter extends Pick<CallFilter, 'user' | 'conversationId' | 'limit' | 'after'> {
  tools?: string[];
  statuses?: string[];
  since?: Date;
  until?: Date;
}

const KEYS = ['user', 'conversationId', 'tool', 'status', 'since', 'until', 'limit', 'after'];

function optional<T>(name: string, schema: z.ZodMiniType<T>, rule: string, value: unknown): T | undefined {
  const { success, data } = z.optional(schema).safeParse(value);
  if (!success) throw new TypeError(`${name} must be ${rule}.`);
  return data;
}

const listed = (value: unknown): unknown => (typeof value === 'string' ? [value] : value);

const callSchema = z.object({
  user: z.string(),
  conversationId: z.string(),
  id: z.string(),
  trail: z.array(z.object({ status: z.enum(STATUSES), at: z.iso.datetime() })).check(z.minLength(1)),
});

/** A slip must not list everybody's calls: a `user` that is undefined throws, and so does a misspelt one. */
export function checkCallFilter(filter: CallFilter): CheckedFilter {
  if (!filter || typeof filter !== 'object') throw new TypeError('listCalls() takes a filter. For all calls it is {}.');
  const { conversationId, tool, status, since, until, limit, after } = filter;
  const isOfUser = 'user' in filter || 'conversationId' in filter;
  const stray = !isOfUser && Object.keys(filter).find((key) => !KEYS.includes(key));
  if (stray) throw new TypeError(`listCalls() has no filter "${stray}". It has ${KEYS.join(', ')}.`);
  const scope = {
    ...(isOfUser && { user: requireKey('user', filter.user) }),
    ...(conversationId !== undefined && { conversationId: requireKey('conversationId', conversationId) }),
  };
  // A record can stand for its conversation, and its own status is then no filter.
  if (isOfUser && 'trail' in filter) return scope;
  return {
    ...scope,
    tools: optional('tool', z.array(z.string()), 'a name or a list of names', listed(tool)),
    statuses: optional('status', z.array(z.enum(STATUSES)), `one or more of ${STATUSES.join(', ')}`, listed(status)),
    since: since === undefined ? undefined : requireTime('since', since),
    until: until === undefined ? undefined : requireTime('until', until),
    limit: optional('limit', z.int().check(z.positive()), 'a whole number, at least 1', limit),
    after: optional('after', callSchema, 'a call that listCalls() gave', after),
  };
}
