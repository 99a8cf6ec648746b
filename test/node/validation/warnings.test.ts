import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { stringify } from '../../../src/model/json/json.js';
import { validate } from '../../../src/validation/index.js';
import { optionsOf } from '../../../src/validation/value-rules.js';

function verdict(schema, original, value) {
  const issues = validate({ properties: { a: schema } }, { a: value }, { a: original });
  return !issues.length ? 'passes' : issues.every(({ warning }) => warning) ? 'warns' : 'blocks';
}

function table(rows) {
  for (const [schema, original, value, expected] of rows) {
    it(`${stringify(schema)}: ${stringify(original)} to ${stringify(value)} ${expected}`, () =>
      assert.equal(verdict(schema, original, value), expected));
  }
}

const LOCAL = '2030-05-06T10:30:00';
const dateTime = { type: 'string', format: 'date-time' };
const lower = { pattern: '^[a-z]+$' };

describe('a format or pattern that the proposed value fails', () => {
  table([
    [dateTime, LOCAL, LOCAL, 'warns'],
    [dateTime, LOCAL, '2030-05-07T11:00:00', 'warns'],
    [dateTime, LOCAL, 'tomorrow', 'blocks'],
    [dateTime, `${LOCAL}Z`, LOCAL, 'blocks'],
    [{ anyOf: [{ type: 'null' }, { format: 'email' }, dateTime] }, LOCAL, '2030-05-07T11:00:00', 'warns'],
    [{ format: 'uri' }, 'https://example.com/wiki/Köln', 'https://example.com/wiki/Düren', 'warns'],
    [{ format: 'uri' }, 'https://example.com/wiki/Köln', 'Köln', 'blocks'],
    [lower, 'Bob', 'Bob', 'warns'],
    [lower, 'Bob', 'Anna', 'warns'],
    [lower, 'Bob', 'B0b', 'blocks'],
    [lower, 'bob', 'Bob', 'blocks'],
    [{ ...lower, maxLength: 2 }, 'Bob', 'Bob', 'blocks'],
    [{ items: lower }, ['x', 'B0b'], ['B0b'], 'warns'],
    [{ additionalProperties: lower }, { x: 'B0b', y: 'y' }, { x: 'B0b', y: 'B0b' }, 'blocks'],
    [{ propertyNames: lower }, { B0b: 1 }, { B0b: 2 }, 'warns'],
    [{ propertyNames: lower }, {}, { B0b: 2 }, 'blocks'],
    [{ patternProperties: { '^[a-z]+$': {} }, additionalProperties: false }, { Bob: 1 }, { Bob: 1 }, 'warns'],
    [{ additionalProperties: false }, { Bob: 1 }, { Bob: 1 }, 'blocks'],
  ]);
});

describe('a pattern that JavaScript may read otherwise', () => {
  table([
    [{ pattern: '\\A[a-z]+\\Z' }, 'x', 'abc', 'passes'],
    [{ pattern: '\\A[a-z]+\\Z' }, 'x', '123', 'warns'],
    [{ pattern: '^[\\p{L}\\-\\_ ]+$' }, 'x', 'Anna', 'passes'],
    [{ pattern: '^[\\p{L}\\-\\_ ]+$' }, 'x', 'Anna 2', 'warns'],
    [{ pattern: '^\\w+$' }, 'x', 'José', 'warns'],
    [{ pattern: '^\\d+$' }, '1', '١٢', 'warns'],
    [{ pattern: '^[[:alpha:]]+$' }, 'x', 'abc', 'warns'],
    [{ pattern: '^[a-z&&[^b]]+$' }, 'x', 'ac', 'warns'],
    [{ pattern: '^\\p{Alpha}++\\h$' }, 'x', 'a ', 'warns'],
    [{ pattern: '^\\Qa.b\\E$' }, 'x', 'a.b', 'warns'],
    [{ pattern: '^\\w+$' }, 'x', 'a b', 'blocks'],
    [{ pattern: '^\\d{3}\\-\\d{4}$' }, '555-0100', '5550100', 'blocks'],
    [{ if: { pattern: '^\\w+$' }, else: false }, 'x', 'José', 'passes'],
    [{ contains: { pattern: '^\\w+$' } }, ['x'], ['José'], 'passes'],
    [{ patternProperties: { '^\\w+$': {} }, additionalProperties: false }, {}, { José: 1 }, 'warns'],
  ]);
});

describe('listed values', () => {
  const rooms = { type: 'INTEGER', format: 'enum', enum: ['101', '201'] };
  table([
    [{ const: 'a', enum: ['a', 'b'] }, 'a', 'a', 'passes'],
    [{ const: 'a', enum: ['a', 'b'] }, 'a', 'b', 'blocks'],
    [{ const: 'c', enum: ['a', 'b'] }, 'c', 'c', 'blocks'],
    [rooms, 201, 101, 'passes'],
    [rooms, 201, 102, 'blocks'],
    [rooms, 201, '101', 'blocks'],
    [{ type: 'NUMBER', enum: ['0.50'] }, 0.5, 0.5, 'passes'],
    [{ type: 'BOOLEAN', enum: ['true'] }, true, true, 'passes'],
    [{ type: ['string', 'integer'], enum: ['101'] }, '101', 101, 'blocks'],
    [{ enum: ['101'] }, '101', 101, 'blocks'],
  ]);

  it('are offered in their declared type, with every digit', () => {
    assert.deepEqual(optionsOf({ type: 'INTEGER', enum: ['101', '9007199254740993'] }), [101, 9007199254740993n]);
  });
});

describe('one bad keyword leaves the other checks on', () => {
  for (const bad of [
    { type: 'interger' },
    { type: ['strng', 'null'] },
    { maxLength: 'eight' },
    { maxLength: '' },
    { $ref: '#/$defs/gone' },
    { $ref: '#/$defs/100%' },
    { $ref: 'http://[' },
    { $ref: '#/properties/a' },
    { $id: 'http://[' },
    { pattern: '(' },
    { not: 'empty' },
  ]) {
    it(stringify(bad), () => {
      const schema = { properties: { a: { ...bad, minLength: 2 }, b: { maximum: 8 } }, patternProperties: { '(': {} } };
      const blocked = (value) => validate(schema, value).flatMap(({ path, warning }) => (warning ? [] : path));
      assert.deepEqual(blocked({ a: 'x', b: 9 }), ['a', 'b']);
      assert.deepEqual(blocked({ a: 'xy', b: 8 }), []);
    });
  }
});
