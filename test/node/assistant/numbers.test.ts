import assert from 'node:assert/strict';
import { it } from 'node:test';
import { scriptedProvider } from '../../../src/core.js';
import { ExactNumber } from '../../../src/model/json/json.js';
import { pay, payTool } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

inBothHomes('Long numbers', (start) => {
  it('are refused in an edit, with the cause, where the tool would round them', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    for (const amount of [12345678901234567891n, new ExactNumber('1.00000000000000000001')]) {
      await assert.rejects(client.decide(asked.verdict([{ config: { amount, to: 'Bob' } }])), /amount: .*more digits/);
    }
    assert.deepEqual(paid, []);
  });

  it('do not make a card that cannot be confirmed', async () => {
    const calls = [{ name: 'pay', args: { amount: 1e20, to: 'Bob' } }];
    const provider = scriptedProvider(({ results }) => (results.length ? '' : { calls }));
    const heard = await (await start([payTool().tool], { provider })).send('Pay');
    assert.deepEqual([heard.request, heard.ends[0]!.status], [undefined, 'failed']);
  });

  it('never expire a card', async () => {
    const client = await start([payTool().tool], { expiresIn: Number.MAX_SAFE_INTEGER });
    const asked = await client.send(pay(200));
    assert.equal(asked.request!.expiresAt, undefined);
  });
});
