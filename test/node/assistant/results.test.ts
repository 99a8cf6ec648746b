import assert from 'node:assert/strict';
import { it } from 'node:test';
import pg from 'pg';
import { modelMessages } from '../../../src/assistant/loop/providers/ai-sdk/model-messages.js';
import { outputOf } from '../../../src/assistant/tools/output.js';
import { stringify } from '../../../src/model/json/json.js';
import { pay, payTool, type PayOverrides } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

inBothHomes('What a handler returns', (start) => {
  async function endOf(value: unknown, overrides: PayOverrides = {}, exposeErrors = true) {
    const { tool } = payTool({ suggestConfirmation: false, handler: () => value, ...overrides });
    const client = await start([tool], { exposeErrors });
    const heard = await client.send(pay(1));
    const [{ status, text, prose }] = heard.ends;
    assert.equal(heard.text, text);
    assert.equal((await client.stored()).calls[0]!.result!.is_error, status === 'failed' || undefined);
    return `${prose ? 'answered' : status} ${text}`;
  }

  it('is kept as far as it can be written, and judged by what it states', async () => {
    const cases = [
      [{ ok: false, error: new Error('card declined') }, 'failed {"ok":false,"error":"card declined"}'],
      [{ status: 'denied' }, 'failed {"status":"denied"}'],
      [{ status: 'pending' }, 'answered {"status":"pending"}'],
      [{ ok: true, rate: NaN }, 'succeeded {"ok":true,"rate":"[unreadable: NaN]"}'],
      [false, 'answered false'],
      ['{"status":"FAILED"}', 'answered {"status":"FAILED"}'],
      [NaN, 'answered [unreadable: NaN]'],
      [new Response('', { status: 500 }), 'answered [unreadable: Response]'],
      [new Map([['paid', new Set([1])]]), 'succeeded {"paid":[1]}'],
      [new Map([[1, 2]]), 'succeeded [[1,2]]'],
    ];
    for (const [value, expected] of cases) assert.equal(await endOf(value), expected);
  });

  it('gets the neutral label where it is only prose, unless the tool states the result', async () => {
    const block = (output, id) => ({ type: 'tool_result', tool_use_id: id, content: output });
    const cases = [
      [{}, true],
      [{ toResult: block }, true],
      [{ render: { result: () => null } }, true],
      [{ render: { result: () => assert.fail() } }, true],
      [{ toResult: (output, id) => ({ ...block(output, id), is_error: false }) }, undefined],
      [{ render: { result: () => 'Paid.' } }, undefined],
    ];
    for (const [hooks, prose] of cases) {
      const { tool } = payTool({ handler: () => 'ERROR: insufficient funds', ...hooks });
      const client = await start([tool]);
      const [end] = (await client.decide((await client.send(pay(500))).verdict([true]))).ends;
      assert.deepEqual([end.status, end.prose], ['succeeded', prose]);
    }
  });

  it("keeps an error's message to itself where errors are not exposed", async () => {
    const end = await endOf({ ok: false, error: new Error('db.internal') }, {}, false);
    assert.equal(end, 'failed {"ok":false,"error":"[unreadable: Error]"}');
  });

  it('fails on a returned Error, and skips what depends on a stated failure', async () => {
    const { tool } = payTool({
      suggestConfirmation: false,
      handler: ({ amount }) => (amount > 1 ? new Error('No') : { ok: false }),
    });
    const step = (id: string, amount: number, ...dependsOn: string[]) => ({
      id,
      name: 'pay',
      args: { amount, to: 'Bob' },
      dependsOn,
    });
    const { ends } = await (await start([tool])).send(stringify([step('a', 1), step('b', 1, 'a'), step('c', 2)]));
    assert.deepEqual(ends.map(({ callId, status }) => `${callId} ${status}`).sort(), [
      'a failed',
      'b skipped',
      'c failed',
    ]);
  });

  it("leaves the last word to the tool's is_error", async () => {
    const { tool } = payTool({
      suggestConfirmation: false,
      handler: ({ amount }) => (amount === 1 ? { status: 'failed' } : 'No'),
      toResult: (output, id) => ({ type: 'tool_result', tool_use_id: id, content: '', is_error: output === 'No' }),
    });
    const client = await start([tool]);
    await client.send(pay(1, 2));
    assert.deepEqual(
      Object.fromEntries((await client.stored()).calls.map(({ args, status }) => [args.amount, status])),
      { 1: 'succeeded', 2: 'failed' },
    );
  });
});

const written = (value: unknown) => outputOf(value, 'tool', { onError() {}, tell: ({ message }) => message }).json;

it("keeps the rows of the pg client's result, and not its machinery", () => {
  const result = new pg.Result('', new pg.TypeOverrides());
  result.addFields([{ name: 'id', dataTypeID: 23, format: 'text' }]);
  result.addRow(result.parseRow(['7']));
  const { rows, _types } = written({ result }).result;
  assert.deepEqual([rows, _types], [[{ id: 7 }], '[unreadable: Object]']);
});

it('ends on any graph, and survives what throws when it is read', () => {
  const nodes = Array.from({ length: 30 }, (_, id) => ({ id, links: [] as unknown[] }));
  for (const node of nodes) node.links.push(...nodes);
  assert.equal(written(nodes[0]).links[0], '[unreadable: a repeated reference]');
  const fail = () => assert.fail();
  assert.deepEqual(
    written(Object.defineProperty({ a: 1, b: { toJSON: fail } }, 'c', { get: fail, enumerable: true })),
    {
      a: 1,
      b: '[unreadable: reading it failed]',
      c: '[unreadable: reading it failed]',
    },
  );
});

it('names a file in a result to the model, and keeps its bytes from it', () => {
  const data = 'iVBORw0KGgo'.repeat(100);
  const heard = (output) => {
    const block = { type: 'tool_result', tool_use_id: 'a', content: stringify(output) };
    const messages = [
      { role: 'user', id: 'm', text: 'Draw it.' },
      { role: 'assistant', id: 'r', text: '', calls: [{ id: 'a', name: 'draw', args: {} }] },
      { role: 'tool', results: [{ name: 'draw', status: 'succeeded', args: {}, edited: false, block }] },
    ];
    return modelMessages(messages, 'model').at(-1).content[0].output.value;
  };
  const note = '(The result held a file, which is left out here: image/png.)';
  assert.equal(heard({ id: 7, chart: `data:image/png;base64,${data}` }), `{"id":7,"chart":"…"}\n${note}`);
  assert.equal(heard({ content: [{ type: 'image', mimeType: 'image/png', data }] }), note);
  assert.equal(heard({ token: data }), stringify({ token: data }));
});
