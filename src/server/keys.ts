import type { Scope } from '../assistant/calls/ledger.js';

/** Completes the sentence "… must be". */
export const KEY_RULE = 'text of 1 to 200 characters, without control characters';

/** Whether text can name a user, a conversation or a call. A database would refuse other text, or merge two names. */
export function isKey(value: unknown): value is string {
  return typeof value === 'string' && value.length <= 200 && /^[^\p{Cc}\p{Cs}]+$/u.test(value);
}

export function requireKey(name: string, value: unknown): string {
  if (!isKey(value)) throw new TypeError(`${name} must be ${KEY_RULE}.`);
  return value;
}

/** A conversation's keys, in the order in which queries take them. */
export const keysOf = ({ user, conversationId }: Scope): string[] => [
  requireKey('user', user),
  requireKey('conversationId', conversationId),
];
