import { isNumeric, stringify } from '../model/json/json.js';
import { numberText } from '../model/card/number-text.js';
import { Checker } from '../validation/checker.js';
import { formats } from '../validation/formats.js';
import { readEmpty } from './edits.js';
import type { Field } from './field.js';
import { readNumber } from './number-text.js';
import type { Reading } from './reading.js';
import { attempt, textIn } from './shape.js';
import { keepLineEndings, readJson, withLineFeeds } from './typed-text.js';

/** The text in a field's box. */
export function boxText({ value, shape, memory, format, form }: Field, locale: string): string {
  if (memory.draft) return memory.draft.text;
  if (value === undefined || value === null) return '';
  if (shape.kind === 'json') return stringify(value, '  ');
  if (!isNumeric(value)) return withLineFeeds(value as string);
  return numberText(form.amounts?.withUsualPlaces(String(value), format) ?? value, locale);
}

/** Whether space at either end can only be a slip, as when an address is pasted or a phone's keyboard completes it. */
function hasStraySpace({ shape: { schema }, secret, form }: Field, text: string): boolean {
  if (secret || text.trim() === text) return false;
  if (Object.hasOwn(formats, textIn(schema.format) ?? '') || schema.format === 'url') return true;
  const failures = (typed: string): number => attempt(() => new Checker(form.patterns).check(schema, typed).length, 0);
  return schema.pattern !== undefined && failures(text.trim()) < failures(text);
}

/** What the text in a field's box means. */
export function readBox(field: Field, text: string, locale: string): Reading {
  const { original, value, format } = field;
  const { kind } = field.shape;
  const { amounts } = field.form;
  if (!(kind === 'string' ? text : text.trim())) return readEmpty(field);
  if (kind === 'json') return readJson(text, field.label);
  if (kind === 'number') return amounts?.readAmount(text, locale, format) ?? readNumber(text, locale);
  if (typeof original === 'string' && withLineFeeds(original) === text) return { value: original };
  if (hasStraySpace(field, text)) return readBox(field, text.trim(), locale);
  return (
    amounts?.readAmountText(text, locale, format) ?? { value: keepLineEndings((value as string | null) ?? '', text) }
  );
}
