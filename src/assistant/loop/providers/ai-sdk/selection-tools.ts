import type { PageToolSpec } from '../../../../model/transport.js';
import { MAX_PLAN_STEPS } from '../../../plans/plan.js';
import type { Prompt } from '../../provider.js';

export const EXPLAIN = 'explain_selection';
export const PLAN = 'propose_plan';

const text = (description: string): { type: string; description: string } => ({ type: 'string', description });

const explain: PageToolSpec = {
  name: EXPLAIN,
  description:
    "Answers the person's question about their selection, from evidence and with citations. It ends your turn.",
  parameters: { type: 'object', properties: {} },
};

const step = {
  type: 'object',
  properties: {
    id: text('Names the step. Keep it in later versions, so that a step that is done does not run again.'),
    name: text('The tool to call.'),
    args: { type: 'object', description: "The tool's arguments." },
    dependsOn: { type: 'array', items: text('An earlier step that must succeed first. By default, the one before.') },
  },
  required: ['id', 'name', 'args'],
};

const plan: PageToolSpec = {
  name: PLAN,
  description:
    'Proposes several tool calls as one plan. The person confirms it, and it stops if what they selected is changed.',
  parameters: {
    type: 'object',
    properties: {
      id: text('Names the plan. Use it again only to revise or retry that plan.'),
      title: text('What the plan does, in a few words.'),
      steps: { type: 'array', items: step, minItems: 1, maxItems: MAX_PLAN_STEPS },
    },
    required: ['id', 'title', 'steps'],
  },
};

/** How a model asks for a cited answer or a plan. A tool of the same name comes first. */
export function selectionTools({ hasSelection, tools }: Prompt): PageToolSpec[] {
  const offered = hasSelection ? [explain, ...(tools.length ? [plan] : [])] : [];
  return offered.filter(({ name }) => !tools.some((tool) => tool.name === name));
}
