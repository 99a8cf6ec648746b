import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readNumber } from '../../../src/forms/number-text.js';
import { numberText } from '../../../src/model/card/number-text.js';
import { ExactNumber, type Json } from '../../../src/model/json/json.js';

const LOCALES = [
  'en-GB',
  'en-IN',
  'de-DE',
  'de-CH',
  'fr-FR',
  'es-ES',
  'sv-SE',
  'ar-EG',
  'fa-IR',
  'he-IL',
  'bn-BD',
  'ja-JP',
];

describe('readNumber', () => {
  const read: [locale: string, text: string, value: Json, echo?: string][] = [
    ['de-DE', '123,45', 123.45],
    ['en-GB', '123,45', 123.45, 'Read as 123.45'],
    ['de-DE', '123.45', 123.45, 'Read as 123,45'],
    ['en-GB', '1,234', 1234, 'Read as 1234'],
    ['de-DE', '1,234', 1.234, 'Read as a decimal, between 1 and 2'],
    ['de-DE', '1.234', 1234, 'Read as 1234'],
    ['en-GB', '0,125', 0.125, 'Read as 0.125'],
    ['en-GB', '1.234,56', 1234.56, 'Read as 1234.56'],
    ['en-IN', '12,34,567.5', 1234567.5, 'Read as 1234567.5'],
    ['fr-FR', '1\u202f234,5', 1234.5, 'Read as 1234,5'],
    ['de-CH', '1’234.50', 1234.5, 'Read as 1234.5'],
    ['en-GB', '\u200e−5', -5, 'Read as -5'],
    ['ar-EG', '١٬٢٣٤٫٥', 1234.5, 'Read as 1234.5'],
    ['ja-JP', '－１２．５', -12.5, 'Read as -12.5'],
    ['en-GB', '1e3', 1000, 'Read as 1000'],
    ['en-GB', ' 80.00 ', 80],
    ['en-GB', '.5', 0.5],
    ['en-GB', '12.', 12],
    ['en-GB', '-0', 0],
    ['en-GB', '2512292042121000001', 2512292042121000001n],
    ['de-DE', '0,12345678901234567890123', new ExactNumber('0.12345678901234567890123')],
  ];
  for (const [locale, text, value, echo] of read) {
    it(`reads ${JSON.stringify(text)} under ${locale}`, () => {
      const reading = readNumber(text, locale);
      assert.deepEqual([reading.value, reading.echo?.message], [value, echo]);
    });
  }

  for (const text of [
    '-',
    '.',
    'ten',
    '1,2,3',
    '1,2345',
    '1234,567',
    '12 34',
    '1.2.3',
    '5-',
    '€5',
    '5k',
    '2²',
    '0x10',
    'Infinity',
    '1,234 567',
  ]) {
    it(`refuses ${JSON.stringify(text)}`, () => {
      assert.deepEqual(Object.keys(readNumber(text, 'en-GB')), ['problem']);
    });
  }

  it('asks where the language does not settle what a mark means', () => {
    assert.equal(readNumber('1.234', 'fr-FR').problem?.message, 'This could mean two numbers. Write 1234 or 1,234');
  });

  it('reads back what Intl writes in each language', () => {
    const amount = fc.integer({ min: -2e9, max: 2e9 }).map((thousandths) => thousandths / 1000);
    fc.assert(
      fc.property(amount, fc.constantFrom(...LOCALES), (value, locale) => {
        assert.equal(readNumber(value.toLocaleString(locale), locale).value, value);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('reads back what a field shows', () => {
    const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.bigInt());
    fc.assert(
      fc.property(number, fc.constantFrom(...LOCALES), (value, locale) => {
        assert.equal(String(readNumber(numberText(value, locale), locale).value), String(value));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
