import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { LocaleFormats } from '../../../src/model/card/argument-formats.js';
import { changedPaths, mentionsOldValue } from '../../../src/model/request/changes.js';
import type { JsonObject } from '../../../src/model/json/json.js';

describe('a currency beside a binding that brings its own', () => {
  const formats = new LocaleFormats([['amount', { currency: 'USD' }]], 'en-US');
  const rows: [written: string, expected?: string][] = [
    ['Send ${amount} to {to}', 'Send {amount} to {to}'],
    ['Send US${amount}', 'Send {amount}'],
    ['Send USD {amount}, or $ {amount}', 'Send {amount}, or {amount}'],
    ['Send {amount} US dollars.', 'Send {amount}.'],
    ['Send {amount} {currency} now', 'Send {amount} now'],
    ['支付${amount}', '支付{amount}'],
    ['Send €{amount}'],
    ['Send CA${amount}'],
    ['Send {amount} USDT'],
    ['Send {amount} $5 notes'],
    ['Send ${fee}'],
  ];
  for (const [written, expected = written] of rows) {
    it(`turns "${written}" into "${expected}"`, () => {
      assert.equal(formats.withoutCurrencies(written, { amount: 5, fee: 1, to: 'Ann', currency: 'usd' }), expected);
    });
  }

  it('stays where the value does not fit its format', () => {
    assert.equal(formats.withoutCurrencies('Send ${amount}', { amount: '1,234' }), 'Send ${amount}');
  });
});

describe('changes', () => {
  it('are found at the values that differ', () => {
    const paths = changedPaths({ a: { b: [1, 2], c: 1 }, d: [1], e: 1 }, { a: { b: [1, 3], c: 1 }, d: [], f: 1 });
    assert.deepEqual(paths, [['a', 'b', 1], ['d'], ['e'], ['f']]);
  });

  const rows: [text: string, before: JsonObject, after: JsonObject, expected: boolean][] = [
    ['Refund 120', { amount: 120 }, { amount: 900 }, true],
    ['Refund €1,200.00', { amount: '1200' }, { amount: '900' }, true],
    ['Pay ALICE', { payee: { name: 'Alice' } }, { payee: { name: 'Bob' } }, true],
    ['Invite Ana and Ben', { to: ['Ana', 'Ben'] }, { to: ['Ana'] }, true],
    ['Invite Ana', { to: ['Ana'] }, { to: ['Ana', 'Ben'] }, false],
    ['Refund 120', { amount: 120, note: 'a' }, { amount: 120, note: 'b' }, false],
    ['Send the letter', { lang: 'en' }, { lang: 'de' }, false],
  ];
  for (const [text, before, after, expected] of rows) {
    it(`${expected ? 'outdate' : 'leave'} "${text}" at ${JSON.stringify(after)}`, () => {
      assert.equal(mentionsOldValue(text, before, after), expected);
    });
  }
});
