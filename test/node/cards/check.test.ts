import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { bindingsOf } from '../../../src/model/card/card-bindings.js';
import { CardUIBuilder } from '../../../src/model/card/card-builder.js';
import { checkCard } from '../../../src/model/card/card-check.js';
import { stringify, type JsonObject } from '../../../src/model/json/json.js';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { missesEdit } from '../../../src/model/request/changes.js';

const read = (source: unknown): unknown => parseJson(stringify(checkCard(source)));
const card = (...children: unknown[]): object => ({ type: 'card', children });
const text = (content: string): object => ({ type: 'text', content });
const field = (more: object): object => ({ type: 'fields', fields: [{ label: 'A', value: 1, ...more }] });

describe('checkCard', () => {
  const mistakes: [unknown, string][] = [
    ['hello', 'ui.children[0] must be an object, but is "hello".'],
    [{ content: 'x' }, 'ui.children[0].type is missing.'],
    [{ type: 'alert' }, 'ui.children[0].message is missing.'],
    [{ type: 'diff', before: '', after: [] }, 'ui.children[0].after must be text, but is a list.'],
    [{ type: 'card', children: {} }, 'ui.children[0].children must be a list, but is an object.'],
    [field({ value: undefined }), 'ui.children[0].fields[0].value is missing.'],
    [field({ format: 'currency' }), 'ui.children[0].fields[0].currency is missing.'],
    [
      field({ format: 'money' }),
      'ui.children[0].fields[0].format must be one of currency, number, date, but is "money".',
    ],
    [
      field({ currency: '€' }),
      'ui.children[0].fields[0].currency must be a three-letter code such as EUR, or a binding, but is "€".',
    ],
    [field({ scale: -1 }), 'ui.children[0].fields[0].scale must be a whole number below 20, but is -1.'],
    [
      { type: 'card', uiData: '{"title": }' },
      'ui.children[0].uiData is not valid JSON: unexpected "}" at line 1, column 11. Expected a value, such as "text" in double quotes, 12.5, true or null.',
    ],
  ];
  for (const [block, message] of mistakes) {
    it(`says "${message}" and keeps the next block`, () => {
      const [bad, good] = (read(card(block, text('kept'))) as { children: JsonObject[] }).children;
      assert.equal((bad!.problem as JsonObject).message, message);
      assert.deepEqual(good, text('kept'));
    });
  }

  it('names a type that it does not know', () => {
    for (const name of ['chart', 'constructor', 'invalid'])
      assert.deepEqual(read({ type: name }), { type: 'unknown', name });
  });

  it('reads what a CMS or Python writes as the clean form', () => {
    const messy = { label: 2030, value: null, format: ' Currency', currency: 'EUR', scale: '2' };
    assert.deepEqual(
      read({
        title: null,
        content: '',
        children: [
          { type: ' Fields ', fields: [messy] },
          { type: 'text', text: 'Hi' },
        ],
      }),
      card(field({ label: '2030', value: null, format: 'currency', currency: 'EUR', scale: 2 }), text('Hi')),
    );
  });

  it("reads DAIN's wire form, with every digit", () => {
    const table = { columns: [{ key: 'id', header: 'Order', type: 'text' }], rows: [{ id: 2512292042121000001n }] };
    const wire = {
      type: 'card',
      uiData: stringify({ title: 'T', content: 'C', fields: [{ label: 'A', value: 1 }] }),
      children: [
        { type: 'table', uiData: stringify(table) },
        { type: 'imageCard', uiData: stringify({ imageUrl: '/a.png' }) },
      ],
    };
    assert.deepEqual(read(wire), {
      title: 'T',
      ...card(
        text('C'),
        field({}),
        { type: 'table', columns: [{ key: 'id', label: 'Order' }], rows: table.rows },
        card({ type: 'image', src: '/a.png' }),
      ),
    });
  });

  it('removes the indentation of a template literal, and no other', () => {
    const cases = {
      '\n      ## A\n\n      **B:** one\ntwo\n      - c\n        - d\n    ': '## A\n\n**B:** one\ntwo\n- c\n  - d',
      '\r\n\t\tA\r\n\r\n\t\tB': 'A\r\n\r\nB',
      'A\n\n      B': 'A\n\nB',
      '- a\n    - b': '- a\n    - b',
      '```\n    a\n```': '```\n    a\n```',
    };
    for (const [written, meant] of Object.entries(cases)) assert.deepEqual(read(text(written)), text(meant));
  });

  it('refuses nesting past the limit, also inside uiData', () => {
    const uiData = `${'{"type":"card","children":['.repeat(400)}${']}'.repeat(400)}`;
    assert.match(stringify(read({ type: 'card', uiData })), /nested more than 64 levels/);
  });

  it('never throws, whatever a property holds', () => {
    const keys = ['title', 'content', 'children', 'fields', 'columns', 'rows', 'message', 'uiData', 'src', 'before'];
    const type = fc.constantFrom('card', 'text', 'fields', 'table', 'alert', 'code', 'diff', 'image', 'imageCard');
    fc.assert(
      fc.property(type, fc.dictionary(fc.constantFrom(...keys), fc.jsonValue()), (type, properties) => {
        // A problem without a code is a crash that was caught.
        assert.doesNotMatch(stringify(checkCard({ ...properties, type })), /"problem":\{"message":"(?:[^"\\]|\\.)*"\}/);
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe('CardUIBuilder', () => {
  it('keeps the order of children, and leaves a built card as it is', () => {
    const builder = new CardUIBuilder().addField('A', 1);
    const first = builder.build();
    builder.addField({ label: 'B', value: 2 }).addChild(new CardUIBuilder().title('Inner')).addField('A', 1);
    assert.deepEqual(first, card(field({})));
    assert.deepEqual(
      builder.build(),
      card(
        {
          type: 'fields',
          fields: [
            { label: 'A', value: 1 },
            { label: 'B', value: 2 },
          ],
        },
        { type: 'card', title: 'Inner' },
        field({}),
      ),
    );
  });

  it('makes blocks that pass the check unchanged', () => {
    const built = new CardUIBuilder()
      .addText('a')
      .addTable([{ label: 'A' }], [[1]])
      .addAlert('b', { variant: 'error', title: 'c' })
      .addCode('d', 'sql')
      .addDiff('', 'f')
      .addImage('/g.png', 'h')
      .build();
    assert.equal(built.children!.length, 6);
    assert.deepEqual(read(built), built);
  });
});

describe('a card after an edit', () => {
  it('counts no binding in code, an address or a diff', () => {
    const unbound = card(
      text('`{a}` [x](/{a}) https://example.com/{a} \\{a} {{a} {b}\n```\n{a}\n```'),
      { type: 'diff', before: '{a}', after: '{a}' },
      { type: 'image', src: '/{a}' },
    );
    assert.deepEqual([...bindingsOf(checkCard(unbound), { a: 1 }).names], []);
  });

  const proposed = { amount: 1200.5, to: { name: 'Ann' }, items: [{ count: 2 }] };
  const cases: [object, JsonObject, boolean][] = [
    [text('Refund 1200.5'), {}, false],
    [text('Refund 1200.5'), { amount: 80 }, true],
    [text('Refund {amount} for order 77'), { amount: 80 }, false],
    [text('Refund {amount}, in all €1.200,50'), { amount: 80 }, true],
    [card(text('{amount}'), field({ value: 1200.5 })), { amount: 80 }, true],
    [text('Refund {amount} to her'), { to: { name: 'Bob' } }, true],
    [text('Refund {to.name}'), { to: { name: 'Bob' } }, false],
    [text('Refund {to.name}. Ann is told.'), { to: { name: 'Bob' } }, true],
    [{ type: 'table', columns: ['count'], rows: '{items}' }, { items: [{ count: 3 }, { count: 1 }] }, false],
  ];
  for (const [ui, edit, expected] of cases) {
    it(`${stringify(ui)} ${expected ? 'misses' : 'follows'} ${stringify(edit)}`, () => {
      const current = { ...proposed, ...edit };
      assert.equal(missesEdit(bindingsOf(checkCard(ui), current), proposed, current), expected);
    });
  }
});
