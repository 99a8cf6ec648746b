import type { Decision } from '../../model/request/decision.js';
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import type { Capabilities } from '../../model/transport.js';
import type { CallCheck } from '../call-check.js';
import { objectOf, objectsOf, requiredText, textOf, type Fields } from '../wire.js';
import { argumentsOf, type WireCall } from './messages.js';

/** What must be remembered of an interrupt in order to answer it. */
export interface PendingInterrupt {
  id: string;
  /** The id of its call on the card, which is the interrupt's own where it has no tool call. */
  callId: string;
  /**
   * The shape of the answer: `{approved}`, a bare boolean, the form's object, the form's one value,
   * or the result of a page tool.
   */
  answer: 'approval' | 'boolean' | 'form' | 'value' | 'page';
  takesReason?: boolean;
  /** It can only be declined. A result under its call's id may be another call's. */
  blocked?: boolean;
}

/** A run that ended in interrupts. */
export interface Pause {
  /** The run's id, which is also that of its request. */
  id: string;
  gates: PendingInterrupt[];
  safeResend?: boolean;
  /** The server has taken an answer. */
  answered?: boolean;
}

const STANDARD_REASONS = ['tool_call', 'input_required', 'confirmation'];

/** The schema of a property, which may sit in a branch of the response schema. */
function propertyOf(schema: JsonObject, name: string): Json | undefined {
  const branches = [schema.oneOf, schema.anyOf, schema.allOf].flatMap(objectsOf);
  return objectOf(schema.properties)[name] ?? branches.map((branch) => propertyOf(branch, name)).find(Boolean);
}

/** The call that an interrupt is about. The Strands adapter names it only inside the interrupt's id. */
export function callIdOf(interrupt: JsonObject, id: string, calls: Map<string, WireCall>): string | undefined {
  return textOf(interrupt.toolCallId) ?? id.split(':').find((piece) => calls.has(piece));
}

function readInput(id: string, schema: JsonObject, hint: Json | undefined): { gate: PendingInterrupt; tool: Fields } {
  const isForm = schema.type === 'object' || isObject(schema.properties);
  const { $defs, ...value } = Object.keys(schema).length > 0 ? schema : ({ type: 'string' } as JsonObject);
  const wrapper = { type: 'object', properties: { value }, required: ['value'], ...($defs && { $defs }) };
  return {
    gate: { id, callId: id, answer: isForm ? 'form' : 'value' },
    tool: { name: 'action', id, hint, config: {}, schema: isForm ? schema : wrapper },
  };
}

function readInterrupt(
  interrupt: JsonObject,
  calls: Map<string, WireCall>,
  acceptsEdits: boolean,
): { gate: PendingInterrupt; tool: Fields } {
  const id = requiredText(interrupt, 'id', 'interrupt');
  const reason = textOf(interrupt.reason) ?? '';
  const schema = objectOf(interrupt.responseSchema);
  const metadata = objectOf(interrupt.metadata);
  const callId = callIdOf(interrupt, id, calls);
  const call = calls.get(callId ?? '');
  const name = call?.function.name ?? textOf(metadata.toolName) ?? 'action';
  let hint = interrupt.message ?? (STANDARD_REASONS.includes(reason) ? undefined : reason || undefined);
  // TanStack's message says no more than the card does.
  if (hint === `Approval required to run ${name}`) hint = undefined;

  const asksOtherFields = !callId && isObject(schema.properties) && !propertyOf(schema, 'approved');
  if (reason === 'input_required' || asksOtherFields) return readInput(id, schema, hint);

  const editedArgs = propertyOf(schema, 'editedArgs');
  const { $defs } = schema;
  const tool: Fields = {
    name,
    hint,
    config: call ? argumentsOf(call) : metadata.input,
    schema: isObject(editedArgs) ? { ...($defs && { $defs }), ...editedArgs } : undefined,
    ...objectOf(metadata.confirmation),
    id: callId ?? id,
  };
  const isBoolean = schema.type === 'boolean';
  if (isBoolean || !(editedArgs || tool.payload || (acceptsEdits && callId))) tool.editable = false;
  const answer = reason === 'tanstack:client_tool_execution' ? 'page' : isBoolean ? 'boolean' : 'approval';
  return { gate: { id, callId: callId ?? id, answer, takesReason: Boolean(propertyOf(schema, 'reason')) }, tool };
}

/** Reads a run's interrupts as one request. Its calls are checked later, so that bad ones can still be declined. */
export function readPause(
  runId: string,
  interrupts: JsonObject[],
  calls: Map<string, WireCall>,
  check: CallCheck,
  acceptsEdits = false,
): { pause: Pause; request: ConfirmationRequest; capabilities: Capabilities } {
  const taken = new Set<string>();
  const read = interrupts.map((interrupt) => {
    const { gate, tool } = readInterrupt(interrupt, calls, acceptsEdits);
    // Two guards may stop the same call. Each gets its own answer.
    if (!check.allows(gate.callId)) gate.blocked = true;
    const isShown = gate.answer !== 'page' && !(gate.blocked && taken.has(gate.callId));
    if (taken.has(gate.callId)) tool.id = gate.callId = gate.id;
    taken.add(gate.callId);
    return { gate, tools: isShown ? check.review([tool as unknown as ToolCall]) : [] };
  });
  const gates = read.map(({ gate }) => gate);
  const tools = read.flatMap(({ tools }) => tools);
  const metadata = interrupts.map((interrupt) => objectOf(interrupt.metadata));
  const { message, ui } = objectOf(metadata.find(({ request }) => request)?.request);
  const safeResend = metadata.every(({ safeResend }) => safeResend === true);
  // The soonest counts. One that cannot be read sorts first, so that the card says so.
  const timeOf = (time: Json): number => Date.parse(textOf(time) ?? '') || 0;
  const [expiresAt] = interrupts.flatMap(({ expiresAt }) => expiresAt ?? []).sort((a, b) => timeOf(a) - timeOf(b));
  return {
    pause: { id: runId, gates, safeResend },
    request: { id: runId, message, ui, expiresAt, tools } as unknown as ConfirmationRequest,
    capabilities: {
      edits: tools.some(({ editable }) => editable !== false),
      reasons: gates.some(({ takesReason }) => takesReason),
      safeResend,
    },
  };
}

/** The payload that answers a gate, or `undefined` where it is cancelled. */
export function payloadFor(gate: PendingInterrupt, decision?: Decision): Json | Fields | undefined {
  const { approved = false, edited, config, payload, reason } = decision ?? {};
  if (gate.answer === 'boolean') return approved;
  if (gate.answer === 'approval') {
    if (!approved) return { approved, reason: (gate.takesReason && reason) || undefined };
    return { approved, payload, editedArgs: edited && !payload ? config : undefined };
  }
  if (!approved) return undefined;
  return gate.answer === 'value' ? (config?.value ?? null) : (config ?? {});
}
