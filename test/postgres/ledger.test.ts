import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { runOnce, sqlLedger, type Ledger, type SqlClient } from '../../src/server.js';
import { fixturePath } from '../compatibility/support/fixtures.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { bank } from '../node/server/support/bank.js';
import { createSchema } from '../node/server/support/database.js';
import { eraseSuite } from '../node/server/support/erase-suite.js';
import { historySuite } from '../node/server/support/history-suite.js';
import { ledgerSuite } from '../node/server/support/ledger-suite.js';
import { listingSuite } from '../node/server/support/listing-suite.js';
import { upgradeSuite } from '../node/server/support/upgrade-suite.js';
import { webhookSuite } from '../node/server/support/webhook-suite.js';
import { answer, say } from '../node/server/support/wire.js';
import { startCluster, type Cluster } from './support/cluster.js';
import { connect, createDatabase } from './support/database.js';

let cluster: Cluster;
before(async () => void (cluster = await startCluster()));
after(() => cluster.stop());

const times = <T>(count: number, work: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));

for (const isolation of ['read committed', 'repeatable read', 'serializable']) {
  describe(`The ledger on PostgreSQL, under ${isolation}`, () => {
    let ledger: Ledger;
    let client: SqlClient;
    let close: () => Promise<void>;
    before(async () => {
      ({ client, close } = await connect(await createDatabase(cluster.url, isolation)));
      // Instances that start together all find the schema missing.
      ledger = (await times(8, () => sqlLedger(client)))[0]!;
    });
    after(() => close());
    ledgerSuite(() => ledger);
    eraseSuite(() => ({ ledger, client }));
    historySuite(() => ledger);
    listingSuite(() => ledger);
    describe('its webhook', () => webhookSuite(() => ({ ledger, client })));

    it('is upgraded by instances that start together', async (t) => {
      const old = await connect(await createDatabase(cluster.url, isolation));
      t.after(old.close);
      await createSchema(old.client, 1);
      assert.ok((await times(8, () => sqlLedger(old.client))).every(({ standingOf }) => standingOf));
    });

    it('runs each of many calls once, when each comes five times at once', async () => {
      const runs: number[] = [];
      const results = await times(200, (index) => {
        const id = Math.floor(index / 5);
        const call = { user: 'ann', conversationId: 'many', id: `c${id}`, name: 'pay', args: {} };
        return runOnce(ledger, call, () => (runs.push(id), id));
      });
      assert.equal(runs.length, 40);
      assert.ok(results.every((result, index) => result === Math.floor(index / 5)));
    });

    it('serves a batch that is approved five times at once', async () => {
      const { run, paid, faults } = bank({ ledger });
      const approval = answer('batch', (await run(say('batch', pay(...Array(20).fill(200))))).interrupts);
      for (const { statuses } of await times(5, () => run(approval))) {
        assert.deepEqual(statuses, Array(20).fill('succeeded'));
      }
      assert.deepEqual([paid.length, faults], [20, []]);
    });
  });
}

describe('On PostgreSQL', () => {
  let restored: Awaited<ReturnType<typeof connect>>;
  before(async () => {
    restored = await connect(await createDatabase(cluster.url));
    // A dump empties its session's search path.
    await restored.client.query(`${readFileSync(fixturePath('ledger.sql'), 'utf8')}; RESET ALL`);
  });
  after(() => restored.close());
  upgradeSuite(() => restored.client);
});
