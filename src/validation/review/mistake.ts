import { clipped } from '../../model/clipped.js';
import { stringify, type Json } from '../../model/json/json.js';
import { meantWord } from '../../model/spelling.js';

/** Something that an integrator wrote and the widget passes over. It is for them alone, and so only in English. */
export interface Mistake {
  /** Its place, such as `request.tools[0].schema.type`. */
  field: string;
  /** A sentence that starts with the place. */
  message: string;
}

export function mistake(field: string, what: string, meant?: string): Mistake {
  return { field, message: `${field} ${what}.${meant === undefined ? '' : ` Did you mean ${JSON.stringify(meant)}?`}` };
}

/** A value, short enough for a sentence. */
export const quoted = (value: Json): string => clipped(stringify(value), 60);

/** Each name is compared with each known one, so there is a limit to how many are. */
const MAX_COMPARED = 300;

export const suggest = (word: Json, known: readonly string[]): string | undefined =>
  typeof word === 'string' ? meantWord(word, known.slice(0, MAX_COMPARED)) : undefined;

/** The keys of an object that are misspellings of known ones. Any other key may be the host's own. */
export function* misspeltKeys(
  object: object,
  known: readonly string[],
  field: string,
  synonyms: Record<string, string> = {},
): Generator<Mistake> {
  for (const key of Object.keys(object).slice(0, MAX_COMPARED)) {
    if (known.includes(key) || key === '$schema') continue;
    const meant = Object.hasOwn(synonyms, key) ? synonyms[key] : suggest(key, known);
    if (meant) yield mistake(`${field}.${key}`, 'is not known, and has no effect', meant);
  }
}
