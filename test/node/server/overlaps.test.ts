import { HttpAgent } from '@ag-ui/client';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, type Provider } from '../../../src/core.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { latch, parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { serve } from './support/serve.js';
import { answer, post, readRun, say, type RunRead, type Wire } from './support/wire.js';

function setUp(provider: Provider = parrot) {
  const { tool, paid } = payTool({ suggestConfirmation: ({ amount }) => amount >= 100 });
  const assistant = createAssistant({ tools: [tool], provider });
  const handler = createHandler({ assistant, ledger: new MemoryLedger(), identify: () => 'ann' });
  const run = (body: Wire) => readRun(handler(post('https://bank.example/', body)));
  return { handler, run, amounts: () => paid.map(({ amount }) => amount) };
}

const said = (...texts: string[]) => texts.flatMap((text) => say('t', text).messages);
const endOf = ({ events, statuses }: RunRead) => [statuses.at(-1), events.at(-1)!.type];

describe('A message that comes with a decision', () => {
  it('is answered where the official client cancels a card to move on', async (t) => {
    const { handler, amounts } = setUp();
    const server = await serve(toNodeHandler(handler));
    t.after(server.close);
    const agent = new HttpAgent({ url: server.url });
    agent.addMessage({ id: 'first', role: 'user', content: pay(200) });
    await agent.runAgent();
    agent.addMessage({ id: 'second', role: 'user', content: pay(5) });
    await agent.runAgent({
      resume: agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: 'cancelled' })),
    });
    assert.deepEqual([amounts(), agent.messages.at(-1)!.content], [[5], 'Paid 5.']);
  });

  it('follows an approval, once', async () => {
    const { run, amounts } = setUp();
    const { interrupts } = await run(say('t', pay(200)));
    const both = { ...answer('t', interrupts), messages: said(pay(200), pay(5)) };
    assert.deepEqual((await run(both)).statuses, ['succeeded', 'succeeded']);
    await run(both);
    assert.deepEqual(amounts(), [200, 5]);
  });

  it('is not the old message under a new id, but may be the same words again', async () => {
    for (const [times, expected] of [
      [1, [5, 200]],
      [2, [5, 200, 5]],
    ] as const) {
      const { run, amounts } = setUp();
      const { interrupts } = await run(say('t', pay(5, 200)));
      await run({ ...answer('t', interrupts), messages: said(...Array(times).fill(pay(5, 200))) });
      assert.deepEqual(amounts(), expected);
    }
  });

  it('is left alone where the decision only asks after its outcome', async () => {
    const { run, amounts } = setUp();
    const { interrupts } = await run(say('t', pay(200)));
    await run(answer('t', interrupts));
    await run({ ...answer('t', interrupts), messages: said(pay(200), pay(5)) });
    assert.deepEqual(amounts(), [200]);
  });
});

describe('A message that another overtakes', () => {
  for (const [when, heldReply, code, paid] of [
    ['before its call, is to be sent again', 0, 'runBusy', []],
    ['after its call, is not to be sent again', 1, 'runOvertaken', [5]],
  ] as const) {
    it(when, async () => {
      const [asked, release] = [latch(), latch()];
      let replies = 0;
      const { run, amounts } = setUp({
        name: parrot.name,
        async *respond(prompt) {
          if (replies++ === heldReply) await (asked.open(), release.reached);
          yield* parrot.respond(prompt);
        },
      });
      const slow = run(say('t', pay(5)));
      await asked.reached;
      await run(say('t', 'Hello'));
      release.open();
      assert.deepEqual([(await slow).events.at(-1)!.code, amounts()], [code, paid]);
    });
  }
});

describe('The same message, several times at once', () => {
  it('runs once, and every request hears the outcome', async () => {
    const { run, amounts } = setUp();
    const message = say('t', pay(5));
    const runs = await Promise.all([1, 2, 3].map(() => run(message)));
    assert.deepEqual(runs.map(endOf), Array(3).fill(['succeeded', 'RUN_FINISHED']));
    assert.deepEqual(amounts(), [5]);
  });

  it('gets the stored reply where the other request was quicker to ask the model', async () => {
    const [asked, release] = [latch(), latch()];
    let replies = 0;
    const { run, amounts } = setUp({
      name: parrot.name,
      async *respond(prompt) {
        if (!replies++) await (asked.open(), release.reached);
        yield* parrot.respond(prompt);
      },
    });
    const message = say('t', pay(5));
    const slow = run(message);
    await asked.reached;
    await run(message);
    release.open();
    assert.deepEqual([endOf(await slow), amounts()], [['succeeded', 'RUN_FINISHED'], [5]]);
  });
});
