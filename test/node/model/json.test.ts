import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bind } from '../../../src/model/card/bindings.js';
import { equal, stringify } from '../../../src/model/json/json.js';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { toJson } from '../../../src/model/json/to-json.js';

const seeded = { seed: 20261225, numRuns: 500 };

test('reads and writes what JSON.parse and JSON.stringify do', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
      assert.equal(stringify(parseJson(text)), text);
      assert.equal(stringify(parseJson(text), '  '), JSON.stringify(JSON.parse(text), null, 2));
    }),
    seeded,
  );
});

test('refuses what JSON.parse refuses', () => {
  const pieces = fc.array(fc.constantFrom(...'[]{},:"\\ \n01-.eu', 'true', '"a"'), { maxLength: 7 });
  const accepts = (parse, text) => {
    try {
      parse(text);
      return true;
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(pieces, (list) => accepts(parseJson, list.join('')) === accepts(JSON.parse, list.join(''))),
    { ...seeded, numRuns: 5000 },
  );
});

test('keeps every digit', () => {
  for (const number of [
    '2512292042121000001',
    '-9007199254740993',
    '0.12345678901234567890123',
    '1e400',
    '1e-400',
    '1.2345e-323',
    '9'.repeat(2000),
  ]) {
    assert.equal(stringify(parseJson(`{"n":${number}}`)), `{"n":${number}}`);
  }
  assert.equal(parseJson('2512292042121000001'), 2512292042121000001n);
  assert.equal(parseJson('120.00'), 120);
});

test('takes keys that mean something to JavaScript as data', () => {
  const text = '{"__proto__":{"admin":true},"constructor":1,"toJSON":"x"}';
  const value = toJson(parseJson(text), 'value');
  assert.equal(value.admin, undefined);
  assert.equal(stringify(value), text);
  assert.equal(equal({}, { constructor: 1 }), false);
});

test('says where the text is wrong', () => {
  assert.throws(
    () => parseJson('{\n  "a": oops}', { field: 'request' }),
    /request is not valid JSON: unexpected "o" at line 2, column 8/,
  );
  assert.throws(() => parseJson('{"a": [1'), /ends too early/);
  assert.throws(() => parseJson('{"amount":1,"amount":900}'), /"amount" twice/);
  assert.throws(() => parseJson('['.repeat(5000)), /nested more than 64 levels/);
});

test('says what was expected', () => {
  for (const [text, message] of [
    ['{\n"a": 1\n"b": 2}', /unexpected '"' at line 3, column 1. Expected a comma or }/],
    ['[1\r2]', /line 2, column 1. Expected a comma or ]/],
    ['{"a" 1}', /Expected a colon/],
    ["{'a': 1}", /Expected a name in double quotes/],
    ['{"a": True}', /column 7. Expected a value, such as/],
    ['{"a": "open,\n"b": 1}', /line 1, column 13. Expected a closing quote/],
    ['{"pattern": "^\\d+$"}', /column 15. Expected an escape/],
    ['{"a": [1]', /ends too early. Expected a comma or }/],
    ['{"a": 1}}', /Expected nothing more/],
    ['{"a": 1 /* open }', /column 9/],
    ['{"a":\u2060 1}', /unexpected U\+2060/],
    ['{"a": 1,\n"a": 2}', /twice, with different values, at line 2/],
    ['```json\n{\n"a": }\n```', /line 3, column 6/],
  ]) {
    assert.throws(() => parseJson(text, { lenient: true }), message);
  }
});

test('reads comments and a fence where people write JSON, and nowhere else', () => {
  const value = { url: 'https://example.com/*a*/', code: '```' };
  const json = JSON.stringify(value, null, 2);
  for (const text of [
    `// Ours\r\n${json.replace(',', ', // "and",')} /* The end.\n*/`,
    `\ufeff\`\`\`json\n${json}\n\`\`\`\n`,
    `~~~\n${json.replace('\n}', ', /* last */ }')}\n~~~`,
    `\`${json}\``,
  ]) {
    assert.deepEqual(parseJson(text, { lenient: true }), value);
    assert.throws(() => parseJson(text), /not valid JSON/);
  }
});

test('writes a long number at any depth, and leaves what is around it to JSON.stringify', () => {
  const around = { at: new Date(0), gone: undefined, list: [undefined, NaN] };
  const nest = (value, depth) => (depth ? { around, inner: [nest(value, depth - 1)] } : value);
  for (const depth of [0, 1, 2, 5]) {
    const expected = JSON.stringify(nest('N', depth)).replace('"N"', '9007199254740993');
    assert.equal(stringify(nest(9007199254740993n, depth)), expected);
  }
});

test('reads JSON that went through an editor', () => {
  const pasted = '\ufeff{\u00a0“tools”: [“pay”, "say “hi”",],\r\n}';
  assert.deepEqual(parseJson(pasted, { lenient: true }), { tools: ['pay', 'say “hi”'] });
  assert.throws(() => parseJson(pasted));
});

test('refuses a value that could not be sent as shown', () => {
  assert.throws(() => toJson({ a: [NaN] }, 'request'), /request\.a\[0\] is NaN/);
  assert.throws(() => toJson({ a: new Map() }, 'request'), /request\.a is a Map/);
  const loop = {};
  loop.self = loop;
  assert.throws(() => toJson(loop, 'request'), /more than 64 levels/);
  assert.deepEqual(toJson({ at: new Date(0), gone: undefined }, 'request'), { at: '1970-01-01T00:00:00.000Z' });
});

test('bindings insert values once, and leave other braces', () => {
  const scope = { amount: 80, note: '{amount}', payee: { name: 'Bob' }, 'a.b': null };
  assert.equal(
    bind('{amount} {note} {payee.name} {a.b} {other} {{amount} {constructor}', scope),
    '80 {amount} Bob null {other} {amount} {constructor}',
  );
});
