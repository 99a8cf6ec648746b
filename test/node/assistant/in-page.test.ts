import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createAssistant, type Tool } from '../../../src/core.js';
import { Client } from './support/client.js';
import { latch, parrot, pay, payTool } from './support/fixtures.js';

const fresh = (tool: Tool) => createAssistant({ tools: [tool], provider: parrot });

describe('An assistant in a page that reloads', () => {
  it('still takes a decision on a waiting card, once', async () => {
    const { tool, paid } = payTool();
    const before = new Client(fresh(tool));
    const verdict = (await before.send(pay(200))).verdict([true]);
    const after = before.reloaded(fresh(tool));
    assert.equal((await after.decide(verdict)).text, 'Paid 200.');
    assert.equal((await after.reloaded(fresh(tool)).decide(verdict)).ends[0]!.status, 'succeeded');
    assert.equal(paid.length, 1);
  });

  it('says unknown of a call that was running, and does not run it again', async () => {
    const release = latch();
    let runs = 0;
    let after!: Client;
    const { tool } = payTool({
      handler() {
        runs++;
        after = before.reloaded(fresh(tool));
        return release.reached;
      },
    });
    const before: Client = new Client(fresh(tool));
    const verdict = (await before.send(pay(200))).verdict([true]);
    const running = latch();
    before.onEvent = running.open;
    const cutOff = before.decide(verdict);
    await running.reached;
    assert.deepEqual([(await after.decide(verdict)).ends[0]!.status, runs], ['unknown', 1]);
    release.open();
    await cutOff;
  });

  it('refuses a card whose record is lost, and lets it be declined', async () => {
    const { tool, paid } = payTool();
    const asked = await new Client(fresh(tool)).send(pay(200));
    const lost = new Client(fresh(tool));
    await assert.rejects(lost.decide(asked.verdict([true])), { refused: true, message: /not on record/ });
    assert.deepEqual([(await lost.decide(asked.verdict([false], 'declined'))).events, paid], [[], []]);
  });

  it('does not go back to an older state that it is handed', async () => {
    const { tool, paid } = payTool();
    const client = new Client(fresh(tool));
    const verdict = (await client.send(pay(200))).verdict([true]);
    const stale = client.reloaded(client.transport);
    await client.decide(verdict);
    await stale.decide(verdict);
    assert.equal(paid.length, 1);
  });
});

it('Stop ends queued calls at once, and a handler that carries on has still succeeded', async () => {
  const release = latch();
  const { tool } = payTool({ suggestConfirmation: false, handler: () => release.reached });
  const client = new Client(createAssistant({ tools: [tool], provider: parrot, concurrency: 1 }));
  client.onEvent = (event) => {
    if (event.type === 'outcome' && event.status === 'running') client.stop();
    if (event.type === 'outcome' && event.status === 'stopped') release.open();
  };
  assert.deepEqual(
    (await client.send(pay(1, 2))).ends.map(({ status }) => status),
    ['stopped', 'succeeded'],
  );
});

it('stores the calls of a batch together', async () => {
  const assistant = createAssistant({ tools: [payTool().tool], provider: parrot });
  let saves = 0;
  const send = (text, turn) => assistant.send(text, { ...turn, saveState: () => saves++ });
  await new Client({ ...assistant, send }).send(pay(...Array(100).fill(5)));
  assert.equal(saves, 3, 'the message, the reply and its calls');
});
