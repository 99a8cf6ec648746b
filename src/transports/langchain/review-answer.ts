// Answers the pause of LangChain's approval middleware, whichever protocol carries it.
import * as z from 'zod/mini';
import type { JsonObject } from '../../model/json/json.js';
import type { Decision } from '../../model/request/decision.js';
import { NOT_APPROVED } from '../model-notes.js';

/** LangGraph reads a resume value as answers by id only if every key is like this. Any other map reads as one yes. */
export const INTERRUPT_ID = /^[\da-f]{32}$/;

/** What must be remembered of a review in order to answer it. It holds no arguments. */
export const pendingReview = z.object({
  format: z.enum(['camel-case', 'snake-case', 'per-call']),
  /** In the order in which the middleware reads the decisions. */
  calls: z.array(z.object({ callId: z.string(), allowed: z.array(z.string()) })),
});

export type PendingReview = z.infer<typeof pendingReview>;
export type ReviewFormat = PendingReview['format'];

/** An edit that changes nothing is an approval too. */
export const canApprove = (allowed: string[]): boolean => allowed.includes('approve') || allowed.includes('edit');

/** `respond` gives the model a text in place of the result, and runs nothing. */
export const canDecline = (allowed: string[]): boolean => allowed.includes('reject') || allowed.includes('respond');

function approval(
  { name, config = {}, edited }: Decision,
  allowed: string[],
  format: ReviewFormat,
): JsonObject | undefined {
  if (!edited && allowed.includes('approve')) return { type: 'approve' };
  if (!allowed.includes('edit')) return undefined;
  return { type: 'edit', [format === 'camel-case' ? 'editedAction' : 'edited_action']: { name, args: config } };
}

function refusal(reason: string | undefined, allowed: string[]): JsonObject | undefined {
  if (!canDecline(allowed)) return undefined;
  // In JavaScript the message is all that the model hears, and a bare reason could read as the tool's own words.
  const message = reason ? `${NOT_APPROVED} Their reason: ${reason}` : NOT_APPROVED;
  return { type: allowed.includes('reject') ? 'reject' : 'respond', message };
}

/**
 * The resume value for these decisions, of which a missing one is a decline. Gives nothing where the middleware allows
 * no way to say one of them: the pause must then be left unanswered.
 */
export function answerReview({ format, calls }: PendingReview, decisions: readonly Decision[]): JsonObject | undefined {
  const answers = calls.map(({ callId, allowed }) => {
    const decision = decisions.find(({ id }) => id === callId);
    return decision?.approved ? approval(decision, allowed, format) : refusal(decision?.reason, allowed);
  });
  if (!answers.every((answer) => answer !== undefined)) return undefined;
  return format === 'per-call' ? answers[0] : { decisions: answers };
}
