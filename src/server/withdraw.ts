import * as z from 'zod/mini';
import { check, matching } from '../model/check.js';
import { endAwaiting } from './approvers.js';
import { orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';
import { admit } from './owner.js';
import type { Server, SignedInRequest } from './route-context.js';
import { serveStatus } from './status.js';

const key = matching<string>(isKey, KEY_RULE);
const withdrawSchema = z.object({ threadId: key, withdraw: key, owner: z.optional(z.nullable(z.string())) });

/** Takes back the person's own call that awaits approval, and tells how it stands: an approver may have come first. */
export async function serveWithdraw(server: Server, request: SignedInRequest): Promise<Response> {
  const { threadId, withdraw, owner = null } = orBadRequest(() => check(withdrawSchema, request.body, 'request'));
  const scope = { user: request.user, conversationId: threadId };
  await admit(server.ledger, scope, owner);
  const record = await server.ledger.findCall(scope, withdraw);
  if (record) await endAwaiting(server, record, 'withdrawn');
  return serveStatus(server, { ...request, body: { threadId, owner, statusOf: [withdraw] } });
}
