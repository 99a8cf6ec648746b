import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { build } from 'vite';
import { checkCard } from '../../../src/model/card/card-check.js';
import { checkRequest } from '../../../src/model/request/check-request.js';

/** A module as the files for a script tag hold it. */
async function withSubset(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { 'zod/mini': path.resolve('src/model/zod-subset.ts') } },
    build: { write: false, lib: { entry, formats: ['es'] } },
  });
  assert.doesNotMatch(output[0].code, /_zod/);
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

const junk = fc.constantFrom(null, '', ' High ', 'true', 'x', 3, true, [], ['a'], [1], {}, { a: 1 });
const mostly = (good) => fc.oneof({ arbitrary: good, weight: 6 }, junk);
const record = (fields) =>
  mostly(
    fc.record(
      Object.fromEntries(
        Object.entries(fields).map(([name, good]) => [
          name,
          mostly(good instanceof fc.Arbitrary ? good : fc.constant(good)),
        ]),
      ),
      { requiredKeys: Object.keys(fields).slice(0, 1), noNullPrototype: true },
    ),
  );

function agree(ours, zods, inputs, isRefused) {
  const outcomes = new Set();
  fc.assert(
    fc.property(inputs, (input) => {
      assert.deepEqual(ours(input), zods(input));
      outcomes.add(isRefused(zods(input)));
    }),
    { seed: 20261225, numRuns: 3000 },
  );
  assert.equal(outcomes.size, 2);
}

test('requests are read alike with zod and with the subset', async () => {
  const call = record({
    name: 'pay',
    id: 4,
    risk: 'low',
    required: false,
    editable: ['a'],
    config: { a: null },
    extra: 1,
  });
  const requests = record({ tools: fc.array(call, { maxLength: 2 }), message: 'Why', configs: { pay: {} } });
  agree(
    (await withSubset('src/model/request/check-request.ts')).checkRequest,
    checkRequest,
    requests,
    ({ problem }) => !!problem,
  );
});

test('cards are read alike with zod and with the subset', async () => {
  const field = record({ label: 'Amount', value: 3, format: 'number', scale: '2' });
  const blocks = fc.oneof(
    record({ type: 'fields', fields: fc.array(field, { maxLength: 2 }) }),
    record({ type: 'alert', message: 'Careful', variant: 'Warning' }),
    record({ type: 'table', columns: ['A', { key: 'b' }], rows: [[1, 2]] }),
    record({ type: 'card', title: 'T', children: [{ type: 'text', content: 'a' }] }),
  );
  agree((await withSubset('src/model/card/card-check.ts')).checkCard, checkCard, blocks, ({ type }) => type === 'invalid');
});
