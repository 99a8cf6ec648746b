import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod/mini';
import { CardUIBuilder, defineTool, scriptedProvider, type Provider } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { latch, pay, payTool, type PayOverrides } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

const ungated = (overrides: PayOverrides = {}) => payTool({ suggestConfirmation: false, ...overrides });
const fail = (): never => {
  throw new Error('The bank is shut.');
};

inBothHomes('The lifecycle', (start) => {
  it('tells the model of invalid input and unknown tools, and runs nothing', async () => {
    const { tool, paid } = ungated({ permission: () => assert.fail('Permission comes after validation.') });
    const client = await start([tool]);
    assert.match((await client.send(pay('ten'))).text, /failed\. amount: .*expected number/);
    assert.match((await client.send('[{"name":"constructor"}]')).text, /no tool named "constructor"/);
    assert.match((await client.send('[{"name":"pay","args":"{\\"amount\\":"}]')).text, /not valid JSON/);
    assert.deepEqual(paid, []);
  });

  it('allows, asks or denies, and denies where the check throws or says nothing', async () => {
    const checks = [() => 'allow', () => 'ask', () => 'deny', fail, () => undefined];
    const { tool, paid } = ungated({ permission: ({ amount }) => checks[amount - 1]!() as never });
    const heard = await (await start([tool])).send(pay(1, 2, 3, 4, 5));
    assert.deepEqual([paid.map(({ amount }) => amount), heard.calls.map(({ config }) => config!.amount)], [[1], [2]]);
    assert.equal(
      heard.ends.filter(({ status, text }) => status === 'declined' && /not permitted/.test(text!)).length,
      3,
    );
  });

  it('checks permission again when the person says yes', async () => {
    let permission: 'ask' | 'deny' = 'ask';
    const { tool, paid } = ungated({ permission: () => permission });
    const client = await start([tool]);
    const asked = await client.send(pay(1));
    permission = 'deny';
    await assert.rejects(client.decide(asked.verdict([true])), { refused: true });
    assert.deepEqual(paid, []);
  });

  it('queues calls past the limit, and shows what the hooks give', async () => {
    let running = 0;
    let most = 0;
    const receipt = new CardUIBuilder().title('Receipt').build();
    const { tool } = ungated({
      async handler(_, call) {
        most = Math.max(most, ++running);
        call.progress(0.5, 'half');
        await new Promise(setImmediate);
        running--;
      },
      render: {
        queued: ({ to }) => `${to} is in line`,
        progress: ({ progress, text }) => (text ? `${progress}: ${text}` : null),
        result: () => receipt,
      },
    });
    const { outcomes } = await (await start([tool], { concurrency: 1 })).send(pay(1, 2));
    const waiter = outcomes.find(({ status }) => status === 'queued')!.callId;
    assert.equal(most, 1);
    assert.deepEqual(
      outcomes
        .filter(({ callId }) => callId === waiter)
        .map(({ status, progress, text, ui }) => [status, progress, text ?? ui]),
      [
        ['queued', undefined, 'Bob is in line'],
        ['running', undefined, undefined],
        ['running', 0.5, '0.5: half'],
        ['succeeded', undefined, receipt],
      ],
    );
  });

  it('shows nothing for null, and the model still hears the result', async () => {
    const { tool } = ungated({ render: { result: () => null } });
    const heard = await (await start([tool])).send(pay(1));
    assert.deepEqual([heard.ends[0]!.status, heard.ends[0]!.text, heard.text], ['succeeded', undefined, 'Paid 1.']);
  });

  it('renders errors and rejections, and maps them for the model', async () => {
    const { tool } = payTool({
      handler: fail,
      render: { error: () => 'Try on Monday', declined: (reason) => `Fine: ${reason}` },
    });
    const client = await start([tool]);
    const done = await client.decide((await client.send(pay(1, 2))).verdict([true, { approved: false, reason: 'no' }]));
    assert.deepEqual(done.ends.map(({ status, text }) => `${status} ${text}`).sort(), [
      'declined Fine: no',
      'failed Try on Monday',
    ]);
    assert.match(done.text, /^The call failed\. The bank is shut\.\|The call was declined/);
  });

  it('maps results to tool_result blocks, with a hook to override', async () => {
    const provider = scriptedProvider(({ results }) =>
      results.length
        ? stringify(results.map(({ block }) => block))
        : { calls: ['pay', 'mapped'].map((name) => ({ id: `use_${name}`, name, args: { amount: 1, to: 'Bob' } })) },
    );
    const plain = ungated({ handler: () => ({ data: 1 }) });
    const mapped = ungated({
      name: 'mapped',
      toResult: (output, id) => ({ type: 'tool_result', tool_use_id: id, content: `<${output}>` }),
    });
    assert.deepEqual(JSON.parse((await (await start([plain.tool, mapped.tool], { provider })).send('go')).text), [
      { type: 'tool_result', tool_use_id: 'use_pay', content: '{"data":1}' },
      { type: 'tool_result', tool_use_id: 'use_mapped', content: '<Paid 1.>' },
    ]);
  });

  it('keeps a success a success when its hooks throw', async () => {
    const faults: unknown[] = [];
    const { tool } = ungated({ handler() {}, render: { result: fail, progress: fail }, toResult: fail });
    const heard = await (await start([tool], { onError: (error) => faults.push(error) })).send(pay(1));
    assert.deepEqual([heard.ends[0]!.status, heard.text, faults.length], ['succeeded', 'Done.', 3]);
  });

  it('aborts a running handler on Stop, and never starts a queued one', async () => {
    const started: number[] = [];
    const aborted = latch();
    const { tool } = payTool({
      handler: ({ amount }, { signal }) =>
        new Promise((_, reject) => {
          started.push(amount);
          signal.addEventListener('abort', () => reject(signal.reason));
          signal.addEventListener('abort', aborted.open);
        }),
    });
    const client = await start([tool], { concurrency: 1 });
    const verdict = (await client.send(pay(1, 2))).verdict([true, true]);
    client.onEvent = (event) => event.type === 'outcome' && event.status === 'running' && client.stop();
    // Over HTTP, stopping ends the stream with an AbortError.
    await Promise.allSettled([client.decide(verdict), aborted.reached]);
    client.onEvent = undefined;
    assert.deepEqual(
      (await client.decide(verdict)).ends.map(({ status }) => status),
      ['stopped', 'stopped'],
    );
    assert.equal(started.length, 1);
  });

  it('skips a call whose dependency fails or is declined', async () => {
    const { tool } = payTool({ handler: ({ amount }) => (amount === 1 ? fail() : 'ok') });
    const step = (amount: number, ...dependsOn: string[]) => ({
      id: `s${amount}`,
      name: 'pay',
      args: { amount, to: 'Bob' },
      dependsOn,
    });
    const client = await start([tool]);
    const asked = await client.send(
      stringify([step(1), step(2, 's1'), step(3), step(4, 's3'), step(5), step(6, 's5')]),
    );
    assert.deepEqual(asked.calls[3]!.dependsOn, ['pay#3']);
    const { ends } = await client.decide(asked.verdict([true, true, false, true, true, true]));
    assert.deepEqual(Object.fromEntries(ends.map(({ callId, status }) => [callId, status])), {
      ...{ s1: 'failed', s2: 'skipped', s3: 'declined' },
      ...{ s4: 'skipped', s5: 'succeeded', s6: 'succeeded' },
    });
  });

  it('keeps every digit of a long id, and words the errors of zod/mini', async () => {
    const input = z.object({ id: z.bigint(), count: z.number().check(z.maximum(5)) });
    const tool = defineTool({
      name: 'find',
      description: '',
      input,
      suggestConfirmation: true,
      handler: ({ id }) => ({ id }),
    });
    const client = await start([tool]);
    const asked = await client.send('[{"name":"find","args":{"id":2512292042121000001,"count":1}}]');
    const edit = (count: number) => asked.verdict([{ config: { ...asked.calls[0]!.config, count } }]);
    await assert.rejects(client.decide(edit(9)), { message: /count: (Must be 5 or less|Too big)/ });
    assert.equal((await client.decide(edit(2))).ends[0]!.text, '{"id":2512292042121000001}');
  });

  it('ends a loop that never would, and gives a repeated call id a new one', async () => {
    const ids: string[] = [];
    const { tool } = ungated({ handler: (_, { id }) => ids.push(id) });
    const provider = scriptedProvider(() => ({
      calls: [{ id: 'call_0', name: 'pay', args: { amount: 1, to: 'Bob' } }],
    }));
    await assert.rejects((await start([tool], { provider, maxSteps: 3 })).send('go'), /stopped after 3 steps/);
    assert.equal(new Set(ids).size, 3);
  });

  it('runs none of a reply that breaks off, or that has too many calls', async () => {
    const { tool, paid } = ungated();
    const provider: Provider = {
      name: 'Broken',
      async *respond() {
        yield { type: 'call', name: 'pay', args: { amount: 1, to: 'Bob' } };
        fail();
      },
    };
    await assert.rejects((await start([tool], { provider })).send('go'));
    await assert.rejects((await start([tool])).send(pay(...Array(501).fill(1))), /more than 500 calls/);
    assert.deepEqual(paid, []);
  });

  it('gives a handler the context of the message that led to it', async () => {
    const { tool } = payTool({ handler: (_, { context }) => context });
    const client = await start([tool]);
    client.context = { row: 7 };
    const asked = await client.send(pay(1));
    client.context = { row: 8 };
    assert.equal((await client.decide(asked.verdict([true]))).text, '{"row":7}');
  });
});
