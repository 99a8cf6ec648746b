import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { valueAt, type Json, type JsonObject, type Path } from '../../../src/model/json/json.js';
import { forgetSecrets, isSecretAt, MASK, maskSecrets, maskSecretsAt } from '../../../src/model/request/secrets.js';

const SECRET = { type: 'string', format: 'password' };

describe('where a schema marks a secret', () => {
  const $defs = {
    secret: SECRET,
    'a/b c': SECRET,
    anchored: { ...SECRET, $anchor: 'pin' },
    named: { $id: 'https://example.com/login', properties: { pin: SECRET } },
    loop: { anyOf: [{ $ref: '#/$defs/loop' }, SECRET] },
  };
  const rows: [schema: Json, value: Json, path: Path][] = [
    [SECRET, 'hunter2', []],
    [{ type: 'integer', writeOnly: true }, 1234, []],
    [{ type: 'object', writeOnly: true }, { pin: 'hunter2' }, []],
    [{ $ref: '#/$defs/secret' }, 'hunter2', []],
    [{ $ref: '#/$defs/a~1b%20c' }, 'hunter2', []],
    [{ $ref: '#pin' }, 'hunter2', []],
    [{ $ref: 'https://example.com/login' }, { pin: 'hunter2' }, ['pin']],
    [{ $ref: '#/$defs/loop' }, 'hunter2', []],
    [{ allOf: [{ $ref: '#/$defs/secret' }] }, 'hunter2', []],
    [{ anyOf: [SECRET, { type: 'null' }] }, 'hunter2', []],
    [{ items: SECRET }, ['hunter2'], [0]],
    [{ items: { $ref: '#pin' } }, ['hunter2'], [0]],
    [{ items: { items: { properties: { pin: { writeOnly: true } } } } }, [[{ pin: 1 }]], [0, 0, 'pin']],
    [{ prefixItems: [{}, SECRET] }, ['ann', 'hunter2'], [1]],
    [{ items: [{}], additionalItems: SECRET }, ['ann', 'hunter2'], [1]],
    [{ additionalProperties: SECRET }, { db: 'hunter2' }, ['db']],
    [{ patternProperties: { '^key': SECRET } }, { key1: 'hunter2' }, ['key1']],
    [{ if: {}, then: { properties: { pin: SECRET } } }, { pin: 'hunter2' }, ['pin']],
    [{ dependentSchemas: { user: { properties: { pin: SECRET } } } }, { user: 'ann', pin: 'hunter2' }, ['pin']],
  ];
  for (const [part, value, path] of rows) {
    it(`masks it under ${JSON.stringify(part)}`, () => {
      const schema = { $defs, properties: { login: part, note: {} } } as JsonObject;
      const masked = maskSecrets({ login: value, note: 'plain' }, schema);
      assert.equal(valueAt(masked, ['login', ...path]), MASK);
      assert.equal(masked.note, 'plain');
      assert.deepEqual(maskSecretsAt(value, schema, ['login']), masked.login);
      assert.deepEqual([isSecretAt(schema, ['login', ...path]), isSecretAt(schema, ['note'])], [true, false]);
    });
  }

  it('counts each part of a secret as one', () => {
    assert.equal(isSecretAt({ properties: { login: { writeOnly: true } } }, ['login', 'keys', 0]), true);
  });

  it('takes a broken schema for one without secrets', () => {
    for (const login of [{ $ref: '#/%' }, { $ref: 'elsewhere.json' }, { allOf: 3, items: 'x' }, true] as Json[]) {
      assert.deepEqual(maskSecrets({ login: ['a'] }, { properties: { login } }), { login: ['a'] });
    }
  });
});

describe('typed secrets', () => {
  const schema = { properties: { old: SECRET, fresh: SECRET, added: SECRET } };
  const proposed = { user: 'ann', old: 'a', fresh: 'b' };
  const edited = { user: 'bob', old: 'a', fresh: 'typed', added: 'typed' };

  it('are masked, while a proposed one stays', () => {
    assert.deepEqual(maskSecrets(edited, schema, proposed), { user: 'bob', old: 'a', fresh: MASK, added: MASK });
  });

  it('are forgotten, while other edits stay', () => {
    assert.deepEqual(forgetSecrets(edited, schema, proposed), { user: 'bob', old: 'a', fresh: 'b' });
  });

  it('are not claimed where the value is empty', () => {
    assert.deepEqual(maskSecrets({ old: '', fresh: null }, schema), { old: '', fresh: null });
  });
});
