import type { ExactNumber } from '../model/json/json.js';

/** A number, or the text of one. */
type Numeric = number | bigint | ExactNumber | string;

/** A number as `sign × digits × 10^exponent`, with no zero at either end of the digits. */
export function decimalOf(value: Numeric): { sign: number; digits: string; exponent: number } {
  const [, minus, whole = '', fraction = '', power = 0] = /^(-?)(\d*)\.?(\d*)(?:e(.+))?/i.exec(String(value))!;
  const all = (whole + fraction).replace(/^0+/, '');
  let end = all.length;
  while (all[end - 1] === '0') end--;
  if (!end) return { sign: 0, digits: '', exponent: 0 };
  return {
    sign: minus ? -1 : 1,
    digits: all.slice(0, end),
    exponent: Number(power) - fraction.length + all.length - end,
  };
}

/** Negative, zero or positive as `a` is below, at or above `b`, to the last digit. */
export function compare(a: Numeric, b: Numeric): number {
  const x = decimalOf(a);
  const y = decimalOf(b);
  const magnitude = x.digits.length + x.exponent - y.digits.length - y.exponent;
  return x.sign - y.sign || x.sign * (magnitude || Number(x.digits > y.digits) - Number(x.digits < y.digits));
}

/** Whether dividing leaves nothing over, in decimal arithmetic: 19.99 is a multiple of 0.01. */
export function isMultiple(value: Numeric, step: Numeric): boolean {
  const x = decimalOf(value);
  const y = decimalOf(step);
  if (!x.sign || !y.sign) return true;
  if (x.exponent < y.exponent) return false;
  // Zeros add only factors of 2 and 5, and the step has fewer than four of those for each of its digits.
  const zeros = Math.min(x.exponent - y.exponent, y.digits.length * 4);
  const divisor = BigInt(y.digits);
  let rest = 0n;
  for (const digit of x.digits + '0'.repeat(zeros)) rest = (rest * 10n + BigInt(digit)) % divisor;
  return !rest;
}
