import type { Tool as Definition } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import { equal, isObject, own, stringify, type Json, type JsonObject } from '../../../model/json/json.js';
import { validate } from '../../../validation/index.js';
import { localized } from '../../shared/strings.js';
import type { Permission, Rule } from '../rules.js';
import { defineTool, type ResumableCall, type Tool } from '../tool.js';
import { aliasOf, riskOf } from './definition.js';
import { resultBlock, shownResult } from './results.js';
import type { Runner } from './runner.js';

/** What the host has said about one tool. */
export interface Terms {
  rule: Rule;
  trustAnnotations: boolean;
  /** It is not as it was at start-up, so whatever let it run unasked was about another tool. */
  hasChanged: boolean;
}

/** The client writes with `JSON.stringify`, which would round such a number or throw. */
const isInexact = (value: Json): boolean => !equal(JSON.parse(stringify(value)) as Json, value);

/** The server checks its own schema again, so what we cannot judge of that is left to it. A rule's has no such second check. */
function inputOf(offered: JsonObject, ruled?: JsonObject): z.ZodMiniType {
  return z.custom<JsonObject>().check(({ value: input, issues }) => {
    const inexact = Object.keys(input).filter((key) => isInexact(input[key]!));
    const faults = [
      ...validate(offered, input, input).filter(({ warning }) => !warning),
      ...(ruled ? validate(ruled, input) : []),
      ...inexact.map((key) => ({ ...localized('runTooManyDigits'), path: [key] })),
    ];
    for (const { message, path } of faults) issues.push({ code: 'custom', input, message, path: [...path] });
  });
}

/** For the model and the form. A rule's schema may speak of one keyword of one argument, and the rest must stay. */
function overlaid(offered: JsonObject, ruled: JsonObject = {}): JsonObject {
  const entries = Object.entries(ruled).map(([key, value]): [string, Json] => {
    const under = own(offered, key);
    if (isObject(under) && isObject(value)) return [key, overlaid(under, value)];
    const isRequired = key === 'required' && Array.isArray(under) && Array.isArray(value);
    return [key, isRequired ? [...new Set([...under, ...value])] : value];
  });
  return { ...offered, ...Object.fromEntries(entries) };
}

/** Makes one of our tools of a server's. Throws where its rule names an argument that it lacks. */
export async function toTool(definition: Definition, terms: Terms, runner: Runner): Promise<Tool> {
  const { name, annotations } = definition;
  const { permission, schema, ui, blocked, hint, required, selected, ...presentation } = terms.rule;
  const isTrusted = terms.trustAnnotations && !terms.hasChanged;
  const usual: Permission = isTrusted && annotations?.readOnlyHint ? 'allow' : 'ask';
  const alias = await aliasOf(name);
  const offered = definition.inputSchema as JsonObject;

  const tool = defineTool({
    ...presentation,
    name: alias ?? name,
    // Braces in a title are bindings, and only a rule means them so.
    title: presentation.title ?? (definition.title ?? annotations?.title)?.replaceAll('{', '{{'),
    description: presentation.description ?? definition.description ?? '',
    risk: presentation.risk ?? riskOf(definition, isTrusted, presentation.remember),
    input: overlaid(offered, schema as JsonObject | undefined),
    async permission(input, call) {
      const said = typeof permission === 'function' ? await permission(input, call) : (permission ?? usual);
      return said === 'allow' && terms.hasChanged ? 'ask' : said;
    },
    suggestConfirmation: !!blocked || (presentation.risk === 'high' && !permission),
    suggestConfirmationUI: () => ({ success: !blocked, ui }),
    handler: (input, call) => runner.run(definition, input, call as ResumableCall),
    render: { result: shownResult },
    toResult: resultBlock,
  });
  const input = inputOf(offered, schema as JsonObject | undefined);
  return { ...tool, name, alias, input, staysOpen: true, cardFields: { hint, required, selected } };
}
