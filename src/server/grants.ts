// The route by which a person sees and revokes what runs without asking.
import * as z from 'zod/mini';
import { grantedTools, keepsGrants, revokeGrant } from '../assistant/calls/grants.js';
import { check, cleaned, matching, withoutNulls } from '../model/check.js';
import { jsonResponse, orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';
import { admit, markOwner } from './owner.js';
import type { Server, SignedInRequest } from './route-context.js';

const grantsSchema = cleaned(
  withoutNulls,
  z.object({
    threadId: matching<string>(isKey, KEY_RULE),
    owner: z.optional(z.string()),
    // A misspelt `revoke` must not pass for a revocation.
    grants: z.strictObject({ revoke: z.optional(z.string()) }),
  }),
);

/** Stops start-up where a tool has `remember`, and the ledger could not keep a grant. */
export function checkGrants({ assistant, ledger }: Pick<Server, 'assistant' | 'ledger'>): void {
  const [tool] = assistant.engine.rememberedTools?.() ?? [];
  if (!tool || keepsGrants(ledger)) return;
  throw new TypeError(`The tool "${tool.name}" has remember, which needs the ledger's findState() and saveState().`);
}

/** Revokes a grant if the request names one, and lists those that hold. It runs nothing. */
export async function serveGrants({ ledger, assistant }: Server, { body, user }: SignedInRequest): Promise<Response> {
  const { threadId, owner: claimed, grants: asked } = orBadRequest(() => check(grantsSchema, body, 'request'));
  const scope = { user, conversationId: threadId };
  const { owner } = await admit(ledger, scope, claimed ?? null);
  if (asked.revoke !== undefined) await revokeGrant(ledger, scope, asked.revoke);
  const tools = await grantedTools(ledger, scope, assistant.engine.rememberedTools?.() ?? []);
  return markOwner(jsonResponse({ grants: tools.map(({ name, title }) => ({ name, title })) }), owner);
}
