import { isObject, own } from '../../model/json/json.js';
import { fill, type LocalizedText, type Phrase, type Values } from '../../model/localized-text.js';
import { baseLanguage } from './language.js';
import type { Strings } from './settings.js';

/** The phrases that stand in for the English ones. */
export interface Wording {
  locale?: string;
  strings?: Strings;
  /** The phrases of the page's language. English, which also stands in for one that failed to load, is `null`. */
  translation?: Strings | null;
}

export const phraseOf = (code: string, { strings, translation }: Wording): Phrase | undefined =>
  own(strings, code) ?? own(translation ?? undefined, code);

/**
 * A note's sentence in the page's language, with its slots still open, and what goes into them.
 * A note from an earlier release may lack a value that today's translation needs, and then stays as it came.
 */
export function translateNote(note: LocalizedText, wording: Wording): [sentence: string, values: Values] {
  const { message, code = '', notes } = note;
  const values = { message, ...note.values };
  const phrase = phraseOf(code, wording);
  const slots = own(wording.strings, code) ? [] : [...JSON.stringify(phrase ?? '').matchAll(/\{(\w+)\}/g)];
  const fits = phrase && slots.every(([, slot]) => slot! in values);
  const translate = translatorOf(notes, wording);
  const filling = Object.entries(values).map(
    ([name, value]) => [name, typeof value === 'string' ? translate(value) : value] as const,
  );
  const sentence = fits
    ? fill(phrase, { n: note.values?.n as number }, baseLanguage(wording.locale ?? 'en'))
    : '{message}';
  return [sentence, Object.fromEntries(filling)];
}

export const noteText = (note: LocalizedText, wording: Wording): string => fill(...translateNote(note, wording));

const isNote = (note: unknown): note is LocalizedText =>
  isObject(note) && typeof note.message === 'string' && !!note.message && typeof note.code === 'string';

/** Gives a function that translates those sentences of a text for which a server sent `notes`. They are not yet checked. */
export function translatorOf(notes: unknown, wording: Wording): (text: string) => string {
  const pairs = (Array.isArray(notes) ? notes : [])
    .filter(isNote)
    .map((note) => [note.message, noteText(note, wording)] as const);
  return (text) => pairs.reduce((shown, [english, translated]) => shown.replace(english, () => translated), text);
}
