// The AG-UI transport against the real adapters of LangGraph and Mastra, in the cases that the conformance suite lacks.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { descriptionOf } from '../../conformance/descriptions.js';
import { startServer, type Target } from '../../conformance/servers.js';
import { Client } from './support/client.js';

const PAY = 'Transfer $200 to Bob';
const BOTH = `${PAY} and close account ACC123`;
const PAID = { tool: 'transfer_funds', args: { amount: 200, recipient: 'Bob' } };

/** Starts a backend for the suite that calls this. */
function backend(name: string) {
  let target: Target;
  before(async () => (target = await startServer(descriptionOf(name))));
  after(() => target.stop());
  return {
    /** A chat that has sent this message to the agent at this path. */
    async ask(path: string, text: string): Promise<Client> {
      const client = new Client({
        protocol: 'ag-ui',
        endpoint: new URL(path, target.endpoint).href,
        acceptsEdits: true,
      });
      assert.equal((await client.send(text)).error, undefined);
      return client;
    },
    /** Checks that the next message is answered, and that just these calls have run. */
    async expectRuns(client: Client, ...runs: object[]): Promise<void> {
      const { texts, error, notices } = await client.send('Hello');
      assert.deepEqual([texts, error, notices], [['Hello! I can transfer funds and close accounts.'], undefined, []]);
      assert.deepEqual(target.takeLedger(), runs);
    },
  };
}

describe('LangGraph through AG-UI', () => {
  const { ask, expectRuns } = backend('langgraph-ag-ui');
  const refusals = { if_answer: false, if_approved: { approved: false }, unless_no: 'no' };

  for (const mode of ['', '?outcome']) {
    for (const [graph, refusal] of Object.entries(refusals)) {
      it(`runs ${graph}${mode} on Confirm alone`, async () => {
        const client = await ask(graph + mode, PAY);
        const { name, hint, config, editable } = client.request.calls[0]!;
        assert.deepEqual([name, hint, config, editable], ['action', 'Run transfer_funds?', PAID.args, false]);
        assert.deepEqual((await client.decide([false], 'declined')).statuses, ['skipped']);
        await client.send(PAY);
        const told = await client.decide([{ approved: false, answer: refusal }], 'expired');
        assert.match(told.texts[0]!, /Not run/);
        await client.send(PAY);
        await client.decide([true]);
        await expectRuns(client, PAID);
      });
    }
  }

  it('runs one of two parallel questions, and does not ask about either again', async () => {
    const client = await ask('unless_no', BOTH);
    const reply = await client.decide([true, false]);
    assert.deepEqual([reply.of('request'), reply.statuses], [[], ['succeeded', 'confirmed', 'skipped']]);
    await expectRuns(client, PAID);
  });

  it('asks a second question under the id of the first', async () => {
    const client = await ask('asks_twice', PAY);
    await client.decide([true]);
    assert.equal(client.request.calls[0]!.hint, 'Are you quite sure?');
    await client.decide([false], 'superseded');
    await expectRuns(client);
  });

  it("answers the middleware's interrupt for each call", async () => {
    const client = await ask('bank_per_call?outcome', BOTH);
    const config = { amount: 150, recipient: 'Bob' };
    const reply = await client.decide([{ config }, { approved: false, reason: 'Keep it' }]);
    assert.deepEqual(client.statusesOf(reply), ['succeeded', 'declined']);
    assert.match(reply.texts[0]!, /Keep it/);
    await expectRuns(client, { ...PAID, args: config });
  });

  it('leaves unanswered a call that the middleware lets nobody reject', async () => {
    const client = await ask('bank_strict', 'Close account ACC123');
    await client.decide([false], 'declined');
    await expectRuns(client);
  });
});

describe('Mastra through AG-UI', () => {
  const { ask, expectRuns } = backend('mastra');

  it('offers no edit, whatever the host says', async () => {
    const client = await ask('bank', PAY);
    assert.deepEqual([client.request.calls[0]!.config, client.capabilities?.edits], [PAID.args, false]);
  });

  it("asks for a suspended tool's answer in a form, beside all that it said", async () => {
    const client = await ask('asking', PAY);
    const { name, hint, config, schema } = client.request.calls[0]!;
    assert.deepEqual([name, hint, config], ['transfer_funds', 'How fast?\n{"fee":2}', PAID.args]);
    assert.deepEqual(schema!.required, ['speed']);
    assert.match((await client.decide([{ payload: { speed: 'instant' } }])).texts[0]!, /instant/);
    await expectRuns(client, PAID);
  });

  for (const [path, text] of [
    ['asking', PAY],
    ['asking', 'Close account A'],
    ['bank', 'Close account A'],
  ]) {
    it(`runs nothing when "${text}" is suspended by ${path}, and declined or left to expire`, async () => {
      const client = await ask(path!, text!);
      assert.equal((await client.decide([false], 'declined')).error, undefined);
      await client.send(text!);
      assert.equal((await client.decide([false], 'expired')).error, undefined);
      await expectRuns(client);
    });
  }

  it('says that an answer was cut short', async () => {
    const client = await ask('bank', 'Hello');
    assert.deepEqual((await client.send('Hello, ending on length')).notices, ['endedAtLimit']);
  });
});
