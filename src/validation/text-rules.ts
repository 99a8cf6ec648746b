import { own, type Json, type JsonObject } from '../model/json/json.js';
import { spend } from './budget.js';
import { here, unchecked, type Failure } from './failure.js';
import { formats, lenientFormats } from './formats.js';
import { LOST_FLAGS, matchesPattern, mayMatchElsewhere } from './patterns/index.js';
import { objectIn, propertySchemas } from './schema.js';
import { localized } from './strings.js';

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

/** Why a text does not match a pattern, or why that is not known. */
function patternFailure(pattern: string, text: string): Failure | undefined {
  try {
    if (matchesPattern(pattern, text)) return undefined;
    const doubt = mayMatchElsewhere(pattern, text)
      ? 'unsure'
      : matchesPattern(pattern, text, LOST_FLAGS)
        ? 'style'
        : 'wording';
    return { ...here(localized('checkPattern', { pattern })), doubt, text };
  } catch (error) {
    return unchecked(error);
  }
}

/** The format or else the pattern that a text fails. A pattern beside a format mostly spells that format out. */
export function textFailure({ format, pattern }: JsonObject, text: string): Failure | undefined {
  const failure = typeof format === 'string' ? formatFailure(format, text) : undefined;
  return failure ?? (typeof pattern === 'string' ? patternFailure(pattern, text) : undefined);
}

/** The schemas for a key. Where only `additionalProperties` is left for it, `doubt` is that of the patterns it missed. */
export function partsFor(
  schema: JsonObject,
  key: string,
  onSearch?: OnSearch,
): { parts: Json[]; doubt?: Failure['doubt'] } {
  const doubts: Failure['doubt'][] = [];
  spend(10);
  const parts = propertySchemas(schema, key, (pattern) => {
    spend(200);
    onSearch?.(pattern, key);
    const failure = patternFailure(pattern, key);
    doubts.push(failure?.doubt);
    return !failure;
  });
  const isNamed = doubts.includes(undefined) || own(objectIn(schema.properties), key) !== undefined;
  return { parts, doubt: isNamed ? undefined : doubts.includes('unsure') ? 'unsure' : doubts[0] };
}
