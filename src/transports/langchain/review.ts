// Reads the pause of LangChain's approval middleware, whichever protocol carries it.
import { equal, isObject, stringify, type Json, type JsonObject } from '../../model/json/json.js';
import type { ToolCall } from '../../model/request/request.js';
import type { WholeCall } from '../call-check.js';
import { listOf, objectOf, objectsOf, textOf } from '../wire.js';
import { canApprove, canDecline, type PendingReview, type ReviewFormat } from './review-answer.js';

/** One call under review. */
interface Action {
  id?: string;
  name: Json | undefined;
  args: Json | undefined;
  description: Json | undefined;
  /** What a later version, or a graph that imitates the middleware, adds. */
  extras: JsonObject;
  allowed: string[];
  schema: Json | undefined;
}

/** An interrupt of the middleware: what to remember of it, and its calls as the card shows them. */
export interface Review {
  pending: PendingReview;
  tools: ToolCall[];
}

const STOCK_PREFIX = 'Tool execution requires approval';

/** The default description goes on to repeat the name and the arguments. */
const REPEATED_CALL = /\n\nTool: \S+\nArgs: \{.*\}$/s;

function hintOf({ description, extras }: Action): string | undefined {
  const words = textOf(description)?.replace(REPEATED_CALL, '');
  const lines = [words === STOCK_PREFIX ? '' : words, Object.keys(extras).length > 0 && stringify(extras)];
  return lines.filter(Boolean).join('\n') || undefined;
}

function readBatch({ actionRequests, action_requests, reviewConfigs, review_configs, ...rest }: JsonObject): Action[] {
  const configs = objectsOf(reviewConfigs ?? review_configs);
  if (configs.length === 0) return [];
  return listOf(actionRequests ?? action_requests).map((request, index) => {
    const { name, args, description, ...extras } = objectOf(request);
    const config = [objectOf(configs[index]), ...configs].find(
      (each) => (each.actionName ?? each.action_name) === name,
    );
    const allowed = listOf(config?.allowedDecisions ?? config?.allowed_decisions).flatMap((type) => textOf(type) ?? []);
    const schema = config?.argsSchema ?? config?.args_schema;
    return { name, args, description, extras: { ...(index === 0 && rest), ...extras }, allowed, schema };
  });
}

/** In `per_call` mode only the response schema tells which decisions are allowed, and what an edit must fit. */
function readPerCall(value: JsonObject, responseSchema: JsonObject): Action {
  const { type: _type, tool_call_id, name, args, description, ...extras } = value;
  const { $defs, oneOf, anyOf } = responseSchema;
  const resolved = (schema: Json | undefined): JsonObject =>
    objectOf(objectOf($defs)[textOf(objectOf(schema).$ref)?.replace('#/$defs/', '') ?? ''] ?? schema);
  const property = (schema: Json | undefined, key: string): JsonObject =>
    resolved(objectOf(resolved(schema).properties)[key]);

  const branches = listOf(oneOf ?? anyOf ?? [responseSchema]);
  const types = branches.map((branch) => textOf(property(branch, 'type').const) ?? '');
  const allowed = types.some(Boolean) ? types : ['approve', 'reject'];
  const edit = property(property(branches[types.indexOf('edit')], 'edited_action'), 'args');
  const schema = edit.properties && { ...($defs && { $defs }), ...edit };
  return { id: textOf(tool_call_id), name, args, description, extras, allowed, schema };
}

/**
 * Reads an interrupt's value, or gives nothing if it is not the middleware's. A batch does not name its calls, so each
 * action takes the id of the first of `openCalls` (the model's calls that have no result, in order) that equals it.
 */
export function readReview(
  { id, value, responseSchema }: { id: string; value: Json | undefined; responseSchema?: Json },
  openCalls: readonly WholeCall[],
): Review | undefined {
  if (!isObject(value)) return undefined;
  const isPerCall = value.type === 'tool_approval' && typeof value.tool_call_id === 'string';
  const format: ReviewFormat = isPerCall ? 'per-call' : value.actionRequests ? 'camel-case' : 'snake-case';
  const actions = isPerCall ? [readPerCall(value, objectOf(responseSchema))] : readBatch(value);
  if (actions.length === 0 || !actions.every(({ name, args }) => textOf(name) && isObject(args))) return undefined;

  const unmatched = new Set(openCalls);
  const read = actions.map((action, index) => {
    const { allowed, schema } = action;
    const call = [...unmatched].find(({ name, config }) => name === action.name && equal(config, action.args));
    if (call) unmatched.delete(call);
    const callId = action.id ?? call?.id ?? `${id}:${index}`;
    const tool: ToolCall = {
      id: callId,
      name: String(textOf(action.name)),
      config: objectOf(action.args),
      hint: hintOf(action),
      ...(isObject(schema) && { schema }),
      ...(!allowed.includes('edit') && { editable: false }),
      ...(!canApprove(allowed) && { blocked: true }),
      // A batch is answered whole, so the others cannot run without a call that takes no refusal.
      ...(actions.length > 1 && canApprove(allowed) && !canDecline(allowed) && { required: true }),
    };
    return { tool, pending: { callId, allowed } };
  });
  return { pending: { format, calls: read.map(({ pending }) => pending) }, tools: read.map(({ tool }) => tool) };
}
