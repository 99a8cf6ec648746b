import type { Report } from '../model/decision.js';
import type { Json } from '../model/json.js';
import { asText, objectOf, textOf } from './wire.js';

// "Cancelled" alone is missing on purpose: it is also what a tool that cancels an order says when it has run.
const REJECTION =
  /reject|declin|denied|not (approved|confirmed)|cancell?ed by|(user|call|request|execution) (is |was )?cancel|"(approved|confirmed)":false/i;

function isError(result: Json | undefined): boolean {
  const { error, isError, status } = objectOf(result);
  return Boolean(error) || isError === true || status === 'error' || /^Error\b/.test(textOf(result) ?? '');
}

/**
 * Judges a result from a protocol that gives success, failure and rejection the same shape.
 * For a declined call, a result that reads as neither an error nor a rejection is evidence that the tool ran.
 */
export function judgeResult(result: Json | undefined, declined: boolean): Report {
  const text = result === undefined ? undefined : asText(result);
  if (isError(result)) {
    return declined ? { status: 'declined' } : { status: 'failed', text: textOf(objectOf(result).error) ?? text };
  }
  return { status: declined && (!text || REJECTION.test(text)) ? 'declined' : 'succeeded', text };
}
