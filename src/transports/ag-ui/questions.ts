// What an interrupt asks, and how it is answered, where no dialect knows better.
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import { UNNAMED } from '../free-form.js';
import { listOf, objectOf, objectsOf, requiredText, textOf, type Fields } from '../wire.js';
import { STANDARD_REASONS } from './details.js';
import type { AskedCall } from './dialects/dialect.js';
import { fromDialects } from './dialects/index.js';
import { argumentsOf, type AgUiCall } from './messages.js';
import type { PendingInterrupt } from './pause.js';

type Calls = ReadonlyMap<string, AgUiCall>;

/** How a framework marks a pause as its own, such as `mastra:tool_suspend`. */
const FRAMEWORK_REASON = /^[\w.-]+:[\w.:-]+$/;

/** The fields of the answer that AG-UI recommends. */
const APPROVAL_FIELDS = ['approved', 'editedArgs', 'reason'];

const branchesOf = (schema: JsonObject): JsonObject[] => [schema.oneOf, schema.anyOf, schema.allOf].flatMap(objectsOf);

/** The schema of a property, which may sit in a branch of the response schema. */
function propertyOf(schema: JsonObject, name: string): Json | undefined {
  const inBranches = branchesOf(schema).map((branch) => propertyOf(branch, name));
  return objectOf(schema.properties)[name] ?? inBranches.find(Boolean);
}

/** The call that an interrupt is about. */
export function callIdOf(interrupt: JsonObject, calls: Calls): string | undefined {
  return textOf(interrupt.toolCallId) ?? fromDialects((dialect) => dialect.callIdOf?.(interrupt, calls));
}

/** The name of the format that a response schema asks for, if it asks for any. */
function formatFor(schema: JsonObject): string | undefined {
  const isOther = (name: Json): boolean => !APPROVAL_FIELDS.includes(name as string);
  if (schema.type === 'boolean') return 'boolean';
  if (propertyOf(schema, 'approved')) return listOf(schema.required).some(isOther) ? 'approval-form' : 'approval';
  if (Object.keys(objectOf(schema.properties)).some(isOther)) return 'form';
  if (APPROVAL_FIELDS.some((name) => propertyOf(schema, name))) return 'approval';
  const isValue = (each: JsonObject): boolean => (each.type ?? each.enum ?? each.const ?? 'object') !== 'object';
  return [schema, ...branchesOf(schema)].some(isValue) ? 'value' : undefined;
}

/** The format for an interrupt with no schema. AG-UI only recommends one, so a framework's own pause may read any as yes. */
function usualFormat(reason: string, hasCall: boolean): string {
  if (reason === 'confirmation') return hasCall ? 'call-confirmation' : 'boolean';
  return reason === 'tool_call' || (hasCall && !FRAMEWORK_REASON.test(reason)) ? 'approval' : 'free';
}

/** The schema of the form in which the person writes the answer. */
function formSchema(schema: JsonObject, format: string): JsonObject {
  if (format === 'form') return schema;
  if (format === 'approval-form') {
    const { approved: _approved, editedArgs: _editedArgs, ...properties } = objectOf(schema.properties);
    return { ...schema, properties, required: listOf(schema.required).filter((name) => name !== 'approved') };
  }
  const { $defs, ...value } = Object.keys(schema).length > 0 ? schema : ({ type: 'string' } as JsonObject);
  return { type: 'object', properties: { value }, required: ['value'], ...($defs && { $defs }) };
}

export function standardQuestion(interrupt: JsonObject, calls: Calls, acceptsEdits: boolean): AskedCall {
  const id = requiredText(interrupt, 'id', 'interrupt');
  const reason = textOf(interrupt.reason) ?? '';
  const schema = objectOf(interrupt.responseSchema);
  const isInput = reason === 'input_required';
  const callId = isInput ? undefined : callIdOf(interrupt, calls);
  const call = calls.get(callId ?? '');
  const described = call
    ? { name: call.function.name, config: argumentsOf(call) }
    : fromDialects((dialect) => dialect.describedCall?.(interrupt));
  const { name = UNNAMED, config } = described ?? {};
  const message = interrupt.message ?? (STANDARD_REASONS.includes(reason) ? undefined : reason || undefined);
  const hint = fromDialects((dialect) => dialect.isStockMessage?.(message, name)) ? undefined : message;
  const presentation = fromDialects((dialect) => dialect.presentationOf?.(interrupt));

  const inputFormat = schema.type === 'object' || isObject(schema.properties) ? 'form' : 'value';
  const dialectFormat = fromDialects((dialect) => dialect.answerFormatOf?.(interrupt));
  const schemaFormat = presentation && schema.type !== 'boolean' ? 'approval' : formatFor(schema);
  const stated = isInput ? inputFormat : (dialectFormat ?? schemaFormat);
  const answer = stated ?? usualFormat(reason, !!callId);
  const pending: PendingInterrupt = {
    id,
    callId: callId ?? id,
    answer,
    takesReason: answer.startsWith('approval') && Boolean(propertyOf(schema, 'reason')),
    takesAnswers: !stated || undefined,
    noCancel: (FRAMEWORK_REASON.test(reason) && !dialectFormat) || undefined,
  };
  const tool: Fields = { name, hint, config };
  if (['form', 'value', 'approval-form'].includes(answer)) {
    const values: Fields = config === undefined ? { config: {} } : { payload: {} };
    return { pending, tool: { ...tool, ...values, schema: formSchema(schema, answer), id: pending.callId } };
  }

  const editedArgs = propertyOf(schema, 'editedArgs');
  const { $defs } = schema;
  if (isObject(editedArgs)) tool.schema = { ...($defs && { $defs }), ...editedArgs };
  Object.assign(tool, presentation, { id: pending.callId });
  const carriesEdits = answer === 'approval' || answer === 'call-confirmation';
  if (!carriesEdits || !(editedArgs || tool.payload || (acceptsEdits && callId))) tool.editable = false;
  return { pending, tool };
}
