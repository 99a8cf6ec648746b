import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Json, JsonObject, Path } from '../../../src/model/json/json.js';
import { readOnlyEdit } from '../../../src/validation/read-only.js';

describe('readOnlyEdit', () => {
  const id = { $ref: '#/$defs/id' };
  const $defs = { id: { readOnly: true }, loop: { allOf: [{ $ref: '#/$defs/loop' }] } };
  const rows: [schema: Json, before: Json, after: Json, expected?: Path][] = [
    [{ readOnly: true }, 1, 2, ['a']],
    [id, { b: 1 }, { b: 2 }, ['a', 'b']],
    [{ allOf: [id] }, 1, 2, ['a']],
    [{ anyOf: [id, { type: 'null' }] }, 1, null, ['a']],
    [{ properties: { id } }, { id: 1 }, {}, ['a', 'id']],
    [{ properties: { id } }, { id: 1, b: 1 }, { id: 1, b: 2 }],
    [{ anyOf: [id, { type: 'string' }] }, 'x', 'y'],
    [{ items: { properties: { id } } }, [{ id: 1 }], [{}]],
    [{ $ref: '#/$defs/loop' }, 1, 2],
  ];
  for (const [a, before, after, expected] of rows) {
    it(`${expected ? 'finds' : 'allows'} ${JSON.stringify(after)} under ${JSON.stringify(a)}`, () => {
      const schema = { $defs, properties: { a } } as JsonObject;
      assert.deepEqual(readOnlyEdit(schema, { a: before }, { a: after }), expected);
    });
  }
});
