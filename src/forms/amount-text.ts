import type { ValueFormat } from '../model/card/card.js';
import { currencySigns, signPattern, usualPlaces } from '../model/card/currency.js';
import { CURRENCY_CODE } from '../model/card/format-schema.js';
import { isNumeric } from '../model/json/json.js';
import { numberText } from '../model/card/number-text.js';
import { parseNumber } from '../model/json/parse-json.js';
import { readNumber } from './number-text.js';
import type { Reading } from './reading.js';
import { localized } from './strings.js';

/** A currency sign, or what looks like a currency's code. */
const ANY_CURRENCY = /\p{Sc}|(?<![a-z])[A-Z]{3}(?![a-z])/u;

const currencyOf = ({ currency = '' }: ValueFormat = {}): string | undefined =>
  CURRENCY_CODE.test(currency) ? currency.trim().toUpperCase() : undefined;

/** The text without its currency, which may stand before or after the figure. Nothing if it names none of these. */
function withoutCurrency(typed: string, currency: string, locale: string): string | undefined {
  const text = typed.replace(/\p{Cf}/gu, '').trim();
  const sign = signPattern([...currencySigns(currency, locale), ...currencySigns(currency, locale).map(fullWidth)]);
  const rest = text.replace(new RegExp(`^([-+−]?)\\s?${sign}`, 'iu'), '$1').replace(new RegExp(`${sign}$`, 'iu'), '');
  return rest === text ? undefined : rest;
}

/** As a Chinese or Japanese keyboard types a sign. */
const fullWidth = (sign: string): string => sign.replace('$', '＄').replace('¥', '￥').replace('£', '￡');

/** Moves a decimal point to the right, with no rounding. */
function shifted(number: string, places: number): string {
  const [digits = '', power] = number.split(/e/i);
  if (power) return `${digits}e${Number(power) + places}`;
  const [whole, fraction = ''] = digits.split('.');
  const rest = fraction.slice(places);
  return `${whole}${fraction.slice(0, places).padEnd(places, '0')}${rest && `.${rest}`}`.replace(/^(-?)0+(?=\d)/, '$1');
}

/** An amount's digits, with the trailing zeros that its currency is written with: 150.50, not 150.5. */
export function withUsualPlaces(digits: string, format?: ValueFormat): string {
  const currency = currencyOf(format);
  const fraction = /\.(\d+)$/.exec(digits)?.[1];
  return currency && fraction && !format!.scale
    ? digits + '0'.repeat(Math.max(0, usualPlaces(currency) - fraction.length))
    : digits;
}

/** Reads a typed number, which may name the field's currency. With it, the figure is in whole units, not in cents. */
export function readAmount(text: string, locale: string, format?: ValueFormat): Reading {
  const currency = currencyOf(format);
  if (!currency) return readNumber(text, locale);
  const figure = withoutCurrency(text, currency, locale);
  if (ANY_CURRENCY.test(figure ?? text)) return { problem: localized('typedOtherCurrency', { currency }) };
  const reading = readNumber(figure ?? text, locale);
  if (figure === undefined || !format!.scale || !isNumeric(reading.value)) return reading;
  const value = parseNumber(shifted(String(reading.value), format!.scale));
  return { value, echo: localized('typedReadAs', { number: numberText(value, locale) }) };
}

/** Reads an amount that the tool takes as text. Nothing unless it names a currency, since any other text is kept. */
export function readAmountText(text: string, locale: string, format?: ValueFormat): Reading | undefined {
  const currency = currencyOf(format);
  if (!currency || !/\p{Nd}/u.test(text)) return undefined;
  if (!ANY_CURRENCY.test(text) && withoutCurrency(text, currency, locale) === undefined) return undefined;
  const reading = readAmount(text, locale, format);
  return isNumeric(reading.value) ? { ...reading, value: withUsualPlaces(String(reading.value), format) } : reading;
}
