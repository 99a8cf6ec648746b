// What a host says about tools that it did not write. A rule that cannot be kept stops start-up.
import { check } from '../../model/check.js';
import { isObject, type JsonObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { checkRules as checkEntry } from '../../model/request/catalog-mistakes.js';
import { PRESENTATION_KEYS, presentationSchema } from '../../model/request/request-schema.js';
import type { JsonSchema, ToolPresentation } from '../../model/request/request.js';
import { meantWord } from '../../model/spelling.js';
import { faultInRule } from './approval-terms.js';
import { approvalTest } from './approval-when.js';
import type { Approval, ApprovalRule, CallInfo, Tool } from './tool.js';

const PERMISSIONS = ['allow', 'ask', 'deny'] as const;

export type Permission = (typeof PERMISSIONS)[number];

interface ConditionalApproval extends Approval {
  /** A JSON Schema of the arguments that need approval. So do those for which it cannot tell. */
  when?: JsonSchema;
}

/** A catalog entry, and whether the tool may run. */
export interface Rule extends Omit<ToolPresentation, 'choices'> {
  choices?: Tool['choices'];
  /** A function runs when the call is proposed, and again when it is approved. Throwing denies. */
  permission?: Permission | ((input: JsonObject, call: CallInfo) => Permission | Promise<Permission>);
  /** Who else must approve. It judges the arguments that would run, and implies a card. Throwing denies. */
  approval?: ApprovalRule<JsonObject> | ConditionalApproval;
  /** Its card offers "Don't ask again in this conversation", unless the risk is high. */
  remember?: boolean;
}

const KEYS = [...PRESENTATION_KEYS, 'permission', 'approval', 'remember'];

/** The end of a sentence about a word that is not known. */
export function suggestion(word: string, known: string[]): string {
  const meant = meantWord(word, known);
  return meant ? `; did you mean "${meant}"?` : '.';
}

function checkApproval(approval: Rule['approval'], field: string): Rule['approval'] {
  const { when, ...terms } = { ...approval } as ConditionalApproval;
  const plain = isObject(approval) ? terms : approval;
  const fault = faultInRule(plain);
  if (fault) throw new TypeError(`${field}.${fault}`);
  if (when === undefined) return plain;
  const isNeeded = approvalTest(when, `${field}.approval.when`);
  return (input) => isNeeded(input) && terms;
}

function checkRule(rule: unknown, field: string, unsupported: readonly string[]): Rule {
  if (!isObject(rule)) throw new TypeError(`${field} must be an object, such as { permission: 'allow' }.`);
  for (const key of Object.keys(rule)) {
    if (unsupported.includes(key)) throw new TypeError(`${field}.${key} is not supported here, so remove it.`);
    if (!KEYS.includes(key)) throw new TypeError(`${field}.${key} is not part of a rule${suggestion(key, KEYS)}`);
  }
  const { permission, approval, remember, ...rest } = rule as Rule;
  if (permission !== undefined && typeof permission !== 'function' && !PERMISSIONS.includes(permission)) {
    throw new TypeError(`${field}.permission must be "allow", "ask", "deny" or a function that returns one of them.`);
  }
  if (typeof (remember ?? false) !== 'boolean') throw new TypeError(`${field}.remember must be true or false.`);
  const entry = toJson(rest, field);
  checkEntry(entry, field);
  return {
    ...(check(presentationSchema, entry, field) as Rule),
    permission,
    ...(approval !== undefined && { approval: checkApproval(approval, field) }),
    ...(remember && { remember }),
  };
}

/** Checks rules by tool name. `unsupported` names the fields of a catalog entry that the caller cannot keep. */
export function readRules(rules: unknown = {}, unsupported: readonly string[] = []): Map<string, Rule> {
  if (!isObject(rules)) throw new TypeError('tools must be an object with a rule for each tool name.');
  return new Map(Object.entries(rules).map(([name, rule]) => [name, checkRule(rule, `tools.${name}`, unsupported)]));
}
