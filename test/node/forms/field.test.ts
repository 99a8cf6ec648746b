import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { withValue } from '../../../src/forms/edits.js';
import { buildForm, firstBlocking, type Field } from '../../../src/forms/field.js';
import { Memory } from '../../../src/forms/memory.js';
import { stringify, type Json, type JsonObject } from '../../../src/model/json/json.js';

const form = (schema: JsonObject | undefined, value: JsonObject, editable: true | string[] = true): Field =>
  buildForm({ schema, original: value, value, editable }, new Memory());
const names = (field: Field): unknown[] => field.children.map((child) => child.path.at(-1));

describe('the control for a value', () => {
  const $defs = { size: { enum: ['s', 'm'] }, loop: { anyOf: [{ $ref: '#/$defs/loop' }, { $ref: '#/$defs/loop' }] } };
  const rows: [schema: Json, value: Json | undefined, kind: string, nullable?: boolean][] = [
    [{ type: 'INTEGER' }, 1, 'number'],
    [{ type: ['string', 'null'] }, null, 'string', true],
    [{ type: 'STRING', nullable: true }, undefined, 'string', true],
    [{ anyOf: [{ $ref: '#/$defs/size' }, { type: 'null' }] }, 's', 'choice', true],
    [{ allOf: [{ $ref: '#/$defs/size' }] }, 'xl', 'choice'],
    [{ oneOf: [{ const: 1 }, { const: 2 }] }, 2, 'choice'],
    [{ anyOf: [{ enum: ['auto'] }, { type: 'string' }] }, 'other', 'string'],
    [{ type: ['string', 'number'] }, 5n, 'number'],
    [{ type: 'object', additionalProperties: { type: 'string' } }, {}, 'object'],
    [{ type: 'object' }, {}, 'json'],
    [{}, 'text', 'string', true],
    [{}, [1], 'json', true],
    [{ type: 'number' }, '5', 'json'],
    [{ $ref: '#/$defs/loop' }, 'text', 'string', true],
    [{ $ref: '#/$defs/gone' }, 1, 'number', true],
  ];
  for (const [schema, value, kind, nullable = false] of rows) {
    it(`is ${kind} for ${stringify(value)} under ${stringify(schema)}`, () => {
      const [field] = form({ $defs, properties: { a: schema } }, value === undefined ? {} : { a: value }).children;
      assert.deepEqual([field!.shape.kind, field!.nullable], [kind, nullable]);
    });
  }
});

describe('buildForm', () => {
  it('lists what was proposed, then what is required, then the rest', () => {
    const schema = { properties: { a: {}, b: {}, c: {} }, required: ['b'] };
    assert.deepEqual(names(form(schema, { unknown: 1, c: 1 })), ['unknown', 'c', 'b', 'a']);
  });

  it('adds the fields that a condition brings', () => {
    const schema = { if: { required: ['gift'] }, then: { properties: { note: { type: 'string' } } } };
    assert.deepEqual([names(form(schema, {})), names(form(schema, { gift: true }))], [[], ['gift', 'note']]);
  });

  it('follows a recursive schema only as far as the value goes', () => {
    const [next] = form({ properties: { next: { $ref: '#' } } }, { next: {} }).children;
    assert.deepEqual(next!.children.map(names), [[]]);
  });

  it('gives no two fields the same label', () => {
    const labels = form(undefined, { user_id: 1, 'user-id': 2 }).children.map((field) => field.label);
    assert.deepEqual(labels, ['user_id', 'user-id']);
  });

  it('folds a long list, but draws a late item that fails a check', () => {
    const root = form({ properties: { a: { items: { maximum: 998 } } } }, { a: [...Array(1000).keys()] });
    assert.equal(root.children[0]!.folded, 979);
    assert.deepEqual(firstBlocking(root)?.path, ['a', 999]);
  });

  it('draws a page of a list in which every item fails, and keeps every message', () => {
    const [list] = form({ properties: { a: { items: { type: 'string' } } } }, { a: [...Array(1000).keys()] }).children;
    assert.deepEqual([list!.children.length, list!.issues.length], [100, 900]);
  });

  it('blocks only on what the person can mend', () => {
    const schema = { properties: { a: { maximum: 1 }, id: { type: 'string', readOnly: true } }, minProperties: 5 };
    assert.equal(firstBlocking(form(schema, { a: 2, id: 1 }, ['id'])), undefined);
    assert.deepEqual(firstBlocking(form(schema, { a: 2 }, ['a']))?.path, ['a']);
    assert.deepEqual(firstBlocking(form(schema, { a: 1 }))?.path, []);
    assert.equal(firstBlocking(form({ $ref: '#/gone' }, { a: 1 })), undefined);
  });
});

describe('a change from outside the form', () => {
  it('drops the typed text of the values that it touches, and keeps the rest', () => {
    const memory = new Memory();
    for (const key of ['a', 'b']) memory.child('group').child(key).draft = { text: 'x', problem: { message: 'No.' } };
    const value = { group: { a: 2, b: 1 } };
    memory.follow({ group: { a: 1, b: 1 } }, value);
    assert.deepEqual(firstBlocking(buildForm({ original: value, value, editable: true }, memory))?.path, [
      'group',
      'b',
    ]);
  });
});

describe('withValue', () => {
  it('changes a copy, keeps the order of keys, and takes __proto__ as data', () => {
    const source = Object.freeze({ a: Object.freeze([1, 2]) as Json, b: 1 });
    assert.equal(stringify(withValue(source, ['a', 0], undefined)), '{"a":[2],"b":1}');
    assert.equal(stringify(withValue(source, ['__proto__', 'x'], 1)), '{"a":[1,2],"b":1,"__proto__":{"x":1}}');
  });
});
