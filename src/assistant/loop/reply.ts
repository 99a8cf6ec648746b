import type { Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { Message } from '../../model/messages.js';
import { readersOf } from '../answers/collector.js';
import { explain, type Explainer } from '../answers/explain.js';
import type { TurnContext } from '../calls/turn-context.js';
import { checkPlanContext, type PlanInputs } from '../plans/plan-context.js';
import { checkPlan, nextVersion, type PlanHistory } from '../plans/plan.js';
import { nameBehind } from '../tools/aliases.js';
import { askModel, type Model, type Reply } from './model-step.js';
import { discard } from './reply-calls.js';

export { withdraw } from './reply-calls.js';

/** A plan's next version. Throws where the plan or its context is refused. */
export async function freshPlan(
  run: TurnContext,
  { collectors, versionsOf }: Pick<PlanInputs, 'collectors'> & { versionsOf: PlanHistory },
  given: unknown,
  context: Json | undefined,
): Promise<Pick<Reply, 'plan' | 'calls'>> {
  const plan = checkPlan(given);
  const messages = await versionsOf(plan.id);
  await checkPlanContext(run, { collectors, messages }, plan.id, context);
  const steps = plan.steps.map((step) => ({ ...step, name: nameBehind(run.tools, step.name) }));
  return nextVersion(run, messages, { ...plan, steps }, context);
}

/** Gets the model's next reply, with the cited answer or the plan that it asks for. Nothing runs. */
export async function nextReply(
  run: TurnContext,
  setup: Explainer & Model,
  messages: readonly Message[],
  versionsOf: PlanHistory,
): Promise<Reply> {
  const { collectors } = setup;
  const { text = '', context } = messages.findLast((message) => message.role === 'user') ?? {};
  const hasSelection = (await readersOf(collectors, context)).length > 0;
  const { reply, explains, plan } = await askModel(run, setup, { messages, hasSelection });
  const { calls } = reply;
  try {
    if (explains) {
      reply.answer = await explain(setup, text, context, { ...run.scope, signal: run.signal, onUsage: run.onUsage });
      run.emit({ type: 'answer', answer: toJson(reply.answer, 'answer') });
    }
    if (plan === undefined) return reply;
    Object.assign(reply, await freshPlan(run, { collectors, versionsOf }, plan, context));
  } catch (error) {
    await discard(run, calls);
    throw error;
  }
  await discard(run, calls);
  for (const { id, name, args } of reply.calls) run.emit({ type: 'call', id, name, config: args });
  return reply;
}
