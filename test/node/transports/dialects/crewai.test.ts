import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { unavailable } from '../support/network.js';
import { recorded } from '../support/recordings.js';

async function paused(test: TestContext, scenario = 'confirm') {
  const { client, network } = recorded(test, `crewai/${scenario}`);
  await client.send('Go');
  return { client, network };
}

describe('CrewAI', () => {
  it("shows on_interrupt's whole output, and confirms with the flow's word for yes", async (test) => {
    const { client, network } = await paused(test);
    const { name, hint, config, editable } = client.request.calls[0]!;
    const calls = [{ tool: 'transfer_funds', args: { amount: 200, recipient: 'Bob' } }];
    assert.deepEqual([name, hint, config, editable], ['action', 'Run these calls?', { calls }, false]);
    assert.deepEqual(client.statusesOf(await client.decide([true])), ['confirmed']);
    const [{ status, payload }] = network.last.body.resume;
    assert.deepEqual([status, payload], ['resolved', 'approved']);
  });

  for (const cause of ['declined', 'expired', 'superseded'] as const) {
    it(`answers nothing for a card that is ${cause}`, async (test) => {
      const { client, network } = await paused(test);
      await client.decide([false], cause);
      await client.send('Next');
      assert.deepEqual(
        network.sent.map(({ body }) => body.resume),
        [undefined, undefined],
      );
    });
  }

  it('does not cancel the pause after a decision that failed in transit', async (test) => {
    const { client, network } = await paused(test);
    const stream = globalThis.fetch;
    globalThis.fetch = async () => unavailable();
    assert.ok((await client.decide([true])).error);
    globalThis.fetch = stream;
    await client.send('Next');
    assert.deepEqual(
      network.sent.map(({ body }) => body.resume),
      [undefined, undefined],
    );
  });

  it("declines with the host's own answer", async (test) => {
    const { client, network } = await paused(test);
    await client.decide([{ approved: false, answer: 'rejected' }]);
    assert.equal(network.last.body.resume[0].payload, 'rejected');
  });

  for (const answer of ['', ' ', null]) {
    it(`does not decline with ${JSON.stringify(answer)}, which would pick the first outcome`, async (test) => {
      const { client, network } = await paused(test);
      await client.decide([{ approved: false, answer }]);
      assert.equal(network.sent.length, 1);
    });
  }

  it('asks for a choice, then for text, each on a card of its own', async (test) => {
    const { client, network } = await paused(test, 'two-pauses');
    const [first, ...others] = client.request.calls;
    assert.deepEqual([first!.config, others], [{ output: 'Dear Bob, here is $200.' }, []]);
    assert.deepEqual(first!.schema?.properties, { feedback: { type: 'string', enum: ['approved', 'needs_revision'] } });

    assert.equal((await client.decide([true])).error?.refused, true, 'Without a choice, nothing may be sent.');
    await client.decide([{ payload: { feedback: 'approved' } }]);
    assert.notEqual(client.request.calls[0]!.id, first!.id);
    await client.decide([{ payload: { feedback: 'Sign it' } }]);
    assert.deepEqual(
      network.sent.map(({ body }) => body.resume?.[0].payload),
      [undefined, 'approved', 'Sign it'],
    );
  });
});
