import * as z from 'zod/mini';
import { valueText } from '../model/card/bindings.js';
import { check, cleaned, matching } from '../model/check.js';
import { isNumeric, isObject, stringify, type Json } from '../model/json/json.js';
import { toJson } from '../model/json/to-json.js';
import type { Choice } from '../model/request/choices.js';

/** A longer label would push its value out of sight. */
const LONGEST_LABEL = 120;

const listSchema = z.array(
  cleaned(
    (entry) => (isObject(entry) ? entry : { value: entry }),
    z.object({
      value: matching<Json>((value) => value !== undefined, 'a value'),
      label: z.optional(matching<Json>((label) => typeof label === 'string' || isNumeric(label), 'text')),
    }),
  ),
);

function shortened(label: string): string {
  const characters = [...label.replace(/[\t\n\r ]+/g, ' ').trim()];
  return characters.slice(0, LONGEST_LABEL).join('') + (characters.length > LONGEST_LABEL ? '…' : '');
}

/** Copies a host's list. A bare value is its own label, and a value that repeats counts once. Throws at a mistake. */
export function checkChoices(list: unknown, field: string): Choice[] {
  // A host's entries are often whole records, of which the rest need not be JSON.
  const bare = (entry: unknown): unknown =>
    isObject(entry) ? { value: entry.value, label: entry.label ?? '' } : entry;
  const entries = check(listSchema, toJson(Array.isArray(list) ? list.map(bare) : (list ?? null), field), field);
  const byValue = new Map<string, Choice>();
  for (const { value, label } of entries) {
    const key = stringify(value);
    if (!byValue.has(key)) byValue.set(key, { value, label: shortened(valueText(label ?? '')) || valueText(value) });
  }
  return [...byValue.values()];
}

/** Text without its case, accents and widths. */
const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The choices whose label or value holds each word of a query. */
export function matchingChoices(choices: readonly Choice[], query: string): Choice[] {
  const words = folded(query).split(/\s+/);
  return choices.filter(({ value, label }) => {
    const text = folded(`${label} ${valueText(value)}`);
    return words.every((word) => text.includes(word));
  });
}

/** The one choice whose value a text spells out, as when an id is pasted. */
export function spelledOut(choices: readonly Choice[], text: string): Choice | undefined {
  const typed = text.trim();
  const [choice, other] = choices.filter(({ value, label }) => valueText(value) === typed || label === typed);
  return choice && !other && valueText(choice.value) === typed ? choice : undefined;
}
