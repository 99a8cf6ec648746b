import type { Json } from '../../model/json/json.js';
import type { Message } from '../../model/messages.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { misfitOf, readersOf, type Collector } from '../answers/collector.js';
import { namesTheSame } from '../answers/mismatch.js';
import { localized as answerLocalized } from '../answers/strings.js';
import { recordsOf } from '../calls/propose.js';
import type { TurnContext } from '../calls/turn-context.js';
import { contextAfter, staleness } from './plan-guard.js';
import { versionsOf } from './plan.js';
import { localized } from './strings.js';

/** What a new plan is judged against. */
export interface PlanInputs {
  collectors: readonly Collector[];
  messages: readonly Message[];
}

/** The context in which the last version of a plan that started a step left off. */
async function leftOffAt(
  run: TurnContext,
  { messages }: PlanInputs,
  planId: string,
): Promise<{ context?: Json } | undefined> {
  for (const { plan, calls } of versionsOf(messages, planId).reverse()) {
    const records = await recordsOf(run, { id: planId, calls });
    if (records.some(({ ranAs }) => ranAs)) return { context: contextAfter(run, plan!, records) };
  }
  return undefined;
}

async function objectionTo(
  run: TurnContext,
  setting: PlanInputs,
  planId: string,
  context?: Json,
): Promise<UserFacingError | undefined> {
  const { collectors } = setting;
  const readers = await readersOf(collectors, context);
  // Otherwise a revision of the wrong type would switch the check for staleness off without a word.
  if (context !== undefined && !readers.length && collectors.some((collector) => collector.current)) {
    throw await misfitOf(collectors, context);
  }
  const mismatch = await staleness(run, readers, context);
  if (mismatch) return new UserFacingError(answerLocalized('explainMismatch', mismatch));

  const earlier = await leftOffAt(run, setting, planId);
  const asker = { user: run.scope.user, signal: run.signal };
  if (!earlier || (await namesTheSame(collectors, earlier.context, context, asker))) return undefined;
  return new UserFacingError(localized('planOtherSelection'));
}

/**
 * Refuses a context that is out of date or cannot be checked. Also refuses another selection than the plan has begun
 * on, since its completed steps and its command ids belong to that one.
 */
export async function checkPlanContext(
  run: TurnContext,
  setting: PlanInputs,
  planId: string,
  context?: Json,
): Promise<void> {
  const objection = await objectionTo(run, setting, planId, context).catch((error: unknown) => {
    run.signal.throwIfAborted();
    run.onError(error);
    return new UserFacingError(localized('planContextUnchecked'));
  });
  if (objection) throw objection;
}
