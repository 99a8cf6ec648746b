// Writes test/fixtures/release-0.2.0 with the source beside it, so run it only in a checkout of that release. It needs PostgreSQL.
//   node --import tsx test/compatibility/write-ledger-4.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { sqlLedger } from '../../src/server.js';
import { pay, until } from '../node/assistant/support/fixtures.js';
import { confirm, verdictOn } from '../node/server/support/approvers.js';
import { say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { approvingBank } from './support/approving-bank.js';
import { dumpOf, fixturePath } from './support/fixtures.js';

const RELEASE = '0.2.0';

const cluster = await startCluster();
const db = new pg.Pool({ connectionString: cluster.url });
try {
  const ledger = await sqlLedger(db);
  const recordIn = async (conversationId) => (await ledger.listCalls({ user: 'ann', conversationId }))[0];
  const confirmIn = async ({ run }, thread, amount, payload?) =>
    run(confirm(thread, (await run(say(thread, pay(amount)))).interrupts, payload));

  const office = approvingBank(ledger);
  await confirmIn(office, 'approved', 700);
  const approved = await verdictOn(await recordIn('approved'), 'manager-dana');
  await office.send(approved, 'manager-dana', 'approval');
  await until(async () => (await recordIn('approved')).status === 'succeeded');
  await confirmIn(office, 'awaiting', 100, { approved: true, editedArgs: { amount: 900, to: 'Bob' } });
  const awaiting = await verdictOn(await recordIn('awaiting'), 'manager-dana');
  await confirmIn(approvingBank(ledger, { remember: true }), 'granted', 200, { approved: true, remember: true });

  const files = { calls: await ledger.listCalls({ user: 'ann' }), requests: { approved, awaiting } };
  mkdirSync(path.dirname(fixturePath('ledger.sql', RELEASE)), { recursive: true });
  writeFileSync(fixturePath('ledger.sql', RELEASE), dumpOf(cluster.url));
  for (const [name, value] of Object.entries(files))
    writeFileSync(fixturePath(`${name}.json`, RELEASE), `${JSON.stringify(value, null, 2)}\n`);
} finally {
  await db.end();
  await cluster.stop();
}
