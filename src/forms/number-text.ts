import { decimalMark, numberText } from '../model/card/number-text.js';
import { parseNumber } from '../model/json/parse-json.js';
import type { Reading } from './reading.js';
import { localized } from './strings.js';

const DIGIT = /\p{Nd}/u;
/** Groups of three, or of two and then three as in India, with one separator throughout. */
const GROUPED = /^[1-9](?:\d{0,2}(\D)\d{3}(?:\1\d{3})*|\d?(\D)(?:\d\d\2)+\d{3})$/;
/** One separator with three digits after it: a decimal in one language and thousands in another. */
const EITHER_WAY = /^([1-9]\d{0,2})[.,](\d{3})$/;

/** Unicode lays out each script's digits in order, in runs that start at a zero. */
function digitValue(digit: string): string {
  const point = digit.codePointAt(0)!;
  let start = point;
  while (DIGIT.test(String.fromCodePoint(start - 1))) start--;
  return String((point - start) % 10);
}

/** Brings other scripts' digits, signs and spaces to ASCII. */
function toAscii(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/(?!\d)\p{Nd}/gu, digitValue)
    .replace(/[＋，．]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−‐-–﹣－]/g, '-')
    .replace(/[\s'’٬]+/g, (gap) => (/\S/.test(gap) ? "'" : ' '))
    .trim();
}

/** The digits as JSON writes them, if `mark` can be the decimal mark. */
function readWith(mark: string, body: string): string | undefined {
  const [whole = '', fraction = '', extra] = body.split(mark);
  if (extra !== undefined || /\D/.test(fraction) || !(whole + fraction)) return undefined;
  if (/\D/.test(whole) && !GROUPED.test(whole)) return undefined;
  const digits = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  return /[1-9]/.test(fraction) ? `${digits}.${fraction}` : digits;
}

/** Reads a typed number by the page's language. Another language's spelling is taken only where it has one meaning. */
export function readNumber(text: string, locale: string): Reading {
  const mark = decimalMark(locale);
  const [, sign, body = '', power = ''] = /^([+-]?) ?([\d.,٫' ]+)(e[+-]?\d{1,4})?$/i.exec(toAscii(text)) ?? [];
  const [, low, thousandths] = EITHER_WAY.exec(body) ?? [];
  const other = mark === '.' ? ',' : '.';

  // French groups with spaces, so nothing there says what the point in 1.234 is.
  if (low && body.includes(other) && !(1e6).toLocaleString(locale, { numberingSystem: 'latn' }).includes(other)) {
    const minus = sign === '-' ? sign : '';
    const decimal = minus + low + mark + thousandths;
    return { problem: localized('typedAmbiguous', { whole: minus + low + thousandths, decimal }) };
  }
  // A foreign mark counts as decimal only where it cannot be a slip in grouping, as 1,2345 could.
  const foreign = /^0?[.,]|[.,]\d{1,2}$|\D.*\D/.test(body) ? readWith(other, body) : undefined;
  const digits = readWith(body.includes('٫') ? '٫' : mark, body) ?? foreign;
  if (!digits) return { problem: localized('typedNotNumber', { example: numberText(1234.5, locale) }) };

  const minus = sign === '-' && digits !== '0' ? sign : '';
  const value = parseNumber(minus + digits + power);
  if (low && !power && body.includes(mark) && digits.includes('.')) {
    return { value, echo: localized('typedReadAsDecimal', { low: minus + low, high: minus + (Number(low) + 1) }) };
  }
  const isPlain = /^-?\d*[.,]?\d*$/.test(text.trim()) && !body.includes(other) && !low;
  return isPlain ? { value } : { value, echo: localized('typedReadAs', { number: numberText(value, locale) }) };
}
