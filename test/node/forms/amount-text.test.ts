import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readAmount, readAmountText, withUsualPlaces } from '../../../src/forms/amount-text.js';
import { formatValue } from '../../../src/model/card/card-format.js';

describe('readAmount', () => {
  const rows: [typed: string, currency: string | undefined, expected: number | string, locale?: string][] = [
    ['$150.50', 'USD', 150.5],
    ['US$ 150.50', 'usd', 150.5],
    ['150.50 usd', 'USD', 150.5],
    ['150 dollars', 'USD', 150],
    ['-$5', 'USD', -5],
    ['$-5', 'USD', -5],
    ['€1,240.50', 'EUR', 1240.5],
    ['1.240,50 €', 'EUR', 1240.5, 'de'],
    ['€1,240.50', 'EUR', 1240.5, 'de'],
    ['$20', 'CAD', 20],
    ['￥５００', 'JPY', 500],
    ['R$ 9,90', 'BRL', 9.9, 'pt-BR'],
    ['€150', 'USD', 'typedOtherCurrency'],
    ['US$20', 'CAD', 'typedOtherCurrency'],
    ['R$ 20', 'USD', 'typedOtherCurrency'],
    ['150 GBP', 'EUR', 'typedOtherCurrency'],
    ['$150 CAD', 'USD', 'typedOtherCurrency'],
    ['$2k', 'USD', 'typedNotNumber'],
    ['1$2', 'USD', 'typedOtherCurrency'],
    ['$', 'USD', 'typedNotNumber'],
    ['$150', undefined, 'typedNotNumber'],
    ['$150', '{currency}', 'typedNotNumber'],
  ];
  for (const [typed, currency, expected, locale = 'en-US'] of rows) {
    it(`reads "${typed}" in a field of ${currency} as ${expected}`, () => {
      const { value, problem } = readAmount(typed, locale, { currency });
      assert.equal(value ?? problem?.code, expected);
    });
  }

  it('takes a figure with a currency for whole units, and a bare one as it is sent', () => {
    const read = (typed: string) => readAmount(typed, 'en-US', { currency: 'USD', scale: 2 }).value;
    assert.deepEqual(
      ['$19.99', '$20', '$0.07', '-$0.5', '$1.005', '1999'].map(read),
      [1999, 2000, 7, -50, 100.5, 1999],
    );
  });

  it('reads back what the card shows', () => {
    const locales = fc.constantFrom(
      'en-US',
      'en-IN',
      'de',
      'de-CH',
      'fr',
      'fr-CA',
      'nl',
      'ja',
      'ar',
      'ar-EG',
      'he',
      'sv',
    );
    const currencies = fc.constantFrom('USD', 'EUR', 'CHF', 'INR', 'AED', 'SEK', 'CAD');
    fc.assert(
      fc.property(locales, currencies, fc.integer({ min: -1e9, max: 1e9 }), (locale, currency, cents) => {
        const format = { currency, scale: 2 };
        assert.equal(readAmount(formatValue(String(cents), format, locale)!, locale, format).value, cents);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

describe('an amount that the tool takes as text', () => {
  it('loses its currency, and is otherwise left alone', () => {
    const read = (typed: string) => readAmountText(typed, 'en-US', { currency: 'USD' });
    assert.equal(read('$1,150.50')?.value, '1150.50');
    assert.equal(read('€5')?.problem?.code, 'typedOtherCurrency');
    assert.deepEqual([read('150.5'), read('ALL')], [undefined, undefined]);
  });
});

describe('withUsualPlaces', () => {
  it('fills up a fraction, and drops no digit', () => {
    const written = ['150.5', '200', '0.125', '1.5e-7'].map((digits) => withUsualPlaces(digits, { currency: 'USD' }));
    assert.deepEqual(written, ['150.50', '200', '0.125', '1.5e-7']);
  });
});
