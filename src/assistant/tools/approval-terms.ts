import { isObject } from '../../model/json/json.js';

const isRole = (role: unknown): boolean =>
  typeof role === 'string' && /^[^\p{Cc}]{1,200}$/u.test(role) && !!role.trim();

/** What is wrong with an `{by, expiresIn?}`, if anything. */
export function faultInTerms(terms: unknown): string | undefined {
  if (!isObject(terms)) return 'approval must be {by, expiresIn?}, or a function that returns that or nothing.';
  const { by, expiresIn = Infinity, ...others } = terms;
  const [stray] = Object.keys(others);
  const roles = [by].flat();
  if (stray) return `approval has "${stray}", but takes only by and expiresIn.`;
  if (!roles.length || !roles.every(isRole)) return 'approval.by must name a role, or a list of roles.';
  return typeof expiresIn === 'number' && expiresIn >= 1
    ? undefined
    : 'approval.expiresIn must be at least 1 millisecond.';
}

/** What can be found wrong with a tool's `approval` at start-up. */
export const faultInRule = (rule: unknown): string | undefined =>
  rule === undefined || typeof rule === 'function' ? undefined : faultInTerms(rule);
