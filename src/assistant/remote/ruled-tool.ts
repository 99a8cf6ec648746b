// Makes a tool of a call that an agent asks about, so that the call gets the checks and the record of any other.
import * as z from 'zod/mini';
import type { CardInput } from '../../model/card/card.js';
import type { JsonObject } from '../../model/json/json.js';
import { withCatalog, type CheckedCatalog } from '../../model/request/catalog.js';
import type { Call } from '../../model/request/request.js';
import { meantWord } from '../../model/spelling.js';
import { validate } from '../../validation/index.js';
import type { Rule } from '../tools/rules.js';
import type { Tool } from '../tools/tool.js';
import type { AgentCall } from './pause.js';

/** A call as the agent described it, with the host's rule laid over that. Neither loosens what the other restricts. */
export function ruledCall({ name, asked }: Pick<AgentCall, 'name' | 'asked'>, rule: Rule = {}): Call {
  const call = { key: name, ...asked, name };
  // Dependencies are between the calls of a pause, and are read with it.
  const catalog = { [name]: { ...rule, dependsOn: undefined } } as CheckedCatalog;
  return withCatalog({ id: name, calls: [{ ...call, dependsOn: undefined }] }, catalog).calls[0]!;
}

/** The agent checks its own schema again, so only an edit is held to that. A rule's has no such second check. */
function inputOf({ args, asked }: AgentCall, { schema: ruled }: Rule): z.ZodMiniType {
  const offered = asked?.payload ? undefined : asked?.schema;
  return z.custom<JsonObject>().check(({ value: input, issues }) => {
    const faults = [
      ...(offered && asked?.editable !== false ? validate(offered, input, args) : []).filter(({ warning }) => !warning),
      ...(ruled ? validate(ruled as JsonObject, input) : []),
    ];
    for (const { message, path } of faults) issues.push({ code: 'custom', input, message, path: [...path] });
  });
}

/** An approval rule and an approver see the arguments alone, so a payload beside them must stay as the agent gave it. */
const locked = (payload: JsonObject): JsonObject => ({
  type: 'object',
  properties: Object.fromEntries(Object.keys(payload).map((key) => [key, { readOnly: true }])),
  additionalProperties: false,
});

export function ruledTool(call: AgentCall, rule: Rule = {}): Tool {
  const { permission = 'ask' } = rule;
  const { schema, payload, ui, blocked, hint, required, selected, description = '', ...shown } = ruledCall(call, rule);
  return {
    ...(shown as Partial<Tool>),
    // Only the host can offer it, and never for a call with a form of its own.
    remember: rule.remember && !payload,
    name: call.name,
    description,
    input: inputOf(call, rule),
    parameters: (payload ? (rule.schema as JsonObject | undefined) : schema) ?? { type: 'object' },
    permission: typeof permission === 'function' ? permission : () => permission,
    approval: rule.approval,
    suggestConfirmation: !!blocked || !!payload,
    suggestConfirmationUI: () => ({ success: !blocked, ui: ui as CardInput | undefined }),
    cardFields: { hint, required, selected },
    ...(payload && {
      asksFirst: { hint, payload, schema: rule.approval ? locked(payload) : call.asked?.schema, yesOnly: true },
    }),
    handler() {
      throw new Error(`${call.name} is run by its agent.`);
    },
  };
}

const forbids = ({ permission, blocked, approval }: Rule): boolean =>
  !!(blocked || approval) || permission === 'deny' || typeof permission === 'function';

/**
 * The rule for a call that an agent pauses on. An agent does not list its tools, so a misspelt rule shows only now.
 * If it would have held the call back, the call is denied.
 */
export function ruleFor(tool: string, rules: ReadonlyMap<string, Rule>): Rule | undefined {
  if (rules.has(tool)) return rules.get(tool);
  const strict = [...rules].flatMap(([name, each]) => (forbids(each) ? name : []));
  const rule = meantWord(tool, strict);
  if (!rule) return undefined;
  return {
    permission() {
      const advice = `Correct the rule's name, or give ${tool} a rule of its own, which may be {}.`;
      const error = new Error(`The rule "${rule}" may be meant for ${tool}, so its call was denied. ${advice}`);
      throw Object.assign(error, { code: 'ruleMisspelt', tool, rule });
    },
  };
}

/** Whether a rule means that its tool is not to run without a pause. One that only dresses the card does not. */
export function needsPause({ permission, blocked, risk, schema, approval }: Rule): boolean {
  return !!(blocked || approval) || (permission ? permission !== 'allow' : risk === 'high' || !!schema);
}
