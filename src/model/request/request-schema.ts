import * as z from 'zod/mini';
import type { ValueFormat } from '../card/card.js';
import { cleaned, jsonObject, matching, withoutNulls } from '../check.js';
import { asWord, checkFormat } from '../card/format-schema.js';
import { equal, isNumeric, isObject, type Json, type JsonObject } from '../json/json.js';
import type { ToolPresentation } from './request.js';

// A CMS field stores true and false as text.
function asFlag(value: unknown): unknown {
  const word = asWord(value);
  return word === 'true' || word === 'false' ? word === 'true' : value;
}

/** A mistake in a format leaves its value as it is written. That is no reason to refuse the call. */
function soundFormats(value: unknown): unknown {
  const entries = Object.entries(isObject(value) ? value : {}).flatMap(([name, format]) => {
    try {
      return [[name, checkFormat(format, name)]];
    } catch {
      return [];
    }
  });
  return Object.fromEntries(entries);
}

const isNameList = (value: unknown): boolean => Array.isArray(value) && value.every((name) => typeof name === 'string');

/** A decline that equals the confirmation, stated or usual, would be read as yes. */
function areAnswers(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { confirm = { approved: true }, decline } = value;
  return !equal(confirm, decline);
}

const text = z.optional(z.string());
const flag = z.optional(cleaned(asFlag, z.boolean()));
const id = z.optional(cleaned((value) => (isNumeric(value) ? String(value) : value), z.string()));
const card = z.optional(matching<Json>(isObject, 'a card'));

const presentation = {
  title: text,
  description: text,
  hint: text,
  schema: z.optional(jsonObject),
  formats: z.optional(cleaned(soundFormats, matching<Record<string, ValueFormat>>(isObject, 'formats by argument'))),
  choices: z.optional(
    cleaned((value) => (isObject(value) ? value : {}), matching<JsonObject>(isObject, 'choices by argument')),
  ),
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
  risk: z.optional(cleaned(asWord, z.enum(['low', 'medium', 'high']))),
  confirmLabel: text,
  cancelLabel: text,
  ui: card,
  blocked: flag,
  answers: z.optional(matching<ToolPresentation['answers']>(areAnswers, 'an object whose confirm and decline differ')),
};

/** The fields of a catalog's entry. */
export const PRESENTATION_KEYS = Object.keys(presentation);

export const presentationSchema = cleaned(withoutNulls, z.object(presentation));

const callSchema = cleaned(
  (value) => (typeof value === 'string' ? { name: value } : withoutNulls(value)),
  z.object({
    ...presentation,
    name: matching<string>((name) => typeof name === 'string' && name.trim() !== '', "a tool's name"),
    id,
    config: z.optional(jsonObject),
    payload: z.optional(jsonObject),
    remember: flag,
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
