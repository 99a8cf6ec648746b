import * as z from 'zod/mini';
import { cleaned, matching } from '../check.js';
import { asWord, isText, optional, SOLE_BINDING, valueFormat } from './format-schema.js';
import { isNumeric, isObject, type Json } from '../json/json.js';

export { CURRENCY_CODE, SOLE_BINDING } from './format-schema.js';

const text = cleaned((value) => (isNumeric(value) ? String(value) : value), z.string());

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
