import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod';
import { defineTool, ToolError, type ErrorContext } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { pay, payTool, type PayOverrides } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

const LEAK = new Error('ECONNREFUSED app:hunter2@db.internal');
const leak = () => Promise.reject(LEAK) as never;

inBothHomes('What a tool throws', (start) => {
  async function run(overrides: PayOverrides, exposeErrors?: boolean) {
    const faults: [unknown, ErrorContext][] = [];
    const { tool, paid } = payTool({ suggestConfirmation: false, ...overrides });
    const client = await start([tool], { exposeErrors, onError: (...fault) => faults.push(fault) });
    const heard = await client.send(pay(1));
    return { client, heard, faults, paid, told: stringify([heard.events, await client.stored()]) };
  }

  it('reaches onError with whose call it was, and nobody else where errors are not exposed', async () => {
    const { client, heard, faults, told } = await run({ handler: leak }, false);
    const [{ user, id: callId }] = (await client.stored()).calls;
    assert.deepEqual(faults, [[LEAK, { user, conversationId: client.conversationId, callId }]]);
    assert.deepEqual([heard.ends[0]!.status, heard.text], ['failed', 'The call failed.']);
    assert.doesNotMatch(told, /hunter2/);
  });

  it('is told in words by default, whatever it is', async () => {
    const thrown = [
      [{ status: 402, error: 'No funds' }, '{"status":402,"error":"No funds"}'],
      ['No funds', 'No funds'],
      [new AggregateError([new Error('a'), new Error('b')]), 'a; b'],
      [Object.create(null), '{}'],
      [undefined, undefined],
    ];
    for (const [error, text] of thrown) {
      const { heard, faults } = await run({ handler: () => Promise.reject(error) });
      assert.deepEqual([heard.ends[0]!.status, heard.ends[0]!.text, faults[0]![0]], ['failed', text, error]);
    }
  });

  it('is always told, and not logged, where it is a ToolError', async () => {
    for (const place of ['handler', 'permission']) {
      const { heard, faults } = await run({ [place]: () => Promise.reject(new ToolError('Already refunded.')) }, false);
      assert.deepEqual([heard.ends[0]!.text, faults], ['Already refunded.', []]);
      assert.match(heard.text, /Already refunded/);
    }
  });

  const input = z.object({ amount: z.number(), to: z.string() });
  const checks: Record<string, PayOverrides> = {
    refinement: { input: input.refine(async () => leak()) },
    permission: { permission: leak },
    suggestConfirmation: { suggestConfirmation: leak },
    suggestConfirmationUI: { suggestConfirmation: true, suggestConfirmationUI: leak },
  };
  for (const [name, overrides] of Object.entries(checks)) {
    it(`goes from a ${name} to onError alone, and nothing runs`, async () => {
      const { faults, paid, told } = await run(overrides);
      assert.deepEqual([faults.map(([error, { callId }]) => [error, !!callId]), paid], [[[LEAK, true]], []]);
      assert.doesNotMatch(told, /hunter2/);
    });
  }

  it('stays out of the refusal of an edit', async () => {
    const { client, heard, faults } = await run({
      suggestConfirmation: true,
      suggestConfirmationUI: ({ amount }) => (amount === 1 ? { success: true } : leak()),
    });
    await assert.rejects(client.decide(heard.verdict([{ config: { amount: 2, to: 'Bob' } }])), {
      refused: true,
      message: /blocked: It could not be checked\.$/,
    });
    assert.equal(faults[0]![0], LEAK);
  });

  it('changes nothing where a hook rejects', async () => {
    const { heard, faults } = await run({ render: { result: leak }, toResult: leak });
    assert.deepEqual([heard.text, faults.filter(([error]) => error === LEAK).length], ['Paid 1.', 2]);
  });

  it('refuses text on which the schema would take ages', async () => {
    const text = z.string().regex(/^([a-zA-Z0-9]+\s?)*$/);
    const tool = defineTool({ name: 'note', description: '', input: z.object({ text }), handler: () => 'Noted.' });
    const client = await start([tool]);
    const say = async (words: string) => (await client.send(stringify([{ name: 'note', args: { text: words } }]))).text;
    assert.match(await say('Please refund the order that arrived broken last Monday!'), /failed\. text: /);
    assert.equal(await say('Please refund the order that arrived broken last Monday'), 'Noted.');
  });
});
