import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { sqlLedger } from '../../src/server.js';
import { startWebhook } from '../../src/webhook.js';
import { awaitingCall, moved, stored } from '../node/server/support/awaiting.js';
import { SECRET, startReceiver } from '../node/server/support/receiver.js';
import { startCluster } from './support/cluster.js';
import { connect } from './support/database.js';

// It waits out the dead sender's claim, which takes 20 seconds.
it('delivers a notice again, with its id and in order, when its sender is killed in mid-delivery', async (t) => {
  const cluster = await startCluster();
  t.after(cluster.stop);
  const { client, close } = await connect(cluster.url);
  t.after(close);
  const ledger = await sqlLedger(client);
  await moved(ledger, await stored(ledger, awaitingCall(['manager'])), 'declined');

  const { url, hears } = await startReceiver(t, async ({ length }) => {
    if (length === 1 && sender.kill('SIGKILL')) await exited;
    return 204;
  });
  const sender = fork(new URL('support/webhook-sender.ts', import.meta.url), [cluster.url, url], {
    execArgv: ['--import', 'tsx'],
  });
  t.after(() => sender.kill('SIGKILL'));
  const exited = once(sender, 'exit');
  assert.deepEqual(await exited, [null, 'SIGKILL']);

  const successor = startWebhook({ ledger, url, secret: SECRET, link: 'https://shop.example/inbox' });
  const [cutOff, again, end] = await hears(3).finally(successor.close);
  assert.deepEqual([cutOff.type, again.type, end.type], ['call.awaiting', 'call.awaiting', 'call.ended']);
  assert.deepEqual([again.id, again.body], [cutOff.id, cutOff.body]);
});
