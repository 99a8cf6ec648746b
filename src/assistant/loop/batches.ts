import { UserFacingError } from '../../model/user-facing-error.js';
import { copyJson } from '../../model/json/to-json.js';
import type { Collector } from '../answers/collector.js';
import { localized } from './strings.js';
import { decide, type BatchDecision } from '../calls/decide.js';
import type { CallRecord } from '../calls/ledger.js';
import { guardStep } from '../plans/plan-guard.js';
import type { PlanVersion } from '../plans/plan.js';
import type { Message } from './provider.js';
import { requestFor, type OpenRequest } from '../calls/request.js';
import type { Batch, TurnContext } from '../calls/turn-context.js';

/** The calls of one stored reply. */
export interface StoredBatch extends Batch {
  plan?: PlanVersion;
}

/** The batch of the message at a position, if that has calls. */
export function batchAt(
  run: TurnContext,
  collectors: readonly Collector[],
  messages: readonly Message[],
  position: number,
): StoredBatch | undefined {
  const message = messages[position];
  if (message?.role !== 'assistant' || !message.calls.length) return undefined;
  const { id, calls, plan } = message;
  if (plan) {
    const guard: Batch['guard'] = (record) => guardStep(run, { plan, calls, messages, collectors }, record);
    return { id, calls, plan, guard, context: copyJson(plan.context) };
  }
  const asked = messages.findLast((other, index) => index < position && other.role === 'user');
  return { id, calls, context: asked?.role === 'user' ? copyJson(asked.context) : undefined };
}

/** The request for what a batch still waits for. A plan's names the plan and its version. */
export function askFor(run: TurnContext, batch: StoredBatch, records: readonly CallRecord[]): OpenRequest | undefined {
  const request = requestFor(run, batch, records);
  if (!request || !batch.plan) return request;
  const { title, version } = batch.plan;
  return { ...request, message: localized('planVersion', { title, version }).message };
}

/** Applies a ruling, unless it approves a call that is not the batch's. */
export async function decideKnown(
  run: TurnContext,
  batch: Batch | undefined,
  ruling: BatchDecision,
): Promise<CallRecord[]> {
  const ids = new Set(batch?.calls.map(({ id }) => id));
  if (ruling.decisions.some(({ id, approved }) => approved && !ids.has(id!))) {
    throw new UserFacingError(localized('runUnknownRequest'), { refused: true });
  }
  return batch ? decide(run, batch, ruling) : [];
}
