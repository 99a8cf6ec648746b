import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readRules } from '../../../src/assistant/tools/rules.js';
import { parseJson } from '../../../src/core.js';

const ruleFor = (when) => readRules({ pay: { approval: { by: 'manager', when } } }).get('pay').approval;
const about = (amount) => ({ properties: { amount } });
const large = about({ exclusiveMinimum: 500 });
const endless = { pattern: '^(a+)+\\1$' };
const long = `${'a'.repeat(5000)}!`;

describe("a rule's approval.when", () => {
  // The schema, arguments that need approval, and arguments that do not.
  const CASES = {
    'a limit': [large, ['501', '500.000000000000000001', '"5"', 'null', '[5]', 'true'], ['500', '-1']],
    'a stated type': [about({ type: 'integer', minimum: 9 }), ['9', '"9"', '1.5'], ['8']],
    'a list of values': [about({ enum: ['all'] }), ['"all"', '["all"]', '1'], ['"some"']],
    'a negation': [{ not: about({ maximum: 500 }) }, ['501', '"9000"'], ['500']],
    'a union': [
      about({ anyOf: [{ type: 'number', minimum: 9 }, { const: 'all' }] }),
      ['9', '"all"', '{}'],
      ['8', '"x"'],
    ],
    'an inner argument': [
      about({ required: ['net'], properties: { net: { minimum: 9 } } }),
      ['{}', '{"net":"1"}'],
      ['{"net":1}'],
    ],
    'the items of a list': [about({ contains: { type: 'number', minimum: 9 } }), ['[1,9]', '[1,"9"]'], ['[1,2]', '[]']],
    'a reference': [
      { ...about({ $ref: '#/$defs/big' }), $defs: { big: { type: 'number', minimum: 9 } } },
      ['"1"'],
      ['1'],
    ],
    'a pattern': [about({ pattern: '^DE' }), ['"DE1"', '1'], ['"FR1"']],
    'a check that cannot finish': [about(endless), [`"${long}"`], ['"b"']],
    'the same, twice negated': [{ not: { not: about(endless) } }, [`"${long}"`], ['"b"']],
  };
  for (const [name, [when, needing, free]] of Object.entries(CASES)) {
    it(`judges ${name}, and asks where the argument is missing`, () => {
      const judge = (amount) => ruleFor(when)(parseJson(`{"amount": ${amount}}`));
      for (const amount of needing) assert.deepEqual(judge(amount), { by: 'manager' }, amount.slice(0, 30));
      for (const amount of free) assert.equal(judge(amount), false, amount);
      assert.ok(ruleFor(when)({}));
    });
  }

  it('asks where one argument is missing, though another rules the call out', () => {
    const rule = ruleFor({ properties: { amount: { minimum: 9 }, currency: { const: 'EUR' } } });
    assert.deepEqual([rule({ amount: 1 }), rule({ amount: 1, currency: 'EUR' })], [{ by: 'manager' }, false]);
  });

  it('lets nothing through but a number within the limit', () => {
    const rule = ruleFor({ ...about({ type: 'number', exclusiveMinimum: 500 }), required: ['amount'] });
    const holds = (amount) => !rule({ amount }) === (typeof amount === 'number' && amount <= 500);
    fc.assert(fc.property(fc.jsonValue(), holds), { seed: 1, numRuns: 300 });
  });

  it('stops start-up where a part would have no effect', () => {
    assert.throws(() => ruleFor(about({ exclusiveMinimun: 5 })), /when.properties.amount.* "exclusiveMinimum"/);
    assert.throws(() => ruleFor(about({ minimum: 'five' })), /must be a number/);
    assert.throws(() => ruleFor({ amount: { minimum: 5 } }), /goes inside "properties"/);
    assert.throws(() => ruleFor({ not: about({ lessThan: 5 }) }), /amount.lessThan is no keyword/);
    assert.throws(() => ruleFor({ not: about({ maximum: null }) }), /amount.maximum is null/);
    assert.throws(() => ruleFor('amount > 5'), /must be a JSON Schema/);
  });
});
