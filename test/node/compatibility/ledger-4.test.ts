import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { sqlLedger, sweep } from '../../../src/server.js';
import { approvingBank } from '../../compatibility/support/approving-bank.js';
import { CENTURY } from '../../compatibility/support/bank.js';
import { readFixture, restoreLedger } from '../../compatibility/support/fixtures.js';
import { pay, until } from '../assistant/support/fixtures.js';
import { say } from '../server/support/wire.js';

const RELEASE = '0.2.0';

const requests = readFixture('requests', RELEASE);
const db = await restoreLedger(RELEASE);
after(() => db.close());
const ledger = await sqlLedger(db);

// These share the ledger, and go on from one another.
describe('A ledger of schema version 4', () => {
  it('gives every record whole, after a sweep too', async () => {
    await sweep(ledger);
    assert.deepEqual(await ledger.listCalls({ user: 'ann' }), readFixture('calls', RELEASE));
  });

  it('still has the notices that the webhook had not sent', async () => {
    const time = Date.now() + CENTURY;
    const claims = await ledger.claimNotices({ time, until: time, limit: 10 });
    assert.deepEqual(claims.map(({ notice }) => notice.data.conversationId).sort(), ['approved', 'awaiting']);
  });

  it('lists the awaiting call in the inbox, and runs it once as edited, but not the call that had run', async () => {
    const { handler, send, paid } = approvingBank(ledger);
    const headers = { 'x-user': 'manager-dana' };
    const { waiting, decided } = await (
      await handler(new Request('https://bank.example/approvals', { headers }))
    ).json();
    assert.deepEqual(
      [waiting.map(({ id }) => id), decided.map(({ id }) => id)],
      [[requests.awaiting.id], [requests.approved.id]],
    );

    for (const verdict of [requests.approved, requests.awaiting, requests.awaiting])
      assert.equal((await send(verdict, 'manager-dana', 'approval')).status, 200);
    const conversation = { user: 'ann', conversationId: 'awaiting' };
    await until(async () => (await ledger.listCalls(conversation))[0].status === 'succeeded');
    assert.deepEqual(
      paid.map(({ amount }) => amount),
      [900],
    );
  });

  it('keeps a grant, for its own conversation alone', async () => {
    const { run } = approvingBank(ledger, { remember: true });
    assert.deepEqual((await run(say('granted', pay(300)))).statuses, ['succeeded']);
    assert.equal((await run(say('another', pay(300)))).interrupts.length, 1);
  });
});
