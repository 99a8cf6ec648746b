import assert from 'node:assert/strict';
import { it } from 'node:test';
import { adkTransport } from '../../../src/core.js';
import { startScript } from '../../backends/start.js';
import { Client } from '../assistant/support/client.js';

it('runOnce stops a real ADK server from running an approval twice', async (t) => {
  const { url, stop } = await startScript(['--import', 'tsx', 'adk-once.js']);
  t.after(stop);

  /** Approves a slow transfer from two tabs at once. Gives how often it ran, and what each tab was told. */
  async function approveTwice(assistantId: string) {
    await (await fetch(`${url}/ledger`, { method: 'DELETE' })).text();
    const client = new Client(adkTransport({ endpoint: url, assistantId, userId: 'ann' }));
    const verdict = (await client.send('Transfer $200 to Slowpoke')).verdict([true]);
    const heard = await Promise.all([client, client.reloaded(client.transport)].map((tab) => tab.decide(verdict)));
    const runs = (await (await fetch(`${url}/ledger`)).json()).length;
    return { runs, told: heard.map(({ ends }) => ends.at(-1)?.status) };
  }

  assert.equal((await approveTwice('plain')).runs, 2);
  assert.deepEqual(await approveTwice('once'), { runs: 1, told: ['succeeded', 'succeeded'] });
});
