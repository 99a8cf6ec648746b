import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Provider } from '../../../src/core.js';
import { latch, parrot, pay } from '../assistant/support/fixtures.js';
import { bank, refusalOf, textOf } from './support/bank.js';
import { withFastClock } from './support/clock.js';
import { answer, readRun, say } from './support/wire.js';

function slowBank() {
  const [started, release] = [latch(), latch()];
  const handler = async () => (started.open(), await release.reached, 'Paid late.');
  const made = bank({ tool: { handler } });
  const statusNow = async () => (await made.ledger.listCalls({ user: 'ann' }))[0]!.status;
  return { ...made, started, release, statusNow };
}

describe('close()', () => {
  it('waits for a call whose client has gone, however long, and refuses new turns', (t) =>
    withFastClock(t, async () => {
      const { handler, send, run, started, release, statusNow } = slowBank();
      const approval = answer('t', (await run(say('t', pay(200)))).interrupts);
      const response = await send(approval);
      await started.reached;
      await response.body!.cancel();

      const closed = handler.close().then(statusNow);
      for (const body of [say('other', 'hi'), approval]) {
        assert.deepEqual(await refusalOf(send(body)), [503, 'serverClosing']);
      }
      assert.equal((await send({ threadId: 't', statusOf: [] })).status, 200);
      setTimeout(release.open, 20_000);
      assert.equal(await closed, 'succeeded');
      await handler.close();
    }));

  it('lets a turn that is under way give its answer', async () => {
    const { handler, run, started, release } = slowBank();
    const turn = run(say('t', pay(5)));
    await started.reached;
    const closed = handler.close();
    release.open();
    await closed;
    assert.equal(textOf(await turn), 'Paid late.');
  });

  it('stops a model that takes its time, and Retry goes on elsewhere', (t) =>
    withFastClock(t, async () => {
      const provider: Provider = {
        name: parrot.name,
        async *respond(prompt) {
          await new Promise((resolve) => prompt.signal.addEventListener('abort', resolve));
          yield* parrot.respond(prompt);
        },
      };
      const { handler, ledger, send, paid } = bank({ assistant: { provider } });
      const message = say('t', pay(5));
      const turn = readRun(await send(message));
      await handler.close();
      assert.deepEqual([(await turn).events.at(-1)!.code, paid], ['serverClosing', []]);
      assert.equal(textOf(await bank({ ledger }).run(message)), 'Paid 5.');
    }));
});

describe('A handler that hangs', () => {
  it('lets a new message through, and its late result reaches the card and the model', (t) =>
    withFastClock(t, async () => {
      const { run, callsOf, ledger, started, release, statusNow } = slowBank();
      const first = run(say('t', pay(5), 'm'));
      await started.reached;
      const second = await run(say('t', 'Hello?'));
      assert.deepEqual([second.statuses, textOf(second)], [['unknown'], 'You said: Hello?']);

      release.open();
      assert.deepEqual([(await first).statuses, await statusNow()], [['succeeded'], 'succeeded']);
      assert.equal((await callsOf({ threadId: 't', messageId: 'm' }))[0]!.text, 'Paid late.');
      const provider: Provider = {
        name: 'Scripted: repeats the first result',
        async *respond({ messages }) {
          yield {
            type: 'text',
            delta: String(messages.find((sent) => sent.role === 'tool')!.results[0]!.block.content),
          };
        },
      };
      const third = await bank({ ledger, assistant: { provider } }).run(say('t', 'And now?'));
      assert.deepEqual([third.statuses, textOf(third)], [['succeeded'], 'Paid late.']);
    }));

  it('lets cancel through', (t) =>
    withFastClock(t, async () => {
      const { run, send, started, release, statusNow } = slowBank();
      const first = run(say('t', pay(5)));
      await started.reached;
      assert.deepEqual([(await send({ threadId: 't' }, 'ann', 'cancel')).status, await statusNow()], [204, 'unknown']);
      release.open();
      await first;
    }));
});

describe('A model that hangs', () => {
  it('lets a new message and cancel through', async () => {
    const asked = latch();
    const provider: Provider = {
      name: parrot.name,
      async *respond(prompt) {
        if (prompt.messages.length === 1) await (asked.open(), new Promise(() => {}));
        yield* parrot.respond(prompt);
      },
    };
    const { run, send } = bank({ assistant: { provider } });
    const hung = run(say('t', 'Hang'));
    await asked.reached;
    assert.equal(textOf(await run(say('t', 'hi'))), 'You said: hi');
    assert.equal((await send({ threadId: 't' }, 'ann', 'cancel')).status, 204);
    assert.equal((await hung).events.at(-1)!.code, 'runCancelled');
  });
});
