import type { ValueFormat } from './card.js';
import { numberFormat, usualPlaces } from './currency.js';
import { CURRENCY_CODE, hasFormat } from './format-schema.js';

// Leading zeros and grouping marks are left alone: "007" is no amount, and "1,234" is two different ones.
const DECIMAL = /^([+-]?(?:0|[1-9]\d{0,99})(?:\.(\d+))?)(?:e([+-]?\d\d?))?$/i;
const ISO_TIME = /^([1-9]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** The most decimal places that every browser's Intl takes. */
const MAX_PLACES = 20;

function formatNumber(text: string, { currency, scale = 0 }: ValueFormat, locale: string): string | undefined {
  const [, digits, fraction = '', power = 0] = DECIMAL.exec(text) ?? [];
  if (!digits || (currency !== undefined && !CURRENCY_CODE.test(currency))) return undefined;
  const code = currency?.trim();
  const exponent = Number(power) - scale;
  const usual = code ? usualPlaces(code) : 0;
  const places = Math.max(usual, fraction.length - exponent);
  if (places > MAX_PLACES) return undefined;
  // Given text, Intl keeps digits that a number would lose.
  const parts = numberFormat(locale, code, places).formatToParts(`${digits}e${exponent}` as never);
  const isRightToLeft = parts.some(({ value }) => /[\u061c\u200f]/.test(value));
  // Right to left, the sign of "US$" would part from its letters and come to stand before them.
  const inOnePiece = (symbol: string): string =>
    isRightToLeft && /[A-Z]/.test(symbol) ? `\u2066${symbol}\u2069` : symbol;
  return parts.map(({ type, value }) => (type === 'currency' ? inOnePiece(value) : value)).join('');
}

function formatDate(text: string, locale: string): string | undefined {
  const [, day, time, seconds = ':00', zone] = ISO_TIME.exec(text) ?? [];
  const offset = zone?.toUpperCase().replace(/(\d\d)(\d\d)/, '$1:$2') ?? 'Z';
  const date = new Date(`${day}T${time ?? '00:00'}${seconds}${offset}`);
  // Date rolls 30 February over into March, and drops what is finer than a millisecond.
  const isExact = new Date(`${day}T00:00Z`).toJSON()?.startsWith(day!) && !/\.\d{3}0*[1-9]/.test(seconds);
  if (!isExact || Number.isNaN(date.getTime())) return undefined;
  return date.toLocaleString(locale, {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    ...(time && { hour: 'numeric', minute: '2-digit' }),
    ...(/[1-9]/.test(seconds) && { second: '2-digit' }),
    ...(date.getUTCMilliseconds() > 0 && { fractionalSecondDigits: 3 }),
    // A day or a time without a zone is the same on every clock.
    ...(zone ? { timeZoneName: 'short' } : { timeZone: 'UTC' }),
  });
}

/** A value in the page's language, or `undefined` where that would lose a digit or take a guess. */
export function formatValue(text: string, format: ValueFormat, locale: string): string | undefined {
  if (format.format === 'date') return formatDate(text.trim(), locale);
  return hasFormat(format) ? formatNumber(text.trim(), format, locale) : undefined;
}
