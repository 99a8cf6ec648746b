// Reads a run's interrupts as a request for the person.
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import type { Capabilities } from '../../model/transport.js';
import type { CallCheck } from '../call-check.js';
import { UNNAMED } from '../free-form.js';
import { checkedLater, objectOf, objectsOf, requiredText, textOf, type Fields } from '../wire.js';
import type { Question } from './dialects/dialect.js';
import { fromDialects } from './dialects/index.js';
import { argumentsOf, type AgUiCall } from './messages.js';
import { waitsForPage, type Pause } from './pause.js';

const STANDARD_REASONS = ['tool_call', 'input_required', 'confirmation'];

/** The schema of a property, which may sit in a branch of the response schema. */
function propertyOf(schema: JsonObject, name: string): Json | undefined {
  const branches = [schema.oneOf, schema.anyOf, schema.allOf].flatMap(objectsOf);
  return objectOf(schema.properties)[name] ?? branches.map((branch) => propertyOf(branch, name)).find(Boolean);
}

/** The call that an interrupt is about. */
export function callIdOf(interrupt: JsonObject, calls: Map<string, AgUiCall>): string | undefined {
  return textOf(interrupt.toolCallId) ?? fromDialects((dialect) => dialect.callIdOf?.(interrupt, calls));
}

function readInput(id: string, schema: JsonObject, hint: Json | undefined): Question {
  const isForm = schema.type === 'object' || isObject(schema.properties);
  const { $defs, ...value } = Object.keys(schema).length > 0 ? schema : ({ type: 'string' } as JsonObject);
  const wrapper = { type: 'object', properties: { value }, required: ['value'], ...($defs && { $defs }) };
  return {
    pending: { id, callId: id, answer: isForm ? 'form' : 'value' },
    tool: { name: UNNAMED, id, hint, config: {}, schema: isForm ? schema : wrapper },
  };
}

function readInterrupt(interrupt: JsonObject, calls: Map<string, AgUiCall>, acceptsEdits: boolean): Question {
  const id = requiredText(interrupt, 'id', 'interrupt');
  const reason = textOf(interrupt.reason) ?? '';
  const schema = objectOf(interrupt.responseSchema);
  const callId = callIdOf(interrupt, calls);
  const call = calls.get(callId ?? '');
  const { name = UNNAMED, config } = call
    ? { name: call.function.name, config: argumentsOf(call) }
    : (fromDialects((dialect) => dialect.describedCall?.(interrupt)) ?? {});
  const message = interrupt.message ?? (STANDARD_REASONS.includes(reason) ? undefined : reason || undefined);
  const hint = fromDialects((dialect) => dialect.isStockMessage?.(message, name)) ? undefined : message;

  const asksOtherFields = !callId && isObject(schema.properties) && !propertyOf(schema, 'approved');
  if (reason === 'input_required' || asksOtherFields) return readInput(id, schema, hint);

  const editedArgs = propertyOf(schema, 'editedArgs');
  const { $defs } = schema;
  const tool: Fields = {
    name,
    hint,
    config,
    schema: isObject(editedArgs) ? { ...($defs && { $defs }), ...editedArgs } : undefined,
    ...fromDialects((dialect) => dialect.presentationOf?.(interrupt)),
    id: callId ?? id,
  };
  const isBoolean = schema.type === 'boolean';
  if (isBoolean || !(editedArgs || tool.payload || (acceptsEdits && callId))) tool.editable = false;
  const answer = fromDialects((dialect) => dialect.answerFormatOf?.(interrupt)) ?? (isBoolean ? 'boolean' : 'approval');
  return { pending: { id, callId: callId ?? id, answer, takesReason: Boolean(propertyOf(schema, 'reason')) }, tool };
}

/** Reads a run's interrupts as one request. Its calls are checked later, so that bad ones can still be declined. */
export function readPause(
  runId: string,
  interrupts: JsonObject[],
  calls: Map<string, AgUiCall>,
  check: CallCheck,
  acceptsEdits = false,
): { pause: Pause; request: ConfirmationRequest; capabilities: Capabilities } {
  const taken = new Set<string>();
  const questions = interrupts.flatMap((interrupt) => {
    const standard = readInterrupt(interrupt, calls, acceptsEdits);
    return fromDialects((dialect) => dialect.questionsOf?.(interrupt, standard, calls)) ?? standard;
  });
  const read = questions.map(({ pending, tool }) => {
    if (!check.allows(pending.callId)) pending.blocked = true;
    const isShown = !waitsForPage(pending) && !(pending.blocked && taken.has(pending.callId));
    // Two guards may stop the same call. Each gets its own answer.
    if (taken.has(pending.callId)) tool.id = pending.callId = pending.id;
    taken.add(pending.callId);
    return { pending, tools: isShown ? check.review([checkedLater<ToolCall>(tool)]) : [] };
  });
  const gates = read.map(({ pending }) => pending);
  const tools = read.flatMap(({ tools }) => tools);
  const { message, ui } = fromDialects((dialect) => dialect.cardOf?.(interrupts)) ?? {};
  const safeResend = fromDialects((dialect) => dialect.isSafeToResend?.(interrupts)) ?? false;
  // The soonest counts. One that cannot be read sorts first, so that the card says so.
  const timeOf = (time: Json): number => Date.parse(textOf(time) ?? '') || 0;
  const [expiresAt] = interrupts.flatMap(({ expiresAt }) => expiresAt ?? []).sort((a, b) => timeOf(a) - timeOf(b));
  return {
    pause: { id: runId, gates, safeResend },
    request: checkedLater({ id: runId, message, ui, expiresAt, tools }),
    capabilities: {
      edits: tools.some(({ editable }) => editable !== false),
      reasons: gates.some(({ takesReason }) => takesReason),
      safeResend,
    },
  };
}
