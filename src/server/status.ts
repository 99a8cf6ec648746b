import * as z from 'zod/mini';
import type { CallRecord } from '../assistant/calls/ledger.js';
import { enforceDeadline } from '../assistant/calls/records.js';
import { outcomeOf } from '../assistant/calls/results.js';
import { messagesSince } from '../assistant/loop/recent-messages.js';
import { check, cleaned, matching, withoutNulls } from '../model/check.js';
import { callsAfter } from '../model/messages.js';
import { MAX_CALLS } from '../model/request/limits.js';
import { jsonResponse, orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';
import { admit, markOwner } from './owner.js';
import type { Server, SignedInRequest } from './route-context.js';
import { shownOf } from './shorten.js';

const MAX_IDS = 4 * MAX_CALLS;

const isIdList = (ids: unknown): boolean =>
  Array.isArray(ids) && ids.length <= MAX_IDS && ids.every((id) => typeof id === 'string');

const statusSchema = cleaned(
  withoutNulls,
  z.object({
    threadId: matching<string>(isKey, KEY_RULE),
    owner: z.optional(z.string()),
    statusOf: matching<string[]>(isIdList, `a list of up to ${MAX_IDS} call ids`),
    messageId: z.optional(z.string()),
  }),
);

/** Tells how calls stand. It runs nothing, and asks no model. */
export async function serveStatus({ ledger, assistant }: Server, { body, user }: SignedInRequest): Promise<Response> {
  const { threadId, owner: claimed, statusOf, messageId } = orBadRequest(() => check(statusSchema, body, 'request'));
  const scope = { user, conversationId: threadId };
  const { owner } = await admit(ledger, scope, claimed ?? null);

  const followed = messageId === undefined ? [] : callsAfter(await messagesSince(ledger, scope, messageId), messageId);
  const records: CallRecord[] = [];
  for (const id of new Set([...followed.map((call) => call.id), ...statusOf.filter(isKey)])) {
    const record = await ledger.findCall(scope, id);
    if (record) records.push(await enforceDeadline(ledger, record));
  }
  const calls = records.map((record) => {
    const { id, name, args } = record;
    const heading = followed.some((call) => call.id === id) && assistant.engine.headingOf?.(name);
    return { id, name, args, ...heading, ...shownOf(outcomeOf(record), records.length) };
  });
  return markOwner(jsonResponse({ calls }), owner);
}
