import type { Report } from '../model/decision.js';
import type { Json } from '../model/json.js';
import { asText, objectOf, textOf } from './wire.js';

const REJECTION =
  /reject|declin|denied|(skipp|abort|refus)ed(?!":)|n[o']t (approv|confirm|run|execut|sen)|cancell?ed by|user cancel|"(approved|confirmed)":false/i;

/** "Cancelled" is also what a tool that cancels an order says when it has run. */
const isRejection = (text: string, toolName: string): boolean =>
  REJECTION.test(text) || (/cancel/i.test(text) && !/cancel/i.test(toolName));

function isError(result: Json | undefined): boolean {
  const { error, isError, status, ok, success = ok } = objectOf(result);
  if (error || isError === true || success === false) return true;
  return status === 'error' || status === 'failed' || /^Error\b/.test(textOf(result) ?? '');
}

/**
 * Judges a result from a protocol that gives success, failure and rejection the same shape.
 * For a declined call, a result that reads as neither an error nor a rejection is evidence that the tool ran.
 */
export function judgeResult(result: Json | undefined, declined: boolean, toolName = ''): Report {
  const text = result === undefined ? undefined : asText(result);
  if (isError(result)) {
    return declined ? { status: 'declined' } : { status: 'failed', text: textOf(objectOf(result).error) ?? text };
  }
  return { status: declined && (!text || isRejection(text, toolName)) ? 'declined' : 'succeeded', text };
}
