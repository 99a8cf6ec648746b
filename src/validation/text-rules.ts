import { own, type Json, type JsonObject } from '../model/json/json.js';
import { spend } from './budget.js';
import { here, unchecked, type Failure } from './failure.js';
import { formats, lenientFormats } from './formats.js';
import { objectIn, propertySchemas } from './schema.js';
import { localized } from './strings.js';

/** What searches texts for a schema's patterns. */
export interface Patterns {
  matchesPattern: (pattern: string, text: string) => boolean;
  patternFailure: (pattern: string, text: string) => Failure | undefined;
}

/** For a schema that has no pattern. Should it have one after all, that counts as unchecked, and never as matched. */
export const NO_PATTERNS: Patterns = {
  matchesPattern() {
    throw new Error('The code for patterns is not loaded.');
  },
  patternFailure: () => unchecked(),
};

/** Hears of each text that a pattern applies to. */
export type OnSearch = (pattern: string, text: string) => void;

const EXAMPLES = {
  date: '2030-01-31',
  time: '14:30:00Z',
  'date-time': '2030-01-31T14:30:00Z',
  duration: 'P1DT12H',
  uri: 'https://example.com/page',
};

function formatFailure(format: string, text: string): Failure | undefined {
  const name = format === 'url' ? 'uri' : format;
  if (own(formats, name)?.(text) !== false) return undefined;
  const example = own(EXAMPLES, name);
  const reason = example
    ? localized('checkExample', { example })
    : name === 'email'
      ? localized('checkEmail')
      : localized('checkFormat', { format: name });
  return { ...here(reason), doubt: own(lenientFormats, name)?.(text) ? 'style' : 'wording', text };
}

/** The format or else the pattern that a text fails. A pattern beside a format mostly spells that format out. */
export function textFailure({ format, pattern }: JsonObject, text: string, patterns: Patterns): Failure | undefined {
  const failure = typeof format === 'string' ? formatFailure(format, text) : undefined;
  return failure ?? (typeof pattern === 'string' ? patterns.patternFailure(pattern, text) : undefined);
}

/** The schemas for a key. Where only `additionalProperties` is left for it, `doubt` is that of the patterns it missed. */
export function partsFor(
  schema: JsonObject,
  key: string,
  patterns: Patterns,
  onSearch?: OnSearch,
): { parts: Json[]; doubt?: Failure['doubt'] } {
  const doubts: Failure['doubt'][] = [];
  spend(10);
  const parts = propertySchemas(schema, key, (pattern) => {
    spend(200);
    onSearch?.(pattern, key);
    const failure = patterns.patternFailure(pattern, key);
    doubts.push(failure?.doubt);
    return !failure;
  });
  const isNamed = doubts.includes(undefined) || own(objectIn(schema.properties), key) !== undefined;
  return { parts, doubt: isNamed ? undefined : doubts.includes('unsure') ? 'unsure' : doubts[0] };
}
