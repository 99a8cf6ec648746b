import type { ToolCall } from '@ag-ui/core';
import { randomId } from '../../model/id.js';
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { ChatMessage } from '../../model/transport.js';
import type { WholeCall } from '../call-check.js';
import { asText, jsonOrText, objectOf, objectsOf, textOf } from '../wire.js';

/** A call, as an assistant's message holds it. */
export type AgUiCall = ToolCall;

/** An AG-UI message. Fields that a server adds are kept. */
export interface AgUiMessage {
  id: string;
  role: string;
  content?: Json;
  toolCalls?: AgUiCall[];
  toolCallId?: string;
  error?: string;
  /** What the model's provider wants back as it is, such as a signature. */
  encryptedValue?: string;
}

export const messagesFrom = (history: readonly ChatMessage[]): AgUiMessage[] =>
  history.map(({ role, text }) => ({ id: randomId(), role, content: text }));

/** A call's arguments, or their text where it is not JSON. */
export const argumentsOf = (call: AgUiCall): Json => jsonOrText(call.function.arguments.trim() || '{}');

/** A call as it is shown. A tool may take a bare value. */
export function wholeCall(call: AgUiCall): WholeCall {
  const args = argumentsOf(call);
  return { id: call.id, name: asText(call.function.name), config: isObject(args) ? args : { input: args } };
}

function readCall(call: JsonObject): AgUiCall {
  const { name, arguments: args } = objectOf(call.function);
  const called = { name: textOf(name) ?? '', arguments: asText(args ?? '') };
  return { ...call, id: asText(call.id ?? ''), type: 'function', function: called };
}

/** Reads messages into copies that are deep enough for their text and arguments to grow. */
export function copyMessages(messages: unknown): AgUiMessage[] {
  return objectsOf(messages).map(({ toolCalls, ...message }) => ({
    ...message,
    id: asText(message.id ?? ''),
    role: asText(message.role ?? ''),
    ...(toolCalls && { toolCalls: objectsOf(toolCalls).map(readCall) }),
  }));
}
