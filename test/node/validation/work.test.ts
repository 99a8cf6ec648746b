// Work is counted, not timed: a check that stays within a budget of steps gives its verdict, and any other throws.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ExactNumber } from '../../../src/model/json/json.js';
import { withOwnBudget } from '../../../src/validation/budget.js';
import { Checker } from '../../../src/validation/checker.js';
import { validate } from '../../../src/validation/index.js';
import { validateEdit } from '../../../src/validation/issues.js';
import * as patterns from '../../../src/validation/patterns/check.js';
import { link } from '../../../src/validation/references.js';
import { findRunaway } from '../../../src/validation/runaway.js';

const WORDS = '^([a-zA-Z0-9]+\\s?)*$';
const SENTENCE = 'Please refund the order that arrived broken last Monday!';
const range = (length) => Array.from({ length }, (_, index) => index);
const codesWithin = (steps, schema, value) =>
  withOwnBudget(() => new Checker(patterns).check(link(schema), value), steps).map(({ note }) => note.code);

/** Forty definitions, each of which names the next twice. */
function doubling(combine, last, beside = {}) {
  const next = (level) => ({ $ref: `#/$defs/d${level + 1}` });
  const levels = range(40).map((level) => [`d${level}`, combine(next(level), next(level))]);
  return { $ref: '#/$defs/d0', $defs: { ...Object.fromEntries(levels), d40: last }, ...beside };
}

describe('a pattern that backtracks gets its verdict in steps that grow with the text', () => {
  for (const [pattern, unit] of [
    [WORDS, 'word '],
    ['^(a+)+$', 'a'],
    ['^(a|a)*$', 'a'],
    ['^(a*)*$', 'a'],
    ['^(.*a){12}$', 'a'],
    ['^(?=(a+)+$)', 'a'],
    ['^\\d*\\d*\\d*\\d*\\d*\\d*$', '1'],
    ['\\s+$', ' '],
  ]) {
    it(pattern, () => {
      for (const count of [50, 2000]) {
        const text = unit.repeat(count);
        const steps = 20_000 + 400 * text.length;
        assert.deepEqual(codesWithin(steps, { pattern }, `${text}!`), ['checkPattern']);
        assert.deepEqual(codesWithin(steps, { pattern }, text), []);
      }
    });
  }

  it('in the names of properties too', () => {
    const value = { [SENTENCE]: 1 };
    const closed = { patternProperties: { [WORDS]: {} }, additionalProperties: false };
    assert.deepEqual(codesWithin(20_000, closed, value), ['checkNotAllowed']);
    assert.deepEqual(codesWithin(20_000, { propertyNames: { pattern: WORDS } }, value), ['checkName']);
  });
});

describe('2^40 paths through a schema take a few thousand steps', () => {
  let nested = 1;
  for (let level = 0; level < 40; level++) nested = { a: nested };
  const inA = (part) => ({ properties: { a: part } });
  for (const [name, schema, value] of [
    ['allOf', doubling((...allOf) => ({ allOf }), { maximum: 0 }), 1],
    ['anyOf', doubling((...anyOf) => ({ anyOf }), { maximum: 0 }), 1],
    ['if', doubling((a, b) => ({ if: a, else: b }), { maximum: 0 }), 1],
    ['properties', doubling((...parts) => ({ allOf: parts.map(inA) }), { maximum: 0 }), nested],
    [
      'unevaluated',
      doubling((...allOf) => ({ allOf }), inA({ maximum: 0 }), { unevaluatedProperties: false }),
      { a: 1 },
    ],
  ]) {
    it(name, () => assert.deepEqual(codesWithin(60_000, schema, value), ['checkMaximum']));
  }
});

it('looks values up among options, and compares items, in steps that grow with the list', () => {
  const list = range(20_000);
  assert.deepEqual(codesWithin(200 * list.length, { uniqueItems: true, items: { enum: list } }, list), []);
});

it('checks a text of megabytes against a plain pattern', () => {
  assert.deepEqual(
    validate({ properties: { a: { pattern: '^[A-Za-z0-9+/]*={0,2}$' } } }, { a: 'QUJD'.repeat(1e6) }),
    [],
  );
});

describe('what would take too long is a warning at its argument, and the others are still checked', () => {
  let unevaluated = {};
  for (let level = 0; level < 28; level++) unevaluated = { anyOf: [unevaluated], unevaluatedProperties: false };
  for (const [name, schema, value] of [
    ['a backreference', { pattern: '^(a+)+\\1$' }, `${'a'.repeat(60)}!`],
    ['counts within counts', { pattern: '^(((a?){90}){90}){90}$' }, 'a'.repeat(100)],
    ['long division', { multipleOf: new ExactNumber('7'.repeat(1e5)) }, new ExactNumber('3'.repeat(2e5))],
    ['a large schema for each item', { items: { allOf: range(2000).map(() => ({})) } }, range(2000)],
    ['nested unevaluatedProperties', unevaluated, {}],
  ]) {
    it(name, () => {
      const issues = validate({ properties: { a: schema, b: { maximum: 8 } } }, { a: value, b: 9 });
      assert.deepEqual(
        issues.map(({ code, path, warning }) => [code, ...path, warning]),
        [
          ['checkUnfinished', 'a', true],
          ['checkMaximum', 'b', undefined],
        ],
      );
    });
  }
});

describe('a text on which a schema library would run away', () => {
  const find = (pattern, text) => findRunaway({ properties: { notes: { items: { pattern } } } }, { notes: ['', text] });

  it('is found, with its place', () => {
    assert.deepEqual(find(WORDS, SENTENCE).path, ['notes', 1]);
    assert.ok(find('^([a-z]+\\s?)*$', SENTENCE), 'the expression may have had the i flag');
    assert.ok(find(WORDS, `${'word '.repeat(400_000)}!`), 'the search for it may itself be cut short');
  });

  it('is not seen where the library may accept the text, or refuses it at once', () => {
    assert.equal(find(WORDS, SENTENCE.slice(0, -1)), undefined);
    assert.equal(find('^([a-z]+\\s?)*$', `${SENTENCE.slice(0, -1)}  `), undefined);
    assert.equal(find('^[A-Z]{2}\\d+$', 'DE89 3704 0044 0532 0130 00'), undefined);
    assert.equal(find('^(\\w+\\.)+\\w+$', `${'name.'.repeat(40)}!`), undefined);
  });
});

describe('checking an edit', () => {
  const line = { type: 'object', properties: { quantity: { type: 'integer', minimum: 1 } } };
  const schema = { type: 'object', properties: { lines: { type: 'array', items: line, uniqueItems: true } } };

  it('does not read again the items that have passed', () => {
    let reads = 0;
    const watched = new Proxy({ quantity: 1 }, { ownKeys: (item) => (reads++, Reflect.ownKeys(item)) });
    const check = (passed) => new Checker(patterns, { passed }).check({ items: line }, [watched, { quantity: 0 }]);
    const passed = new WeakMap();
    const failures = check(passed);
    assert.ok(reads > 0);
    reads = 0;
    assert.deepEqual(check(passed), failures);
    assert.deepEqual([reads, failures.length], [0, 1]);
  });

  it('gives what a fresh check gives, edit after edit and under another schema', () => {
    const original = { lines: [1, 2, 3].map((quantity) => ({ quantity })) };
    const strict = { properties: { lines: { items: { properties: { quantity: { maximum: 1 } } } } } };
    let value = original;
    for (const [index, quantity] of [
      [0, 0],
      [1, 'x'],
      [0, 3],
      [1, 2],
      [0, 1],
    ]) {
      value = { lines: value.lines.with(index, { quantity }) };
      for (const each of [schema, strict])
        assert.deepEqual(validateEdit(each, value, original, patterns), validate(each, value, original));
    }
  });

  it('does not keep what it found before the code for patterns was there', () => {
    const edit = [{ properties: { code: { pattern: '^[0-9]+$' } } }, { code: 'x' }, { code: '1' }];
    assert.notDeepEqual(validateEdit(...edit), validate(...edit));
    assert.deepEqual(validateEdit(...edit, patterns), validate(...edit));
  });
});
