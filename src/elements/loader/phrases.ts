import { fill, type Phrase, type Values } from '../../model/localized-text.js';

/** The few phrases that are shown before the chat is there. The build copies them from its tables. */
export const CODES = ['openChat', 'openChatWaiting', 'chunkFailed', 'tryAgain'] as const;

export type PhraseCode = (typeof CODES)[number];

export type Phrases = Record<PhraseCode, Phrase>;

/** From the build: the English phrases, and the languages that have a `loader-<language>.js`. */
declare const ENGLISH: Phrases, LANGUAGES: string[];

/** The phrases of a base language, or nothing where there are none or they did not come. */
export async function loadPhrases(language: string): Promise<Phrases | undefined> {
  if (!LANGUAGES.includes(language)) return undefined;
  return import(/* @vite-ignore */ `./loader-${language}.js`).then(
    (module: { default: Phrases }) => module.default,
    () => undefined,
  );
}

/** What stands in for the English phrases: the host's `strings`, unchecked, and those of the page's language. */
export interface Wording {
  strings: unknown;
  language: string;
  phrases?: Phrases;
}

export function translate({ strings, language, phrases }: Wording, code: PhraseCode, values?: Values): string {
  try {
    const own = (typeof strings === 'string' ? JSON.parse(strings) : strings) as Phrases;
    return fill(own[code], values, language);
  } catch {
    // The host has no phrase for this, or none that can be read.
    return fill((phrases ?? ENGLISH)[code], values, phrases && language);
  }
}
