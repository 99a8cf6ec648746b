import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ExactNumber, stringify, type Json, type JsonObject } from '../../../src/model/json/json.js';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { validate } from '../../../src/validation/index.js';

const said = (schema: JsonObject, value: Json): string[] =>
  validate(schema, value).map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));

function table(rows: [schema: JsonObject, value: Json, ...expected: string[]][]): void {
  for (const [schema, value, ...expected] of rows) {
    it(`${stringify(value)} against ${stringify(schema)}`, () => assert.deepEqual(said(schema, value), expected));
  }
}

describe('a failed check is one plain sentence at its field', () => {
  table([
    [{ properties: { a: { required: ['b'] } } }, { a: {} }, 'a.b: This is required.'],
    [{ allOf: [{ required: ['a'] }, { required: ['a'] }] }, {}, 'a: This is required.'],
    [{ dependentRequired: { a: ['b'] } }, { a: 1 }, 'b: This is required when “a” is given.'],
    [{ additionalProperties: false }, { 'a/b~': 1 }, 'a/b~: The tool does not accept this.'],
    [{ propertyNames: { pattern: '^x' } }, { y: 1 }, 'y: This name is not allowed.'],
    [{ items: { maximum: 120 } }, [1, 500], '1: Must be 120 or less.'],
    [{ uniqueItems: true }, [{ a: 1, b: 2 }, 1, '1', { b: 2, a: 1 }], '3: This is already in the list.'],
    [{ type: 'integer', minimum: 5 }, 1.5, 'Must be a whole number.'],
    [{ enum: ['a', 1] }, 'b', 'Must be one of: "a", 1.'],
    [{ minLength: 1 }, '', 'Must not be empty.'],
    [{ maxLength: 1 }, '😀'],
    [{ format: 'date' }, '2030-02-30', 'Must be written like 2030-01-31'],
    [{ format: 'email', pattern: '@' }, 'ada', 'Must be an e-mail address, such as name@example.com.'],
  ]);
});

describe('dialects', () => {
  table([
    [{ type: 'OBJECT', properties: { a: { type: 'STRING' } } }, { a: 1 }, 'a: Must be text.'],
    [{ type: 'STRING', enum: ['a'], nullable: true }, null],
    [{ type: 'ARRAY', minItems: '2' }, [1], 'Must have at least 2 items.'],
    [{ minimum: 0, exclusiveMinimum: true }, 0, 'Must be more than 0.'],
    [{ pattern: '^[a-z\\_]+\\-$' }, 'a_-'],
    [{ format: 'url' }, 'http://localhost:3000'],
    [{ format: 'constructor', type: 'TYPE_UNSPECIFIED', required: true }, 'a'],
    [{ items: [{ type: 'string' }], additionalItems: false }, ['a', 1], '1: The tool does not accept this.'],
    [{ properties: { next: { $ref: '#' }, n: { type: 'number' } } }, { next: { n: '' } }, 'next.n: Must be a number.'],
    [
      { $id: 'https://example.com/s', $ref: '#/definitions/a b', definitions: { 'a b': { const: 1 } } },
      2,
      'Must be 1.',
    ],
    [{ $id: 'tool', $ref: '#n', $defs: { a: { $anchor: 'n', const: 1 } } }, 2, 'Must be 1.'],
  ]);
});

describe('a union reports only the nearest branch', () => {
  const op = (name: string, key: string): JsonObject => ({ properties: { op: { const: name } }, required: [key] });
  table([
    [{ anyOf: [{ type: 'null' }, { type: 'number', maximum: 5 }] }, 6, 'Must be 5 or less.'],
    [{ anyOf: [{ type: 'null' }, { type: 'number' }] }, 'a', 'Must be a number.'],
    [{ anyOf: [{ type: 'string' }, { type: 'integer' }] }, 1.5, 'Must be a whole number.'],
    [
      { anyOf: [{ type: 'string' }, { type: 'integer' }] },
      [],
      'This is none of the kinds of value that the tool accepts.',
    ],
    [{ oneOf: [{ const: 'a' }, { const: 'b' }] }, 'c', 'Must be one of: "a", "b".'],
    [{ oneOf: [op('set', 'value'), op('move', 'to')] }, { op: 'move', value: 1 }, 'to: This is required.'],
    [{ oneOf: [{}, {}] }, 1, 'This fits more than one alternative. It must fit exactly one.'],
  ]);
});

describe('numbers are exact', () => {
  table([
    [{ type: 'integer', maximum: 2512292042121000001n }, 2512292042121000001n],
    [{ maximum: 2512292042121000001n }, 2512292042121000002n, 'Must be 2512292042121000001 or less.'],
    [{ const: 2512292042121000001n }, 2512292042121000002n, 'Must be 2512292042121000001.'],
    [{ uniqueItems: true }, [2512292042121000001n, 2512292042121000002n]],
    [{ maximum: 120 }, new ExactNumber('120.00000000000000000001'), 'Must be 120 or less.'],
    [{ type: 'integer' }, new ExactNumber('1.00000000000000000001'), 'Must be a whole number.'],
    [{ multipleOf: 0.01 }, 19.99],
    [{ multipleOf: 0.01 }, 19.991, 'Must be a multiple of 0.01.'],
    [{ multipleOf: 2 }, 2512292042121000001n, 'Must be a multiple of 2.'],
    [{ multipleOf: 1024, minimum: 1 }, new ExactNumber('1e999999999')],
  ]);
});

describe('validate', () => {
  it('gives one warning for a schema that cannot be used', () => {
    for (const schema of [{ $ref: '#/$defs/gone' }, { $ref: 'other.json' }, { $ref: '#' }, { pattern: '(' }]) {
      assert.deepEqual(
        validate(schema, 'a').map(({ code, path }) => [code, path]),
        [['schemaUnusable', []]],
      );
    }
  });

  it('changes neither the schema nor the value', () => {
    const schema = Object.freeze({ properties: Object.freeze({ limit: Object.freeze({ default: 5 }) }) });
    assert.deepEqual(validate(schema, Object.freeze({})), []);
  });

  it('takes any key as data', () => {
    const schema = parseJson('{"required":["constructor"],"properties":{"__proto__":{"type":"string"}}}') as JsonObject;
    assert.deepEqual(said(schema, parseJson('{"__proto__":1,"\\ud800":1}')), [
      'constructor: This is required.',
      '__proto__: Must be text.',
    ]);
  });

  it('reports every item of a very long list', () => {
    const list = Array.from({ length: 150_000 }, (_, index) => index);
    assert.equal(validate({ uniqueItems: true, items: { type: 'string' } }, list).length, list.length);
  });

  it('checks a deep value against a recursive union, where 2^60 paths lead to the end', () => {
    const branch = (key: string): JsonObject => ({ properties: { next: { $ref: '#' } }, required: [key] });
    let value: JsonObject = { b: 1 };
    for (let depth = 0; depth < 60; depth++) value = { b: 1, next: value };
    assert.deepEqual(validate({ anyOf: [branch('a'), branch('b')] }, value), []);
  });
});

describe('limits that a CMS stored as text', () => {
  it('hold as numbers do', () => {
    const schema = { minimum: '-5', maximum: '120', multipleOf: '0.01' };
    const messages = [80.25, 500, -6, 0.001].map((value) => validate(schema, value)[0]?.message);
    assert.deepEqual(messages, [
      undefined,
      'Must be 120 or less.',
      'Must be -5 or more.',
      'Must be a multiple of 0.01.',
    ]);
  });
});
