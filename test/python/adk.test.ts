import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { descriptionOf } from '../conformance/descriptions.js';
import { startServer, type Target } from '../conformance/servers.js';
import { describeAdkSessions } from '../node/transports/support/adk-sessions.js';
import { Client } from '../node/transports/support/client.js';
import { Network } from '../node/transports/support/network.js';

describe("ADK for Python, on Google's server", () => {
  let server: Target;
  before(async () => void (server = await startServer(descriptionOf('adk-python'))));
  after(() => server.stop());
  const clientOf = (assistantId: string) =>
    new Client({ protocol: 'adk', endpoint: server.endpoint, assistantId, userId: 'ann' });

  describeAdkSessions(() => ({ ...server, apps: { plain: 'teller', editable: 'editable' } }), {
    pipeline: { before: ['First'], after: [] },
    resumable_pipeline: { before: ['First'], after: ['Last'] },
  });

  it('reports the call that ran beside one that waits', async () => {
    const client = clientOf('teller');
    const asked = await client.send('Transfer $50 to Alice and close account ACC123');
    assert.deepEqual(
      [asked.statuses, client.request.calls.map(({ name }) => name)],
      [['succeeded'], ['close_account']],
    );
    assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
  });

  it('runs an async tool again if its approval is repeated while it works, as the docs warn', async (test) => {
    const client = clientOf('editable');
    await client.send('Transfer $200 to Slowpoke');
    server.takeLedger();
    new Network(test).next(async (_, forward) => {
      const first = (await forward()).text();
      while ((await client.list({ limit: 1 }))!.conversations[0]!.waiting) await sleep(20);
      const second = await forward();
      await first;
      return second;
    });
    await client.decide([true]);
    assert.equal(server.takeLedger().length, 2);
  });

  it('claims nothing of a tool that raises where nothing catches it', async () => {
    const client = clientOf('editable');
    await client.send('Transfer $200 to Nobody');
    const { error, statuses } = await client.decide([true]);
    assert.deepEqual([statuses, error?.refused], [[], false]);
    assert.match(error!.message, /Unknown recipient/);
  });
});
