import assert from 'node:assert/strict';
import { it } from 'node:test';
import { settle, sqlLedger, type SqlClient } from '../../../../src/server.js';
import { readFixture } from '../../../compatibility/support/fixtures.js';
import { awaitingCall, stored } from './awaiting.js';

/** `restored` gives a database as the first release left it. */
export function upgradeSuite(restored: () => SqlClient): void {
  it("upgrades the first release's ledger, and lists, settles and adds to its calls", async () => {
    const [ledger, calls] = [await sqlLedger(restored()), readFixture('calls')];
    const listed = [];
    for (let page; (page = await ledger.listCalls({ limit: 4, after: listed.at(-1) })).length;) listed.push(...page);
    assert.deepEqual(listed, calls);

    const unknown = calls.filter(({ status }) => status === 'unknown');
    assert.deepEqual(await ledger.listCalls({ status: 'unknown', since: calls[0].trail[0].at }), unknown);
    assert.equal((await settle(ledger, unknown[0], { status: 'failed', by: 'olga' })).status, 'failed');

    assert.equal(await ledger.saveState!(calls[0], 'key', { version: 1, value: 1 }), true);
    const added = await stored(ledger, awaitingCall(['manager']));
    assert.deepEqual((await ledger.listAwaiting!({ roles: ['manager'], limit: 9 }))[0]!.record, added);
    await ledger.erase!({ user: 'ann' });
    assert.deepEqual(await ledger.listCalls({}), []);
  });
}
