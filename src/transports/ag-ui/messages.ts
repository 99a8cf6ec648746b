import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { WholeCall } from '../call-check.js';
import { asText, jsonOrText, objectOf, objectsOf } from '../wire.js';

/** A call, as an assistant's message holds it. */
export interface WireCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** An AG-UI message. Fields that a server adds are kept. */
export interface AgUiMessage {
  id: string;
  role: string;
  content?: Json;
  toolCalls?: WireCall[];
  toolCallId?: string;
  error?: string;
}

/** A call's arguments, or their text where it is not JSON. */
export const argumentsOf = (call: WireCall): Json => jsonOrText(call.function.arguments.trim() || '{}');

/** A call as it is shown. A tool may take a bare value. */
export function wholeCall(call: WireCall): WholeCall {
  const args = argumentsOf(call);
  return { id: call.id, name: asText(call.function.name), config: isObject(args) ? args : { input: args } };
}

/** Copies messages deeply enough that their text and arguments can grow. */
export function copyMessages(messages: unknown): AgUiMessage[] {
  const copyCall = (call: JsonObject): object => {
    const { name, arguments: args } = objectOf(call.function);
    return { ...call, function: { name, arguments: asText(args ?? '') } };
  };
  return objectsOf(messages).map(({ toolCalls, ...message }) => ({
    ...message,
    ...(toolCalls && { toolCalls: objectsOf(toolCalls).map(copyCall) }),
  })) as unknown as AgUiMessage[];
}
