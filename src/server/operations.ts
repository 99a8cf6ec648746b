import * as z from 'zod/mini';
import type { Assistant } from '../assistant/create-assistant.js';
import type { Ledger } from '../assistant/calls/ledger.js';
import { filled } from '../model/answer/answer-check.js';
import { check, matching } from '../model/check.js';
import type { Json } from '../model/json/json.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { HttpProblem, jsonResponse, orBadRequest } from './http.js';
import { isKey, KEY_RULE } from './keys.js';

/** A signed-in user's request to one of the routes beside the AG-UI run. */
export interface Posted {
  body: Json;
  user: string;
  signal: AbortSignal;
}

const explainSchema = z.object({ question: filled, context: z.optional(z.unknown()) });
const cancelSchema = z.object({ threadId: matching<string>(isKey, KEY_RULE) });

/** Any other fault lies with the provider's or a collector's part of the answer. */
const CLIENT_FAULTS: Record<string, number> = { explainNoSelection: 422, explainMismatch: 409, tooDeep: 400 };

export async function serveExplain(assistant: Assistant, { body, user, signal }: Posted): Promise<Response> {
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

export async function serveCancel(assistant: Assistant, ledger: Ledger, posted: Posted): Promise<Response> {
  const { body, user, signal } = posted;
  const { threadId } = orBadRequest(() => check(cancelSchema, body, 'request'));
  await assistant.cancelSession({ conversationId: threadId, user, ledger, signal });
  return new Response(null, { status: 204 });
}
