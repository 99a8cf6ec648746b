// The routes by which a person lists, opens and deletes their conversations.
import * as z from 'zod/mini';
import type { PastEvent } from '../assistant/calls/events.js';
import type { ConversationFilter, Ledger } from '../assistant/calls/ledger.js';
import { check, matching } from '../model/check.js';
import { interruptsOf } from './ag-ui-events.js';
import { endWaits, hasCallsAtWork } from './end-waits.js';
import { eventStream } from './event-stream.js';
import { HttpProblem, jsonResponse, orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';
import { markOwner, ownerOf } from './owner.js';
import type { Server, SignedInRequest } from './route-context.js';
import { filesOf, piecesOf, shownFile, shownOf } from './shorten.js';
import { localized } from './strings.js';

const DEFAULT_PAGE = 20;
const LARGEST_PAGE = 100;

/** A cursor is the time and the id of the last conversation of a page. */
const CURSOR = /^(\d{1,15}):(.+)$/su;

const isLimit = (text: unknown): boolean => /^[1-9]\d*$/.test(String(text)) && Number(text) <= LARGEST_PAGE;
const isCursor = (text: unknown): boolean => isKey(CURSOR.exec(String(text))?.[2]);

const listSchema = z.object({
  limit: z.optional(matching<string>(isLimit, `a whole number from 1 to ${LARGEST_PAGE}`)),
  cursor: z.optional(matching<string>(isCursor, 'the "next" of an earlier page')),
  waiting: z.optional(z.enum(['true', 'false'])),
});
const threadSchema = z.object({ threadId: matching<string>(isKey, KEY_RULE) });

/** Someone else's conversation, a deleted one and one that never was all get this. */
const notFound = (): HttpProblem => new HttpProblem(404, localized('serverNotFound'));
const lacks = (method: keyof Ledger): HttpProblem => new HttpProblem(501, localized('serverLedgerLacks', { method }));

function positionOf(cursor = ''): ConversationFilter['before'] {
  const [, time, id] = CURSOR.exec(cursor) ?? [];
  return id === undefined ? undefined : { updatedAt: Number(time), id };
}

export async function serveConversations({ ledger }: Server, { query, user }: SignedInRequest): Promise<Response> {
  if (!ledger.listConversations) throw lacks('listConversations');
  const { limit = DEFAULT_PAGE, cursor, waiting } = orBadRequest(() => check(listSchema, query, 'query'));
  const size = Number(limit);
  // One more tells whether another page follows.
  const filter = { user, limit: size + 1, before: positionOf(cursor), waiting: waiting === 'true' };
  const found = await ledger.listConversations(filter);
  const last = found.length > size ? found[size - 1] : undefined;
  const page = { conversations: found.slice(0, size), next: last && `${last.updatedAt}:${last.id}` };
  return markOwner(jsonResponse(page), await ownerOf({ user, conversationId: '' }));
}

function framesOf(event: PastEvent): object[] {
  switch (event.type) {
    case 'text-end': {
      const { id, text = '' } = event;
      return [...piecesOf(text).map((delta) => ({ type: 'text', id, delta })), { type: 'text-end', id }];
    }
    case 'outcome':
      return [
        { type: 'outcome', callId: event.callId, at: event.at, ...shownOf(event) },
        ...filesOf(event).map((file) => ({ type: 'file', ...file })),
      ];
    case 'file':
      return [{ type: 'file', ...shownFile(event) }];
    case 'request':
      return [event.waits ? { type: 'interrupt', at: event.at, interrupts: interruptsOf(event.request) } : event];
    default:
      return [event];
  }
}

export async function serveConversation(server: Server, { query, user }: SignedInRequest): Promise<Response> {
  const { threadId, since } = query;
  if (!isKey(threadId)) throw notFound();
  const scope = { user, conversationId: threadId };
  const events = await server.assistant.engine.recount(server.ledger, scope, since);
  if (!events.length) throw notFound();
  const frames = [...events.map(framesOf), [{ type: 'end' }]];
  return markOwner(eventStream(frames), await ownerOf(scope));
}

/** Deletes a conversation's messages for good. Its calls stay on record, and those that waited for anyone are declined. */
export async function serveDelete({ ledger }: Server, { body, user }: SignedInRequest): Promise<Response> {
  if (!ledger.deleteConversation) throw lacks('deleteConversation');
  const { threadId } = orBadRequest(() => check(threadSchema, body, 'request'));
  const scope = { user, conversationId: threadId };
  // The person would never learn how it ended.
  if (await hasCallsAtWork(ledger, scope)) throw new HttpProblem(409, localized('serverCallRuns'));
  if (!(await ledger.deleteConversation(scope))) throw notFound();
  await endWaits(ledger, scope);
  return new Response(null, { status: 204 });
}
