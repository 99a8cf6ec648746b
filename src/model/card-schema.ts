import * as z from 'zod/mini';
import { cleaned, matching } from './check.js';
import { isNumeric, isObject, type Json } from './json.js';

/** Text that is one binding and nothing else. The first group is its name. */
export const SOLE_BINDING = /^\s*\{([^{}]+)\}\s*$/;

/** An ISO 4217 code, in any case. */
export const CURRENCY_CODE = /^\s*[a-z]{3}\s*$/i;

/** A word as a CMS field or a spreadsheet may hold it. */
export const asWord = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

const isText = (value: unknown, pattern: RegExp): boolean => typeof value === 'string' && pattern.test(value);

/** Python and PHP write null for what they leave out, and a CMS writes empty text. */
function optional<T>(schema: z.ZodMiniType<T>): z.ZodMiniOptional<z.ZodMiniType<T | undefined>> {
  return z.optional(cleaned((value) => (value === null || value === '' ? undefined : value), z.optional(schema)));
}

const text = cleaned((value) => (isNumeric(value) ? String(value) : value), z.string());

const valueFormat = {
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

const field = z.object({
  label: text,
  value: matching<Json>((value) => value !== undefined, 'a value'),
  ...valueFormat,
});

/** DAIN calls a column's label `header`, and may leave it out. */
function asColumn(value: unknown): unknown {
  return isObject(value) ? { ...value, label: value.label ?? value.header ?? value.key } : { label: value };
}

/** Whether a value can be the rows of a table. */
export function isRows(value: unknown): value is (Json[] | Record<string, Json>)[] {
  return Array.isArray(value) && value.every((row) => Array.isArray(row) || isObject(row));
}

/** The properties of each type of block. Children are checked one by one, so that a bad one spoils no other. */
export const blockSchemas = {
  card: z.object({ title: optional(text), content: optional(text), children: optional(z.array(z.unknown())) }),
  text: z.object({ content: text }),
  fields: z.object({ fields: z.array(field) }),
  table: z.object({
    columns: z.array(cleaned(asColumn, z.object({ label: text, key: optional(text), ...valueFormat }))),
    rows: matching<Json[] | string>(
      (value) => isRows(value) || isText(value, SOLE_BINDING),
      'a list of lists or objects, or a binding',
    ),
  }),
  alert: z.object({
    variant: optional(cleaned(asWord, z.enum(['info', 'success', 'warning', 'error']))),
    title: optional(text),
    message: text,
  }),
  code: z.object({ code: text, language: optional(text) }),
  diff: z.object({ before: text, after: text }),
  image: z.object({ src: text, alt: optional(text) }),
};
