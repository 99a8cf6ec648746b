import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, it } from 'node:test';
import { createAssistant } from '../../../src/core.js';
import { AgUiWriter } from '../../../src/server/ag-ui-events.js';
import { Client } from '../assistant/support/client.js';
import { latch, parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { bank, refusalOf, textOf } from './support/bank.js';
import { answer, post, readRun, say } from './support/wire.js';

const ownerOf = (user: string) =>
  createHash('sha256')
    .update(JSON.stringify([user, 't']))
    .digest('hex');

function slowBank() {
  const [started, release] = [latch(), latch()];
  let runs = 0;
  const handler = async () => (runs++, started.open(), await release.reached, 'Paid.');
  return { ...bank({ tool: { handler } }), started, release, runs: () => runs };
}

describe("The owner's mark", () => {
  it('comes with the time on runs and status requests, for an allowed origin to read', async () => {
    const { handler } = bank({ allowedOrigins: ['https://shop.example'] });
    for (const body of [say('t', 'hi'), { threadId: 't', statusOf: [] }]) {
      const response = await handler(post('https://bank.example/', body, { origin: 'https://shop.example' }));
      await response.text();
      assert.equal(response.headers.get('tool-confirmation-owner'), ownerOf('ann'));
      assert.ok(Date.parse(response.headers.get('date')!) > 0);
      assert.equal(
        response.headers.get('access-control-expose-headers'),
        'tool-confirmation-owner, tool-confirmation-history, date',
      );
    }
  });

  it("keeps Ann's conversation from Bob, and out of his ledger", async () => {
    const { send, run, ledger } = bank();
    const owner = ownerOf('ann');
    await run({ ...say('t', 'hi'), forwardedProps: { owner } });
    for (const body of [
      { ...say('t', pay(5)), forwardedProps: { owner } },
      { threadId: 't', statusOf: [], owner },
    ]) {
      assert.deepEqual(await refusalOf(send(body, 'bob')), [403, 'serverOtherUser']);
    }
    assert.deepEqual(await ledger.listMessages({ user: 'bob', conversationId: 't' }), []);
  });

  it("is not confused with a host's own forwarded property", async () => {
    assert.equal(textOf(await bank().run({ ...say('t', 'hi'), forwardedProps: { owner: 'sales' } })), 'You said: hi');
  });
});

describe('A status request', () => {
  it('tells of the named calls and those that followed a message, and runs nothing', async () => {
    const { run, callsOf, paid } = bank();
    await run(say('t', pay(5), 'lost'));
    const { interrupts } = await run(say('t', pay(200)));
    const statusOf = [interrupts[0]!.toolCallId, 'made-up', '\0'];
    const calls = await callsOf({ threadId: 't', statusOf, messageId: 'lost' });
    assert.deepEqual(
      calls.map(({ name, args, status, text }) => [name, args.amount, status, text]),
      [
        ['pay', 5, 'succeeded', 'Paid 5.'],
        ['pay', 200, 'pending', undefined],
      ],
    );
    assert.equal(paid.length, 1);
    assert.deepEqual(await callsOf({ threadId: 't', statusOf, messageId: 'lost' }, 'bob'), []);
    assert.deepEqual((await run(answer('t', interrupts))).statuses, ['succeeded']);
  });

  it('says stopped once a handler has heard Stop', async () => {
    const started = latch();
    const { send, callsOf, handler } = bank({
      tool: {
        handler: (_, { signal }) =>
          new Promise((_, reject) => (signal.addEventListener('abort', () => reject(signal.reason)), started.open())),
      },
    });
    const statusNow = async () => (await callsOf({ threadId: 't', messageId: 'm' }))[0]!.status;
    const response = await send(say('t', pay(5), 'm'));
    await started.reached;
    assert.equal(await statusNow(), 'running');
    await response.body!.cancel();
    await new Promise(setImmediate);
    assert.equal(await statusNow(), 'stopped');
    assert.equal((await handler(post('https://bank.example/', { threadId: 't', statusOf: 'm' }))).status, 400);
  });
});

describe('Retry', () => {
  it('gets the whole reply while the first run is still going', async () => {
    const { send, started, release, runs } = slowBank();
    const message = say('t', pay(5));
    const first = readRun(send(message));
    await started.reached;
    const second = readRun(await send(message));
    await new Promise(setImmediate);
    release.open();
    for (const heard of await Promise.all([first, second])) {
      assert.deepEqual([heard.statuses, textOf(heard)], [['succeeded'], 'Paid.']);
    }
    assert.equal(runs(), 1);
  });

  it('gets the whole reply where the first run was cut off', async () => {
    const { send, run, started, release, runs } = slowBank();
    const message = say('t', pay(5));
    const first = await send(message);
    await started.reached;
    await first.body!.cancel();
    release.open();
    const heard = await run(message);
    assert.deepEqual([heard.statuses, textOf(heard), runs()], [['succeeded'], 'Paid.', 1]);
  });

  it('runs nothing again in the page, whose assistant is named after its tools', async () => {
    const { tool, paid } = payTool({ suggestConfirmation: false });
    const assistant = createAssistant({ tools: [tool, payTool({ name: 'buy' }).tool], provider: parrot });
    const client = new Client({
      ...assistant,
      send: (text, turn) => assistant.send(text, { ...turn, messageId: 'm' }),
    });
    await client.send(pay(5));
    assert.deepEqual([(await client.send(pay(5))).text, paid.length], ['Paid 5.', 1]);
    assert.equal(assistant.id, 'assistant buy pay');
  });
});

it('writes notices and prose on the wire', () => {
  const writer = new AgUiWriter({ threadId: 't', runId: 'r' });
  const notice = { message: 'Cut at 5.', code: 'cut', values: { n: 5 } };
  assert.deepEqual(writer.write({ type: 'error', ...notice }), [{ type: 'CUSTOM', name: 'notice', value: notice }]);
  const [result] = writer.write({ type: 'outcome', callId: 'c', status: 'succeeded', text: 'Hm.', prose: true });
  assert.equal(result!.metadata.outcome.prose, true);
});
