// Turns what zod finds into one sentence about one place.
import type * as z from 'zod';
import { likelyWord } from '../spelling.js';
import type { KeyPath } from './source.js';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'text in double quotes',
  number: 'a number, without quotes',
  int: 'a whole number',
  boolean: 'true or false, without quotes',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

const isWrongKind = ({ code, path }: Issue): boolean => !path.length && /^invalid_(type|value)$/.test(code);

/** The wording of the issues that the schema does not word itself. */
export const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is missing.';
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'invalid_union') {
    const kinds = issue.errors.flat().flatMap((each) => (each.code === 'invalid_type' && KINDS[each.expected]) || []);
    return `must be ${kinds.join(', or ')}.`;
  }
  if (issue.code !== 'invalid_value') return 'is out of range.';
  const written = typeof issue.input === 'string' ? issue.input : '';
  return `has an unknown value${likelyWord(written, issue.values.map(String))}`;
};

const unknownKeys = (issues: Issue[]): string[] =>
  issues.flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys : []));

/** The issue to mend first. A misspelt key comes before the missing key that it was meant to be. */
export function firstMistake(issues: Issue[], outer: KeyPath = []): [KeyPath, string] {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const place = [...outer, ...(issue.path as KeyPath)];
  if (issue.code === 'unrecognized_keys') return [[...place, issue.keys[0]!], issue.message];
  if (issue.code !== 'invalid_union') return [place, issue.message];
  const [nearest] = issue.errors
    .filter((branch) => !branch.some(isWrongKind))
    .sort((one, other) => unknownKeys(one).length - unknownKeys(other).length || one.length - other.length);
  return nearest ? firstMistake(nearest, place) : [place, issue.message];
}
