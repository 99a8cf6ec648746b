// Whatever an interrupt says goes on the card, understood or not.
import { isObject, type JsonObject } from '../../model/json/json.js';
import { asText, type Fields } from '../wire.js';

export const STANDARD_REASONS = ['tool_call', 'input_required', 'confirmation'];

/** The fields of an interrupt and of its metadata that have a place on the card, or are no concern of the person's. */
const PLACED = /^(id|reason|message|toolCallId|responseSchema|expiresAt|metadata|subagentRunId)$/;
const PLACED_METADATA = /^(confirmation|request|safeResend|strandsName)$/;

/** A call that also shows these details of its pause: as its arguments if it has none, or else below its question. */
export function withDetails(tool: Fields, details: JsonObject): Fields {
  if (Object.keys(details).length === 0) return tool;
  if (tool.config === undefined && tool.editable === false) return { ...tool, config: details };
  return { ...tool, hint: [tool.hint, details].filter(Boolean).map(asText).join('\n') };
}

/** What an interrupt says that the standard has no place for. */
export function unplacedDetails(interrupt: JsonObject): JsonObject {
  const { reason, message, metadata } = interrupt;
  const unplaced = (fields: JsonObject, placed: RegExp): JsonObject =>
    Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== null && !placed.test(name)));
  const details = unplaced(interrupt, PLACED);
  if (reason && message && reason !== message && !STANDARD_REASONS.includes(reason as string)) details.reason = reason;
  const extras = unplaced(isObject(metadata) ? metadata : { metadata: metadata ?? null }, PLACED_METADATA);
  const clashes = Object.keys(extras).some((name) => Object.hasOwn(details, name));
  return { ...details, ...(clashes ? { metadata: extras } : extras) };
}
