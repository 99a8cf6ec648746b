import * as z from 'zod/mini';
import { localized } from '../assistant/remote/strings.js';
import { filled } from '../model/answer/answer-check.js';
import { check, matching } from '../model/check.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { HttpProblem, jsonResponse, orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';
import type { Server, SignedInRequest } from './route-context.js';

const explainSchema = z.object({ question: filled, context: z.optional(z.unknown()) });
const cancelSchema = z.object({ threadId: matching<string>(isKey, KEY_RULE) });

/** Any other fault lies with the provider's or a collector's part of the answer. */
const CLIENT_FAULTS: Record<string, number> = { explainNoSelection: 422, explainMismatch: 409, tooDeep: 400 };

export async function serveExplain(
  { assistant, turns }: Server,
  { body, user, signal }: SignedInRequest,
): Promise<Response> {
  turns.refuseIfClosed();
  if (!assistant.explain) throw new HttpProblem(501, localized('runAgentNoExplain'));
  const { question, context } = orBadRequest(() => check(explainSchema, body, 'request'));
  try {
    return jsonResponse(await assistant.explain({ question, context, user, signal }));
  } catch (error) {
    if (error === signal.reason) return new Response(null, { status: 499 });
    throw error instanceof UserFacingError
      ? new HttpProblem(CLIENT_FAULTS[error.note.code ?? ''] ?? 502, error.note)
      : error;
  }
}

export async function serveCancel(
  { assistant, ledger }: Server,
  { body, user, roles, signal }: SignedInRequest,
): Promise<Response> {
  const { threadId } = orBadRequest(() => check(cancelSchema, body, 'request'));
  await assistant.cancelSession({ conversationId: threadId, user, roles, ledger, signal });
  return new Response(null, { status: 204 });
}

export function serveProviders({ assistant }: Server): Promise<Response> {
  return Promise.resolve(jsonResponse({ providers: assistant.providers }));
}
