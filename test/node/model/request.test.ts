import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkCatalog, withCatalog } from '../../../src/model/request/catalog.js';
import { checkRequest } from '../../../src/model/request/check-request.js';
import { readableName } from '../../../src/model/request/request.js';

const problemOf = (request) => checkRequest(request).problem?.message;
const nested = (levels) => (levels ? { a: nested(levels - 1) } : 1);

test('gives each call its own key and arguments', () => {
  const { calls } = checkRequest({
    tools: ['pay', 'pay#2', 'pay', 'constructor'],
    configs: { 'pay#3': { amount: 2 } },
  });
  assert.deepEqual(
    calls.map(({ key, config }) => [key, config]),
    [
      ['pay', undefined],
      ['pay#2', undefined],
      ['pay#3', { amount: 2 }],
      ['constructor', undefined],
    ],
  );
});

test('names the field and the cause of a fault', () => {
  const cases = [
    [{}, 'request.tools is missing.'],
    [7, 'request must be an object, but is 7.'],
    [{ tools: 'pay' }, 'request.tools must be a list, but is "pay".'],
    [{ tools: [{}] }, 'request.tools[0].name is missing.'],
    [
      { tools: [{ name: 'a', risk: 'huge' }] },
      'request.tools[0].risk must be one of low, medium, high, but is "huge".',
    ],
    [{ tools: [{ name: 'a', config: [1] }] }, 'request.tools[0].config must be an object, but is a list.'],
    [{ tools: ['a'], configs: { a: 5 } }, 'request.configs.a must be an object, but is 5.'],
    [{ tools: [{ name: 'a', dependsOn: ['b'] }] }, 'a depends on "b", which is not in the request.'],
    [
      {
        tools: [
          { name: 'a', dependsOn: ['b'] },
          { name: 'b', dependsOn: ['a'] },
        ],
      },
      'dependsOn goes in a circle: a → b → a.',
    ],
    [
      {
        tools: [
          { name: 'a', id: '1' },
          { name: 'b', id: '1' },
        ],
      },
      'Two calls have the id "1".',
    ],
  ];
  for (const [request, message] of cases) assert.equal(problemOf(request), message);
});

test('reads a request as Python, PHP or a CMS writes it', () => {
  const written = {
    id: 7,
    message: null,
    extra: 1,
    configs: [],
    tools: [{ name: 'a', config: [], risk: ' High', required: 'true', hint: null }],
  };
  const clean = { id: '7', tools: [{ name: 'a', config: {}, risk: 'high', required: true }] };
  assert.deepEqual(checkRequest(written), checkRequest(clean));
});

test('takes a time only with its zone', () => {
  for (const expiresAt of ['2030-01-01T01:00:00+01:00', '2030-01-01 00:00:00.000000Z', '2030-01-01T01:00+0100']) {
    assert.equal(checkRequest({ tools: [], expiresAt }).expiresAt, Date.UTC(2030, 0, 1));
  }
  for (const expiresAt of ['2030-01-01T00:00:00', 'tomorrow', '2030-13-01T00:00:00Z']) {
    assert.match(problemOf({ tools: [], expiresAt }), /expiresAt must be a date and time with a zone/);
  }
});

test('holds the limits, and keeps the id so that the request can be declined', () => {
  assert.equal(problemOf({ tools: Array(500).fill('a') }), undefined);
  assert.deepEqual(checkRequest({ id: 'r', tools: Array(501).fill('a') }).id, 'r');
  assert.match(problemOf({ tools: Array(501).fill('a') }), /501 calls. The limit is 500/);
  assert.equal(problemOf({ tools: [{ name: 'a', config: nested(64) }] }), undefined);
  assert.match(problemOf({ tools: [{ name: 'a', config: nested(65) }] }), /more than 64 levels/);
  assert.match(problemOf({ tools: [], message: 'é'.repeat(4.2 * 2 ** 20) }), /8 MiB/);
});

test('copies the request, so that the host cannot change what is shown', () => {
  const config = { amount: 1 };
  const { calls } = checkRequest({ tools: [{ name: 'pay', config }] });
  config.amount = 900;
  assert.deepEqual(calls[0].config, { amount: 1 });
});

test('a catalog dresses a call but cannot change or loosen it', () => {
  const problems = [];
  const read = (source) => checkCatalog(source, 'catalog', (error) => problems.push(error.message));
  const catalog = read({
    $schema: './catalog.schema.json',
    pay: {
      title: 'Pay',
      name: 'x',
      id: 'x',
      config: {},
      risk: 'low',
      blocked: false,
      editable: ['a', 'b'],
      dependsOn: ['absent'],
    },
  });
  const sent = {
    name: 'pay',
    id: '1',
    title: 'Theirs',
    config: { a: 1 },
    risk: 'high',
    blocked: true,
    editable: ['b', 'c'],
  };
  const [call] = withCatalog(checkRequest({ tools: [sent] }), catalog).calls;
  assert.deepEqual(call, { ...sent, key: 'pay', title: 'Pay', editable: ['b'], dependsOn: [] });
  assert.deepEqual(read({ pay: { risk: 3 }, mail: {} }), { pay: { blocked: true }, mail: {} });
  assert.deepEqual(problems, ['catalog.pay.risk must be one of low, medium, high, but is 3.']);
});

test('makes names readable', () => {
  assert.deepEqual(['transfer_funds', 'google-search', 'bucketUrl', 'userID', '_'].map(readableName), [
    'Transfer funds',
    'Google search',
    'Bucket url',
    'User ID',
    '_',
  ]);
});
