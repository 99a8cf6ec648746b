import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { runOnce, sqlLedger, type Ledger } from '../../../src/server.js';
import { latch } from '../assistant/support/fixtures.js';
import { ledgerSuite } from './support/ledger-suite.js';
import { listingSuite } from './support/listing-suite.js';
import { webhookSuite } from './support/webhook-suite.js';

describe('The ledger in memory', () => {
  const ledger = new MemoryLedger();
  ledgerSuite(() => ledger);

  it('has its claim renewed for as long as the work lasts', async (t) => {
    let now = 0;
    t.mock.method(Date, 'now', () => now);
    t.mock.timers.enable({ apis: ['setInterval'] });
    const call = { user: 'ann', conversationId: 'slow', id: 'c', name: 'pay', args: {} };
    const [started, release] = [latch(), latch()];
    const slow = runOnce(ledger, call, () => (started.open(), release.reached));
    await started.reached;
    t.mock.timers.tick((now = 5000));
    assert.equal((await ledger.findCall(call, 'c'))!.deadline, 20_000);
    release.open();
    await slow;
  });
});

describe('The ledger on PGlite', () => {
  let db: PGlite;
  let ledger: Ledger;
  before(async () => void (ledger = await sqlLedger((db = new PGlite()))));
  after(() => db.close());
  ledgerSuite(() => ledger);

  listingSuite(() => ledger);
  describe('its webhook', () => webhookSuite(() => ({ ledger, client: db })));

  it('refuses a name that the database would change', async () => {
    await assert.rejects(ledger.listCalls({ user: 'ann\ud800' }), /user must be text/);
  });

  it('opens its own schema again, and refuses a newer one', async () => {
    await sqlLedger(db);
    await db.query('INSERT INTO tool_confirmation_schema VALUES (99)');
    await assert.rejects(sqlLedger(db), /version 99/);
  });
});
