import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import type { ValueFormat } from '../../../src/model/card/card.js';
import { formatValue } from '../../../src/model/card/card-format.js';

process.env.TZ = 'America/Los_Angeles';

const NUMBER: ValueFormat = { format: 'number' };
const DATE: ValueFormat = { format: 'date' };

describe('formatValue', () => {
  const cases: [string, ValueFormat, string | undefined, string?][] = [
    ['1200.5', { currency: 'eur' }, '1.200,50 €', 'de'],
    ['-0.004', { currency: 'USD' }, '-$0.004'],
    ['500', { currency: 'JPY' }, '¥500'],
    ['500.5', { currency: 'JPY' }, '¥500.5'],
    ['5', { currency: 'USD', scale: 2 }, '$0.05'],
    ['5', { currency: 'dollars' }, undefined],
    ['5', { format: 'currency', currency: '' }, undefined],
    ['1e-7', NUMBER, '0.0000001'],
    ['1e+21', NUMBER, '1,000,000,000,000,000,000,000'],
    [' 1.50 ', NUMBER, '1.50'],
    ['1e-30', NUMBER, undefined],
    ['1e999', NUMBER, undefined],
    ['1,234', NUMBER, undefined],
    ['007', NUMBER, undefined],
    ['', NUMBER, undefined],
    ['1234', {}, undefined],
    ['2030-01-01', DATE, 'Jan 1, 2030'],
    ['2030-01-01 09:30', DATE, 'Jan 1, 2030, 9:30 AM'],
    ['2030-01-01T01:00:00+0100', DATE, 'Dec 31, 2029, 4:00 PM PST'],
    ['2030-01-01T00:00:07.25Z', DATE, 'Dec 31, 2029, 4:00:07.250 PM PST'],
    ['2030-01-01T00:00:00.000001Z', DATE, undefined],
    ['2030-02-30', DATE, undefined],
    ['2030-01-01T25:00', DATE, undefined],
    ['01/02/2030', DATE, undefined],
    ['1893456000', DATE, undefined],
  ];
  for (const [text, format, expected, locale = 'en-US'] of cases) {
    it(`gives ${expected ?? 'nothing'} for "${text}" as ${JSON.stringify(format)}`, () => {
      assert.equal(formatValue(text, format, locale)?.replace(/\s/g, ' '), expected);
    });
  }

  it('keeps every digit of an amount', () => {
    fc.assert(
      fc.property(fc.bigInt(0n, 10n ** 40n), fc.stringMatching(/^\d{2,20}$/), (whole, fraction) => {
        const shown = formatValue(`${whole}.${fraction}`, { currency: 'USD' }, 'en-US');
        assert.equal(shown?.replaceAll(',', ''), `$${whole}.${fraction}`);
      }),
      { seed: 5 },
    );
  });
});
