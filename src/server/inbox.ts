// The routes by which an approver lists and decides other people's calls.
import * as z from 'zod/mini';
import type { CallRecord, InboxEntry, InboxFilter } from '../assistant/calls/ledger.js';
import { enforceDeadline } from '../assistant/calls/records.js';
import { check, cleaned, matching, withoutNulls } from '../model/check.js';
import type { InboxCall, InboxPage } from '../model/inbox.js';
import { stringify } from '../model/json/json.js';
import { isAwaiting } from '../model/request/status.js';
import { localized as modelNote } from '../model/strings.js';
import { decideApproval, mayApprove } from './approvers.js';
import { HttpProblem, jsonResponse, orBadRequest } from './http.js';
import { canBeShown, digestOf, inboxCallOf, keysOfInboxId, MAX_CALL_LENGTH } from './inbox-calls.js';
import type { Server, SignedInRequest } from './route-context.js';
import { localized } from './strings.js';

const PAGE = 20;
const RECENT = 10;
const LARGEST_BATCH = 500;
/** Where `canApprove` hides most decisions, no more than about this many are searched for the recent ones. */
const RECENT_DEPTH = 1000;
const MAX_REASON = 2000;

const decisionSchema = cleaned(
  withoutNulls,
  z.object({
    id: z.string(),
    digest: z.string(),
    approved: z.boolean(),
    reason: z.optional(
      matching<string>(
        (text) => typeof text === 'string' && text.length <= MAX_REASON,
        `text of up to ${MAX_REASON} characters`,
      ),
    ),
  }),
);

type Viewer = InboxPage['approver'];
type Listing = (filter: InboxFilter) => Promise<InboxEntry[]>;

const viewerOf = ({ user, userName, roles }: SignedInRequest): Viewer => ({ id: user, name: userName, roles });

/** A call that this person may not decide, and one that never was, both get this. */
const notFound = (): HttpProblem => new HttpProblem(404, localized('serverApprovalNotFound'));

/** The client counts down by the server's clock. */
function reply(body: InboxPage | InboxCall): Response {
  const response = jsonResponse(body);
  response.headers.set('date', new Date().toUTCString());
  return response;
}

/** The entries of a listing that someone may see, read in growing batches. */
async function* visibleTo(
  server: Server,
  viewer: Viewer,
  list: Listing,
  { after, depth = Infinity }: { after?: string; depth?: number },
): AsyncGenerator<InboxEntry> {
  for (let limit = PAGE + 1, read = 0; read < depth; read += limit, limit = Math.min(2 * limit, LARGEST_BATCH)) {
    const entries = await list({ roles: viewer.roles, limit, after });
    for (const { record: stored, cursor } of entries) {
      const record = await enforceDeadline(server.ledger, stored);
      if (await mayApprove(server, viewer, record)) yield { record, cursor };
    }
    if (entries.length < limit) return;
    after = entries.at(-1)!.cursor;
  }
}

/** Up to `size` calls. There is a cursor only if the viewer may see another, and it is that of a call which they see. */
async function pageOf(
  viewer: Viewer,
  entries: AsyncIterable<InboxEntry>,
  size: number,
  fits: (record: CallRecord) => boolean,
): Promise<{ calls: InboxCall[]; next?: string }> {
  const calls: InboxCall[] = [];
  let room = MAX_CALL_LENGTH;
  let last: string | undefined;
  for await (const { record, cursor } of entries) {
    if (!fits(record)) continue;
    if (calls.length === size) return { calls, next: last };
    const call = await inboxCallOf(viewer.id, record);
    if ((room -= stringify(call).length) < 0 && calls.length) return { calls, next: last };
    calls.push(call);
    last = cursor;
  }
  return { calls };
}

/** The calls that await this person, a page at a time, and with the first page the recent decisions. */
export async function serveApprovals(server: Server, request: SignedInRequest): Promise<Response> {
  const { ledger } = server;
  const approver = viewerOf(request);
  const { cursor } = request.query;
  // Start-up has made sure that no call can await approval on such a ledger.
  if (!ledger.listAwaiting || !ledger.listDecided || !approver.roles.length)
    return reply({ approver, waiting: [], decided: [] });

  const listAwaiting: Listing = (filter) =>
    ledger.listAwaiting!(filter).catch((error: unknown) => {
      const isBadCursor = error instanceof TypeError && cursor !== undefined && filter.after === cursor;
      throw isBadCursor ? new HttpProblem(400, modelNote('fieldInvalid', { field: 'query.cursor' })) : error;
    });
  const waiting = await pageOf(
    approver,
    visibleTo(server, approver, listAwaiting, { after: cursor }),
    PAGE,
    isAwaiting,
  );
  const recent = visibleTo(server, approver, (filter) => ledger.listDecided!(filter), { depth: RECENT_DEPTH });
  const decided = cursor === undefined ? (await pageOf(approver, recent, RECENT, () => true)).calls : [];
  return reply({ approver, waiting: waiting.calls, next: waiting.next, decided });
}

async function visibleRecord(server: Server, viewer: Viewer, inboxId: string): Promise<CallRecord> {
  const keys = keysOfInboxId(inboxId);
  const record = keys && (await server.ledger.findCall(keys, keys.id));
  if (!record || !(await mayApprove(server, viewer, record))) throw notFound();
  return enforceDeadline(server.ledger, record);
}

/** How one call stands. */
export async function serveApproval(server: Server, request: SignedInRequest): Promise<Response> {
  const record = await visibleRecord(server, viewerOf(request), request.query.id ?? '');
  return reply(await inboxCallOf(request.user, record));
}

/** Takes a decision, and says how the call then stands. One whose wait has ended is left as it is. */
export async function serveApprovalDecision(server: Server, request: SignedInRequest): Promise<Response> {
  const approver = viewerOf(request);
  const { id, digest, approved, reason } = orBadRequest(() => check(decisionSchema, request.body, 'request'));
  const shown = await visibleRecord(server, approver, id);
  if (!isAwaiting(shown)) return reply(await inboxCallOf(approver.id, shown));
  if (digest !== (await digestOf(approver.id, shown)) || (approved && !canBeShown(shown)))
    throw new HttpProblem(412, localized('serverApprovalMismatch'));

  const record = await decideApproval(server, approver, shown, { approved, reason });
  if (!record) throw notFound();
  return reply(await inboxCallOf(approver.id, record));
}
