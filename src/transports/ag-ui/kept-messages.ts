// What of a thread's messages may be stored and sent again.
import { stringify, type Json, type JsonObject, type Path, own } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';
import { historyBudget } from '../history-budget.js';
import type { TypedSecrets } from '../secrets/typed-secrets.js';
import { asText, listOf, replacedAt } from '../wire.js';
import { argumentsOf, type AgUiMessage, type AgUiCall } from './messages.js';

/** Messages with the long results and answers shortened that do not fit the budget. */
export function withinBudget(messages: AgUiMessage[], room?: number): AgUiMessage[] {
  const fit = historyBudget(room);
  const fitted = messages.toReversed().flatMap((message) => {
    const { role, content, error } = message;
    // Reasoning may be signed, so it stays whole or not at all.
    if (role === 'reasoning') return fit(content ?? '') === (content ?? '') ? message : [];
    if (content === undefined || (role !== 'tool' && role !== 'assistant')) return message;
    return { ...message, content: fit(content), ...(error && { error: asText(fit(error)) }) };
  });
  return fitted.reverse();
}

/** A message with a mask for each secret in its text. */
export function withoutEchoes(message: AgUiMessage, secrets: TypedSecrets): AgUiMessage {
  const { role, content, error } = message;
  if (content === undefined || role === 'user') return message;
  return { ...message, content: secrets.hide(content), ...(error && { error: secrets.hideInText(asText(error)) }) };
}

/** A call with a mask wherever the person has typed a secret for its tool. */
export function maskedCall(call: AgUiCall, secretPaths: JsonObject): AgUiCall {
  const { name } = call.function;
  const paths = listOf(own(secretPaths, name)).map(listOf) as Path[];
  if (paths.length === 0) return call;
  const args = argumentsOf(call);
  // Arguments that were cut short cannot be searched.
  const masked: Json = typeof args === 'string' ? {} : replacedAt(args, paths, MASK);
  return { ...call, function: { name, arguments: stringify(masked) } };
}
