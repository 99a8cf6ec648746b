import * as z from 'zod/mini';
import type { ValueFormat } from './card.js';
import { cleaned, jsonObject, matching, withoutNulls } from './check.js';
import { isNumeric, isObject, type Json } from './json.js';

const lowerCase = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

// A CMS field stores true and false as text.
function asFlag(value: unknown): unknown {
  const word = lowerCase(value);
  return word === 'true' || word === 'false' ? word === 'true' : value;
}

const isNameList = (value: unknown): boolean => Array.isArray(value) && value.every((name) => typeof name === 'string');

const text = z.optional(z.string());
const flag = z.optional(cleaned(asFlag, z.boolean()));
const id = z.optional(cleaned((value) => (isNumeric(value) ? String(value) : value), z.string()));
const card = z.optional(matching<Json>(isObject, 'a card'));

const presentation = {
  title: text,
  description: text,
  hint: text,
  schema: z.optional(jsonObject),
  formats: z.optional(matching<Record<string, ValueFormat>>(isObject, 'an object')),
  editable: z.optional(
    cleaned(
      asFlag,
      matching<boolean | string[]>(
        (value) => typeof value === 'boolean' || isNameList(value),
        'true, false or a list of argument names',
      ),
    ),
  ),
  required: flag,
  selected: flag,
  dependsOn: z.optional(matching<string[]>(isNameList, 'a list of keys')),
  risk: z.optional(cleaned(lowerCase, z.enum(['low', 'medium', 'high']))),
  confirmLabel: text,
  cancelLabel: text,
  ui: card,
  blocked: flag,
};

export const presentationSchema = cleaned(withoutNulls, z.object(presentation));

const callSchema = cleaned(
  (value) => (typeof value === 'string' ? { name: value } : withoutNulls(value)),
  z.object({
    ...presentation,
    name: matching<string>((name) => typeof name === 'string' && name.trim() !== '', "a tool's name"),
    id,
    config: z.optional(jsonObject),
    payload: z.optional(jsonObject),
  }),
);

export const requestSchema = cleaned(
  withoutNulls,
  z.object({
    id,
    message: text,
    ui: card,
    expiresAt: text,
    tools: z.array(callSchema),
    configs: z.optional(jsonObject),
  }),
);
