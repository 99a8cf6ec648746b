import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { sqlLedger } from '../../src/server.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { answer, post, readRun, say } from '../node/server/support/wire.js';
import { startCluster } from './support/cluster.js';
import { connect } from './support/database.js';

it('outlives a restart of PostgreSQL, and on SIGTERM finishes a call whose page has reloaded', async (t) => {
  const cluster = await startCluster();
  t.after(cluster.stop);
  const child = fork(new URL('support/slow-payer.ts', import.meta.url), [cluster.url], {
    execArgv: ['--import', 'tsx'],
  });
  t.after(() => child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const heard = () => Promise.race([once(child, 'message'), exited.then(() => assert.fail('The server ended.'))]);
  const [url] = await heard();
  const { interrupts } = await readRun(fetch(post(url, say('t', pay(200)))));

  await cluster.restart();
  const started = heard();
  const response = await fetch(post(url, answer('t', interrupts)));
  await started;
  await response.body!.cancel();
  child.kill('SIGTERM');
  assert.deepEqual(await exited, [0, null]);

  const { client, close } = await connect(cluster.url);
  const [record] = await (await sqlLedger(client)).listCalls({ user: 'ann' }).finally(close);
  assert.deepEqual([record!.status, record!.output], ['succeeded', 'Paid.']);
});
