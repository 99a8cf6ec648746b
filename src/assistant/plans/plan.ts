import * as z from 'zod/mini';
import { check, cleaned, jsonObject, matching, withoutNulls } from '../../model/check.js';
import { randomId } from '../../model/id.js';
import { equal, type Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { Message, ProposedCall } from '../../model/messages.js';
import type { Plan, PlanStep, PlanVersion } from '../../model/plan.js';
import { isActive } from '../../model/request/status.js';
import { notesOf } from '../../model/localized-text.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { CallRecord } from '../calls/ledger.js';
import { recordsOf } from '../calls/propose.js';
import { enforceDeadlines } from '../calls/records.js';
import type { TurnContext } from '../calls/turn-context.js';
import { toolNamed } from '../tools/checks.js';
import { parseInput } from '../tools/parse-input.js';
import { localized } from './strings.js';

/** The most steps that a person is asked to take in at once. */
export const MAX_PLAN_STEPS = 20;

const label = matching<string>((text) => typeof text === 'string' && /^(?=\s*\S).{1,200}$/s.test(text), 'short text');
const stepSchema = z.object({
  id: label,
  name: label,
  args: z.optional(jsonObject),
  dependsOn: z.optional(z.array(label)),
});
const planSchema = z.object({ id: label, title: label, steps: z.array(cleaned(withoutNulls, stepSchema)) });

/** A copy of a plan, or a {@link UserFacingError} that names its first fault. */
export function checkPlan(given: unknown): Plan {
  const count = Number((given as Partial<Plan> | undefined)?.steps?.length);
  if (count > MAX_PLAN_STEPS) throw new UserFacingError(localized('planTooLong', { count, limit: MAX_PLAN_STEPS }));
  const plan = check(planSchema, toJson(given ?? null, 'plan'), 'plan');
  check(label, plan.steps[0]?.id, 'plan.steps[0]');
  return plan;
}

/** Reads messages of a conversation, among which are all that proposed a plan, oldest first. */
export type PlanHistory = (planId: string) => Promise<readonly Message[]>;

/** The messages that proposed a plan, oldest first. */
export function versionsOf(messages: readonly Message[], planId: string): (Message & { role: 'assistant' })[] {
  return messages.flatMap((message) => (message.role === 'assistant' && message.plan?.id === planId ? message : []));
}

/** What became of a step in each version of its plan, oldest first. */
export async function attemptsAt(
  run: TurnContext,
  messages: readonly Message[],
  planId: string,
  step?: string,
): Promise<CallRecord[]> {
  const calls = versionsOf(messages, planId).flatMap(({ calls }) => calls.filter((call) => call.step === step));
  const records = await recordsOf(run, { id: planId, calls });
  return enforceDeadlines(run.ledger, records);
}

const mayHaveTakenEffect = (record: CallRecord): boolean =>
  record.status === 'unknown' || isActive(record) || (!!record.wentOn && record.status !== 'succeeded');

/** Whether an earlier version completed a step. Throws where running it again could apply it twice. */
function isDone({ name, args = {} }: PlanStep, attempts: CallRecord[]): boolean {
  if (attempts.some(mayHaveTakenEffect)) throw new UserFacingError(localized('planStepUnknown'));
  const done = attempts.find(({ status }) => status === 'succeeded');
  const isSame = done?.name === name && (equal(done.proposed, args) || equal(done.args, args));
  if (done && !isSame) throw new UserFacingError(localized('planStepTaken'));
  return isSame;
}

/** Makes a plan's next version, without the steps that are done. A fault in any step refuses it whole. */
export async function nextVersion(
  run: TurnContext,
  messages: readonly Message[],
  { id: planId, title, steps }: Plan,
  context: Json | undefined,
): Promise<{ plan: PlanVersion; calls: ProposedCall[] }> {
  const calls: ProposedCall[] = [];
  /** For each step, the calls that whatever depends on it must wait for. */
  const awaited = new Map<string, string[]>();

  for (const [index, step] of steps.entries()) {
    const { id, name, args = {}, dependsOn = index ? [steps[index - 1]!.id] : [] } = step;
    if (awaited.has(id)) throw new UserFacingError(localized('planStepTwice', { id }));
    const attempts = await attemptsAt(run, messages, planId, id);
    try {
      const stray = dependsOn.find((other) => !awaited.has(other));
      if (stray !== undefined) throw new UserFacingError(localized('runUnknownDependency', { id: stray }));
      const needs = [...new Set(dependsOn.flatMap((other) => awaited.get(other)!))];
      awaited.set(id, needs);
      if (isDone(step, attempts)) continue;
      await parseInput(run, toolNamed(run.tools, name), args);
      const callId = `step_${randomId().replaceAll('-', '')}`;
      calls.push({ id: callId, step: id, name, args, dependsOn: needs });
      awaited.set(id, [callId]);
    } catch (error) {
      const cause = textOfError(error);
      throw new UserFacingError({ ...localized('planBadStep', { id, cause: cause.message }), ...notesOf(cause) });
    }
  }
  if (!calls.length) throw new UserFacingError(localized('planAllDone'));
  const version = versionsOf(messages, planId).length + 1;
  return { plan: { id: planId, title, version, ...(context !== undefined && { context }) }, calls };
}
