import { copyJson } from '../../model/json/to-json.js';
import type { Message } from '../../model/messages.js';
import type { PlanVersion } from '../../model/plan.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Collector } from '../answers/collector.js';
import { decide, type BatchDecision } from '../calls/decide.js';
import type { OpenRequest } from '../calls/events.js';
import type { CallRecord } from '../calls/ledger.js';
import { requestFor } from '../calls/request.js';
import type { Batch, TurnContext } from '../calls/turn-context.js';
import { guardStep } from '../plans/plan-guard.js';
import type { PlanHistory } from '../plans/plan.js';
import { localized as planLocalized } from '../plans/strings.js';
import { localized } from './strings.js';

/** The calls of one stored reply. */
export interface StoredBatch extends Batch {
  plan?: PlanVersion;
}

/** The batch of the message at a position, if that has calls. `versionsOf` is for where `messages` are only the latest. */
export function batchAt(
  run: TurnContext,
  collectors: readonly Collector[],
  messages: readonly Message[],
  position: number,
  versionsOf: PlanHistory = () => Promise.resolve(messages),
): StoredBatch | undefined {
  const message = messages[position];
  if (message?.role !== 'assistant' || !message.calls.length) return undefined;
  const { id, calls, plan } = message;
  if (plan) {
    const guard: Batch['guard'] = (record) => guardStep(run, { plan, calls, versionsOf, collectors }, record);
    return { id, calls, plan, guard, context: copyJson(plan.context) };
  }
  if (calls[0]!.followsUp) return { id, calls, context: copyJson(calls[0]!.followsUp.context) };
  const asked = messages.findLast((other, index) => index < position && other.role === 'user');
  return { id, calls, context: asked?.role === 'user' ? copyJson(asked.context) : undefined };
}

/** The request for what a batch still waits for. A plan's names the plan and its version. */
export function askFor(run: TurnContext, batch: StoredBatch, records: readonly CallRecord[]): OpenRequest | undefined {
  const request = requestFor(run, batch, records);
  if (!request || !batch.plan) return request;
  const { title, version } = batch.plan;
  const name = planLocalized('planVersion', { title, version });
  return { ...request, message: name.message, notes: [name, ...(request.notes ?? [])] };
}

/** Applies a decision, unless it approves a call that is not the batch's. */
export async function decideKnown(
  run: TurnContext,
  batch: Batch | undefined,
  decision: BatchDecision,
): Promise<CallRecord[]> {
  const ids = new Set(batch?.calls.map(({ id }) => id));
  if (decision.decisions.some(({ id, approved }) => approved && !ids.has(id!))) {
    throw new UserFacingError(localized('runUnknownRequest'), { refused: true });
  }
  return batch ? decide(run, batch, decision) : [];
}
