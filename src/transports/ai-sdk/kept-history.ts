// What of a history may be stored and sent again.
import type { Json } from '../../model/json/json.js';
import { historyBudget } from '../history-budget.js';
import type { TypedSecrets } from '../secrets/typed-secrets.js';
import { toolNameOf, type UiMessage, type Part } from './history.js';

/** A part with other values. A server checks a finished call against its tool's schemas, unless the call is dynamic. */
function changed(part: Part, values: Record<string, Json | undefined>): Part {
  const changes = Object.entries(values).filter(([field, value]) => value !== undefined && value !== part[field]);
  if (changes.length === 0) return part;
  const dynamic = part.state === 'output-available' && { type: 'dynamic-tool', toolName: toolNameOf(part) };
  return { ...part, ...Object.fromEntries(changes), ...dynamic };
}

function mapped(part: Part, fields: string[], change: (value: Json) => Json): Part {
  const present = fields.filter((field) => part[field] !== undefined);
  return changed(part, Object.fromEntries(present.map((field) => [field, change(part[field] as Json)])));
}

/** A history with the long results and answers shortened that do not fit the budget. */
export function withinBudget(messages: UiMessage[], room?: number): UiMessage[] {
  const fit = historyBudget(room);
  // A provider wants its reasoning, and the results of its own tools, back as it gave them.
  const fitPart = (part: Part): Part =>
    part.providerExecuted || part.type === 'reasoning' ? part : mapped(part, ['output', 'errorText', 'text'], fit);
  const fitMessage = (message: UiMessage): UiMessage =>
    message.role === 'assistant' ? { ...message, parts: message.parts.toReversed().map(fitPart).reverse() } : message;
  return messages.toReversed().map(fitMessage).reverse();
}

/** The message that a decision continues, with a mask for each secret that the person typed. */
export function withoutSecrets(message: UiMessage, secrets: TypedSecrets): UiMessage {
  const hide = (value: Json): Json => (secrets.areIn(value) ? secrets.hide(value) : value);
  const parts = message.parts.map((part) => {
    const masked = changed(part, { input: secrets.maskedArguments(part.toolCallId, part.input) });
    return mapped(masked, ['output', 'errorText', 'text', 'data'], hide);
  });
  return { ...message, parts };
}
