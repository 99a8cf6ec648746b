import assert from 'node:assert/strict';
import { it } from 'node:test';
import { adkTransport } from '../../../src/core.js';
import { startScript } from '../../backends/start.js';
import { Client } from '../assistant/support/client.js';

/** A tab reads the session first, and sends nothing if the other has decided. So neither sends until both have read. */
function sendTogether(t) {
  const send = fetch;
  const held = [];
  return t.mock.method(globalThis, 'fetch', async (url, init) => {
    if (String(url).endsWith('/run_sse')) {
      await new Promise((release) => held.push(release) >= 2 && held.forEach((each) => each()));
    }
    return send(url, init);
  }).mock;
}

it('runOnce stops a real ADK server from running an approval twice', async (t) => {
  const { url, stop } = await startScript(['--import', 'tsx', 'adk-once.js']);
  t.after(stop);

  /** Approves a slow transfer from two tabs at once. Gives how often it ran, and what each tab was told. */
  async function approveTwice(assistantId: string) {
    await (await fetch(`${url}/ledger`, { method: 'DELETE' })).text();
    const client = new Client(adkTransport({ endpoint: url, assistantId, userId: 'ann' }));
    const verdict = (await client.send('Transfer $200 to Slowpoke')).verdict([true]);
    const together = sendTogether(t);
    const heard = await Promise.all([client, client.reloaded(client.transport)].map((tab) => tab.decide(verdict)));
    together.restore();
    const runs = (await (await fetch(`${url}/ledger`)).json()).length;
    return { runs, told: heard.map(({ ends }) => ends.at(-1)?.status) };
  }

  assert.equal((await approveTwice('plain')).runs, 2);
  assert.deepEqual(await approveTwice('once'), { runs: 1, told: ['succeeded', 'succeeded'] });
});
