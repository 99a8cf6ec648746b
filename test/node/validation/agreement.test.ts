import assert from 'node:assert/strict';
import { it } from 'node:test';
import { validate as libraryValidate } from '@cfworker/json-schema';
import fc from 'fast-check';
import { validate } from '../../../src/validation/index.js';

const key = fc.constantFrom('a', 'b', 'c');
const keys = fc.uniqueArray(key);
const count = fc.nat(3);
const number = fc.constantFrom(-2, -0.5, 0, 0.25, 1, 2, 10, 1e21);
const scalar = fc.oneof(number, fc.constantFrom(null, true, false, '', 'a', 'abc', '2030-01-31'));
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'array', 'object', 'null');

const { value, schema } = fc.letrec((tie) => {
  const part = fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom({}, true, false, { type: 'string' }),
    tie('schema'),
    tie('schema'),
  );
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const keywords = Object.entries({
    type: fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 })),
    enum: fc.array(tie('value'), { minLength: 1, maxLength: 3 }),
    const: scalar,
    minimum: number,
    maximum: number,
    exclusiveMinimum: number,
    exclusiveMaximum: number,
    multipleOf: fc.constantFrom(0.25, 2),
    minLength: count,
    maxLength: count,
    pattern: fc.constant('^a'),
    format: fc.constant('date'),
    items: part,
    prefixItems: parts,
    contains: part,
    minItems: count,
    maxItems: count,
    uniqueItems: fc.boolean(),
    properties: fc.dictionary(key, part, { maxKeys: 2 }),
    patternProperties: fc.record({ '^[ab]': part }),
    additionalProperties: part,
    propertyNames: part,
    required: keys,
    dependentRequired: fc.dictionary(key, keys),
    dependentSchemas: fc.record({ a: part }),
    minProperties: count,
    maxProperties: count,
    allOf: parts,
    anyOf: parts,
    oneOf: parts,
    not: part,
  }).map(([name, arbitrary]) => fc.record({ [name]: arbitrary as fc.Arbitrary<unknown> }));
  const condition = fc.record({ if: part, then: part, else: part });
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value')),
    ),
    schema: fc
      .array(fc.oneof(condition, ...keywords), { minLength: 1, maxLength: 3 })
      .map((list) => Object.assign({}, ...list)),
  };
});

// Only at the top: further in, the library lets this keyword see its cousins, which the specification forbids.
const closing = fc.constantFrom(
  {},
  {},
  { unevaluatedProperties: false },
  { unevaluatedProperties: { type: 'number' } },
);
const root = fc.tuple(schema, closing).map((parts) => Object.assign({}, ...parts));

it('reaches the same verdict as the library’s own validator on plain JSON', () => {
  let valid = 0;
  const numRuns = 10_000;
  fc.assert(
    fc.property(root, value, (rules, data) => {
      const expected = libraryValidate(data, JSON.parse(JSON.stringify(rules)), '2020-12').valid;
      valid += Number(expected);
      assert.equal(validate(rules, data as never).length === 0, expected);
    }),
    { seed: 1, numRuns },
  );
  assert.ok(valid > numRuns / 5 && valid < (numRuns * 4) / 5, `both verdicts are common, but ${valid} were valid`);
});
