import { equal, ExactNumber, type Json, type JsonObject } from './json.js';
import { MAX_DEPTH } from '../request/limits.js';
import { UserFacingError } from '../user-facing-error.js';
import { localized } from '../strings.js';

/** Far above the limit of a request, so that a frame with too deep a request is read and can be declined. */
const STACK_GUARD = 1000;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const LITERAL = /true|false|null/y;
const STRICT_SPACE = /[ \t\r\n]*/y;
const TYPED_SPACE = /[\s\u200b-\u200f]+|\/\/.*|\/\*[^]*?\*\//y;
const OPENING_FENCE = /(`+|~{3,})[ \t]*(json[c5]?|js|javascript)?/iy;
const CLOSING_FENCE = /`+|~{3,}/y;
/* eslint-disable no-control-regex -- JSON forbids these characters in a text. */
const PLAIN_RUN = /[^"\\\0-\x1f]*/y;
const CURLY_RUN = /[^"\\\0-\x1f“”„″«»]*/y;
/* eslint-enable no-control-regex */
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const CURLY_QUOTES = '“”„″«»';

/** How to read JSON text. */
export interface ParseOptions {
  /** What the text is, for error messages. */
  field?: string;
  /**
   * Accepts what people and their editors do to JSON: comments, a trailing comma, a Markdown fence round it,
   * a byte order mark, curly quotes and odd spaces.
   */
  lenient?: boolean;
}

/** The code point by which an invisible character is named. */
const codeOf = (char: string): string => char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');

/** The significant digits of a number as written. */
function digitsOf(text: string): string {
  const digits = text.replace(/[eE].*|\D/g, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end).replace(/^0+/, '');
}

/** Reads a JSON number into the plainest type that keeps all its digits. */
export function parseNumber(text: string): number | bigint | ExactNumber {
  const value = Number(text);
  // A double holds fifteen digits.
  if (text.length <= 15 && Math.abs(value) < 1e15 && Math.abs(value) > 1e-300) return value;
  if (/^-?\d+$/.test(text)) {
    if (Number.isSafeInteger(value)) return value;
    // Converting to and from bigint takes quadratic time.
    return text.length < 1000 ? BigInt(text) : new ExactNumber(text);
  }
  return Number.isFinite(value) && digitsOf(String(value)) === digitsOf(text) ? value : new ExactNumber(text);
}

/**
 * Like `JSON.parse`, but loses no digit, and says where the text is wrong and what was expected there.
 * A key given twice with different values is an error, since two readers could disagree on which one counts.
 */
export function parseJson(text: string, { field = 'The text', lenient = false }: ParseOptions = {}): Json {
  let at = 0;

  const place = (index: number): { line: number; column: number } => {
    const lines = text.slice(0, index).split(/\r\n?|\n/);
    return { line: lines.length, column: lines.at(-1)!.length + 1 };
  };

  const fail = (expected: string): never => {
    if (at >= text.length)
      throw new UserFacingError(localized('jsonEndsEarly', { field, expected, ...place(text.trimEnd().length) }));
    const char = String.fromCodePoint(text.codePointAt(at)!);
    const found = char === '"' ? `'"'` : /[^\s\p{C}]|[\0- ]/u.test(char) ? JSON.stringify(char) : `U+${codeOf(char)}`;
    throw new UserFacingError(localized('notJson', { field, found, expected, ...place(at) }));
  };

  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    const found = pattern.test(text);
    if (found) at = pattern.lastIndex;
    return found;
  };

  const peek = (): string | undefined => {
    if (lenient) while (skip(TYPED_SPACE));
    else if (text.charCodeAt(at) <= 32) skip(STRICT_SPACE);
    return text[at];
  };

  const take = (char: string): boolean => peek() === char && ++at > 0;
  const isQuote = (char = ''): boolean => char === '"' || (lenient && char !== '' && CURLY_QUOTES.includes(char));

  const string = (): string => {
    const straight = text[at] === '"';
    const start = at++;
    let escaped = false;
    while (skip(straight ? PLAIN_RUN : CURLY_RUN) && text[at] === '\\') {
      escaped = true;
      if (!skip(ESCAPE)) fail('an escape such as \\n, or \\\\ for a backslash');
    }
    if (!isQuote(text[at])) fail('a closing quote, or \\n for a line break');
    at++;
    // A long slice would keep the whole text in memory.
    if (!escaped && at - start < 15) return text.slice(start + 1, at - 1);
    return JSON.parse(straight ? text.slice(start, at) : `"${text.slice(start + 1, at - 1)}"`) as string;
  };

  /** Whether another item follows, before the bracket that closes its list or object. */
  const goesOn = (close: string): boolean => {
    if (take(',')) return !(lenient && take(close));
    return take(close) ? false : fail(`a comma or ${close}`);
  };

  const object = (depth: number): JsonObject => {
    const result: JsonObject = {};
    if (take('}')) return result;
    do {
      const key = isQuote(peek()) ? string() : fail('a name in double quotes');
      const keyEnd = at;
      const item = take(':') ? value(depth) : fail('a colon');
      if (!(key in result)) result[key] = item;
      else if (!Object.hasOwn(result, key)) {
        // Assigning to `__proto__` would set the prototype.
        Object.defineProperty(result, key, { value: item, enumerable: true, writable: true, configurable: true });
      } else if (!equal(result[key], item))
        throw new UserFacingError(localized('jsonKeyTwice', { field, key, ...place(keyEnd) }));
    } while (goesOn('}'));
    return result;
  };

  const value = (depth: number): Json => {
    if (depth > STACK_GUARD) throw new UserFacingError(localized('tooDeep', { field, limit: MAX_DEPTH }));
    if (isQuote(peek())) return string();
    if (take('{')) return object(depth + 1);
    if (take('[')) {
      const list: Json[] = [];
      for (let more = !take(']'); more; more = goesOn(']')) list.push(value(depth + 1));
      return list;
    }
    const start = at;
    if (skip(NUMBER)) return parseNumber(text.slice(start, at));
    if (!skip(LITERAL)) fail('a value, such as "text" in double quotes, 12.5, true or null');
    return text[start] === 'n' ? null : text[start] === 't';
  };

  peek();
  const fenced = lenient && skip(OPENING_FENCE);
  const result = value(0);
  if (fenced && peek()) skip(CLOSING_FENCE);
  return peek() === undefined ? result : fail('nothing more');
}
