import * as z from 'zod/mini';
import type { ValueFormat } from './card.js';
import { check, cleaned, matching } from '../check.js';
import { UserFacingError } from '../user-facing-error.js';
import { localized } from '../strings.js';

/** Text that is one binding and nothing else. The first group is its name. */
export const SOLE_BINDING = /^\s*\{([^{}]+)\}\s*$/;

/** An ISO 4217 code, in any case. */
export const CURRENCY_CODE = /^\s*[a-z]{3}\s*$/i;

/** A word as a CMS field or a spreadsheet may hold it. */
export const asWord = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

export const isText = (value: unknown, pattern: RegExp): boolean => typeof value === 'string' && pattern.test(value);

/** Python and PHP write null for what they leave out, and a CMS writes empty text. */
export function optional<T>(schema: z.ZodMiniType<T>): z.ZodMiniOptional<z.ZodMiniType<T | undefined>> {
  return z.optional(cleaned((value) => (value === null || value === '' ? undefined : value), z.optional(schema)));
}

/** The properties that say how a value is written. */
export const valueFormat = {
  format: optional(cleaned(asWord, z.enum(['currency', 'number', 'date']))),
  currency: optional(
    matching<string>(
      (value) => isText(value, CURRENCY_CODE) || isText(value, SOLE_BINDING),
      'a three-letter code such as EUR, or a binding',
    ),
  ),
  scale: optional(
    cleaned(
      (value) => (isText(value, /^\s*\d+\s*$/) ? Number(value) : value),
      matching<number>((value) => typeof value === 'number' && /^1?\d$/.test(`${value}`), 'a whole number below 20'),
    ),
  ),
};

export const formatSchema = z.object(valueFormat);

/** Checks one entry of `formats`. No key may be unknown: without its `scale`, cents would be shown as euros. */
export function checkFormat(source: unknown, field: string): ValueFormat {
  const format = check(formatSchema, source, field);
  const unknown = Object.keys(source as object).find((key) => !Object.hasOwn(valueFormat, key));
  if (unknown !== undefined) throw new UserFacingError(localized('fieldInvalid', { field: `${field}.${unknown}` }));
  if (format.format === 'currency' && !format.currency) {
    throw new UserFacingError(localized('fieldMissing', { field: `${field}.currency` }));
  }
  return format;
}

/** Whether a field or a column asks for any formatting. */
export function hasFormat({ format, currency, scale }: ValueFormat): boolean {
  return (format ?? currency ?? scale) !== undefined;
}
