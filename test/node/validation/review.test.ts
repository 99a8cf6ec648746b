import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { reviewCatalog, reviewRequest } from '../../../src/validation/review/index.js';

const config = { guests: 2, amount: 80 };
const guests = (part) => ({ schema: { properties: { guests: part }, $defs: { Count: {} } } });
const AT = 'schema.properties.guests';

describe('a mistake in a call is named with its place, and the word that was meant', () => {
  for (const [entry, place, ending] of [
    [guests({ type: 'interger' }), `${AT}.type`, '"integer"?'],
    [guests({ type: ['int', 'null'] }), `${AT}.type`, '"integer"?'],
    [guests({ maximum: 'eight' }), `${AT}.maximum`, 'so it is not checked. Did you mean 8?'],
    [guests({ maximun: 8 }), `${AT}.maximun`, '"maximum"?'],
    [guests({ max: 8 }), `${AT}.max`, '"maximum"?'],
    [guests({ anyOf: [{ min_length: 1 }] }), `${AT}.anyOf[0].min_length`, '"minLength"?'],
    [guests({ $ref: '#/$defs/Cuont' }), `${AT}.$ref`, '"#/$defs/Count"?'],
    [guests({ $ref: '#/definitions/Count' }), `${AT}.$ref`, '"#/$defs/Count"?'],
    [guests({ format: 'datetime' }), `${AT}.format`, '"date-time"?'],
    [guests({ pattern: '(' }), `${AT}.pattern`, 'so it is not checked.'],
    [guests({ enum: 'a, b' }), `${AT}.enum`, 'so it is not checked.'],
    [guests({ required: true }), `${AT}.required`, 'so it is not checked.'],
    [guests('integer'), AT, 'but is "integer".'],
    [{ schema: { properties: { guests: {} }, required: ['guest'] } }, 'schema.required[0]', '"guests"?'],
    [{ editable: ['amount', 'guest'] }, 'editable[1]', '"guests"?'],
    [{ ...guests({}), editable: ['table'] }, 'editable[0]', 'no argument.'],
    [{ bloked: true }, 'bloked', '"blocked"?'],
    [{ inputSchema: {} }, 'inputSchema', '"schema"?'],
    [{ risk: 'hihg' }, 'risk', '"high"?'],
    [{ dependsOn: ['mial'] }, 'dependsOn[0]', '"mail"?'],
    [{ fromats: {} }, 'fromats', '"formats"?'],
    [{ formats: { amuont: { currency: 'EUR' } } }, 'formats.amuont', '"amount"?'],
    [{ formats: { amount: { curency: 'EUR' } } }, 'formats.amount.curency', '"currency"?'],
    [{ formats: { amount: { format: 'curency' } } }, 'formats.amount.format', '"currency"?'],
    [{ formats: { amount: { currency: 'euro' } } }, 'formats.amount.currency', 'but is "euro".'],
    [{ formats: { amount: 'EUR' } }, 'formats.amount', '{"currency": "EUR"}.'],
    [{ title: 'Pay {amout}' }, 'title', '"{amount}"?'],
    [{ ui: { children: [{ type: 'feilds' }] } }, 'ui.children[0].type', '"fields"?'],
    [{ ui: { fields: [{ label: 'Sum', value: 1, scael: 2 }] } }, 'ui.fields[0].scael', '"scale"?'],
  ]) {
    it(JSON.stringify(entry), () => {
      const [found, ...others] = reviewRequest({ tools: [{ name: 'book', config, ...entry }, 'mail'] });
      assert.deepEqual([found.field, others], [`request.tools[0].${place}`, []]);
      assert.ok(found.message.startsWith(found.field) && found.message.endsWith(ending), found.message);
    });
  }
});

it('reviews a catalog alone, and again with the arguments of a call', () => {
  const catalog = { book: { editable: ['guest'], titel: 'Book' }, Pay: { blocked: true } };
  const fields = (mistakes) => mistakes.map(({ field }) => field);
  assert.deepEqual(fields(reviewCatalog(catalog)), ['catalog.book.titel']);
  assert.deepEqual(fields(reviewRequest({ tools: ['book', 'pay'], configs: { book: config } }, catalog)), [
    'catalog.book.titel',
    'catalog.book.editable[0]',
    'catalog.Pay',
  ]);
});

it('finds nothing in the playground’s examples, nor in the host’s own keys', () => {
  const gallery = new URL('../../../demo/playground/gallery/', import.meta.url);
  for (const name of readdirSync(gallery)) {
    assert.deepEqual(reviewRequest(JSON.parse(readFileSync(new URL(name, gallery), 'utf8'))), [], name);
  }
  const schema = { type: 'OBJECT', 'x-order': 1, properties: { type: { type: 'STRING' }, maximun: { maximum: '8' } } };
  assert.deepEqual(reviewRequest({ tools: [{ name: 'book', icon: 'bed', schema }] }), []);
});

it('takes any value in any place', () => {
  const key = fc.constantFrom(
    ...'tools configs name schema formats editable ui children fields type properties $ref required enum'.split(' '),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  fc.assert(
    fc.property(value, (any) =>
      reviewRequest({ tools: [any] }, { '': any }).every(({ field, message }) => message.startsWith(field)),
    ),
    { seed: 1, numRuns: 1000 },
  );
});
