import { equal, ExactNumber, type Json } from './json.js';
import { Problem } from './problem.js';
import { note } from './words.js';

/** Far above the limit of a request, so that a frame with too deep a request is read and can be declined. */
const STACK_GUARD = 1000;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const LITERAL = /true|false|null/y;
const STRICT_SPACE = /[ \t\r\n]*/y;
const TYPED_SPACE = /[\s\u200b]*/y;
const CURLY_QUOTES = '“”„″«»';

/** How to read JSON text. */
export interface ParseOptions {
  /** What the text is, for error messages. */
  field?: string;
  /** Accepts what editors do to typed JSON: a byte order mark, curly quotes, odd spaces and a trailing comma. */
  lenient?: boolean;
}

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
  if (/^-?\d+$/.test(text)) {
    if (Number.isSafeInteger(value)) return value;
    // Converting to and from bigint takes quadratic time.
    return text.length < 1000 ? BigInt(text) : new ExactNumber(text);
  }
  return Number.isFinite(value) && digitsOf(String(value)) === digitsOf(text) ? value : new ExactNumber(text);
}

/**
 * Like `JSON.parse`, but loses no digit, and says where the text is wrong.
 * A key given twice with different values is an error, since two readers could disagree on which one counts.
 */
export function parseJson(text: string, { field = 'The text', lenient = false }: ParseOptions = {}): Json {
  let at = 0;

  const fail = (): never => {
    if (at >= text.length) throw new Problem(note('jsonEndsEarly', { field }));
    const lines = text.slice(0, at).split('\n');
    const place = { line: lines.length, column: lines.at(-1)!.length + 1 };
    throw new Problem(note('notJson', { field, found: JSON.stringify(text[at]), ...place }));
  };

  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };

  const peek = (): string | undefined => {
    if (!(text[at]! > ' ' && text[at]! <= '~')) match(lenient ? TYPED_SPACE : STRICT_SPACE);
    return text[at];
  };

  const take = (char: string): boolean => peek() === char && ++at > 0;
  const isQuote = (char = ''): boolean => char === '"' || (lenient && char !== '' && CURLY_QUOTES.includes(char));

  const string = (): string => {
    if (!isQuote(peek())) fail();
    const straight = text[at] === '"';
    const start = ++at;
    let escaped = false;
    for (; straight ? text[at] !== '"' : !isQuote(text[at]); at++) {
      if (!(text[at]! >= ' ')) fail();
      if (text[at] !== '\\') continue;
      escaped = true;
      if (!/^(?:["\\/bfnrt]|u[\da-fA-F]{4})/.test(text.slice(++at, at + 5))) fail();
    }
    const body = text.slice(start, at++);
    return escaped ? (JSON.parse(`"${body}"`) as string) : body;
  };

  const items = (close: string, read: () => void): void => {
    if (take(close)) return;
    do {
      if (lenient && peek() === close) break;
      read();
    } while (take(','));
    if (!take(close)) fail();
  };

  const value = (depth: number): Json => {
    if (depth > STACK_GUARD) throw new Problem(note('tooDeep', { field, limit: STACK_GUARD }));
    if (take('[')) {
      const list: Json[] = [];
      items(']', () => list.push(value(depth + 1)));
      return list;
    }
    if (take('{')) {
      const entries = new Map<string, Json>();
      items('}', () => {
        const key = string();
        const item = take(':') ? value(depth + 1) : fail();
        if (entries.has(key) && !equal(entries.get(key), item)) throw new Problem(note('jsonKeyTwice', { field, key }));
        entries.set(key, item);
      });
      return Object.fromEntries(entries);
    }
    if (isQuote(text[at])) return string();
    const number = match(NUMBER);
    return number ? parseNumber(number) : (JSON.parse(match(LITERAL) ?? fail()) as Json);
  };

  const result = value(0);
  return peek() === undefined ? result : fail();
}
