import * as z from 'zod/mini';
import { clipped } from './clipped.js';
import { isNumeric, isObject, type JsonObject } from './json/json.js';
import { UserFacingError } from './user-facing-error.js';
import { fieldName } from './json/to-json.js';
import { localized } from './strings.js';

const EXPECTED: Record<string, string> = {
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  number: 'a number',
};

function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(clipped(value, 40));
  if (Array.isArray(value)) return 'a list';
  return value === null || typeof value !== 'object' || isNumeric(value) ? String(value) : 'an object';
}

function expectation(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === 'invalid_type') return EXPECTED[issue.expected] ?? 'an object';
  if (issue.code === 'invalid_value') return `one of ${issue.values.join(', ')}`;
  return issue.code === 'custom' ? (issue.params?.expected as string | undefined) : undefined;
}

/** Parses a value, or throws a {@link UserFacingError} that names the first wrong field and the cause. */
export function check<T>(schema: z.ZodMiniType<T>, value: unknown, root: string): T {
  const result = z.safeParse(schema, value, { reportInput: true });
  if (result.success) return result.data;

  const issue = result.error.issues[0]!;
  const field = fieldName(root, issue.path);
  const expected = expectation(issue);
  if (issue.input === undefined) throw new UserFacingError(localized('fieldMissing', { field }));
  if (!expected) throw new UserFacingError(localized('fieldInvalid', { field }));
  throw new UserFacingError(localized('fieldType', { field, expected, found: describeValue(issue.input) }));
}

/** A schema for whatever passes `test`. `expected` completes the sentence "… must be". */
export function matching<T>(test: (value: unknown) => boolean, expected: string): z.ZodMiniType<T> {
  return z.custom<T>(test, { params: { expected } });
}

/** Cleans a value before a schema sees it. */
export function cleaned<T>(clean: (value: unknown) => unknown, schema: z.ZodMiniType<T>): z.ZodMiniType<T> {
  return z.pipe(z.transform(clean), schema as z.ZodMiniType<T, never>);
}

/** Drops the null fields of an object: Python and PHP write null for what they leave out. */
export function withoutNulls(value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null)) : value;
}

/** Any object, passed through as it is. PHP writes an empty one as `[]`. */
export const jsonObject = cleaned(
  (value) => (Array.isArray(value) && !value.length ? {} : value),
  matching<JsonObject>(isObject, 'an object'),
);
