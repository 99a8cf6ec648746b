import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { it } from 'node:test';
import type { SqlLedger } from '../../../../src/server/sql-ledger.js';
import { awaitingCall, moved, stored } from './awaiting.js';

const idsOf = (list) => list.map((each) => (each.record ?? each).id);

/** How the SQL ledger lists calls across users. */
export function listingSuite(open: () => SqlLedger): void {
  it('lists the calls that await any of some roles once each, oldest first and in pages', async () => {
    const ledger = open();
    const [manager, finance, other] = [randomUUID(), `"\0{,}\\${randomUUID()}`, randomUUID()];
    const roles = [manager, finance];
    const calls = [];
    for (const [index, by] of [[finance], roles, [other], [manager], [manager], roles].entries()) {
      calls.unshift(await stored(ledger, awaitingCall(by, 9000 - 1000 * index)));
    }
    const wanted = calls.filter(({ approval }) => approval.by[0] !== other);
    const first = await ledger.listAwaiting!({ roles, limit: 2 });
    // The cursor outlives its call.
    await ledger.erase!({ user: 'ann', conversationId: first[1]!.record.conversationId });
    const rest = await ledger.listAwaiting!({ roles, limit: 9, after: first[1]!.cursor });
    assert.deepEqual(idsOf([...first, ...rest]), idsOf(wanted));
    assert.deepEqual(await ledger.listAwaiting!({ roles: [], limit: 9 }), []);
    for (const after of ['', '1', "1_1'", `${'9'.repeat(19)}_1`]) {
      await assert.rejects(ledger.listAwaiting!({ roles, limit: 1, after }), TypeError);
    }
  });

  it('pages through calls that began to wait in the same millisecond', async () => {
    const [ledger, roles] = [open(), [randomUUID()]];
    const calls = await Promise.all([1, 2, 3, 4, 5].map(() => stored(ledger, awaitingCall(roles, 1000))));
    const seen = [];
    for (let page; (page = await ledger.listAwaiting!({ roles, limit: 2, after: seen.at(-1)?.cursor })).length;) {
      seen.push(...page);
    }
    assert.deepEqual(idsOf(seen).sort(), idsOf(calls).sort());
  });

  it('moves a call to the decisions when its wait ends, the latest first, and only for a write that wins', async (t) => {
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const [ledger, roles] = [open(), [randomUUID()]];
    const [a, b, c] = await Promise.all([1, 2, 3].map((time) => stored(ledger, awaitingCall(roles, time))));
    const queued = await moved(ledger, b!, 'queued');
    t.mock.timers.tick(5);
    await moved(ledger, a!, 'declined');
    t.mock.timers.tick(5);
    await moved(ledger, queued, 'running', 'succeeded');
    assert.equal(await ledger.saveCall({ ...a!, version: 2 }), false);
    assert.deepEqual(idsOf(await ledger.listAwaiting!({ roles, limit: 9 })), [c!.id]);
    assert.deepEqual(idsOf(await ledger.listDecided!({ roles, limit: 9 })), [a!.id, b!.id]);
  });

  it("lists every user's calls by time, tool and status, in pages", async () => {
    const [ledger, tool] = [open(), `'\0${randomUUID()}`];
    const calls = [];
    for (const [index, time] of [1000, 2000, 2000, 2000, 3000].entries()) {
      const status = index % 2 ? 'failed' : 'succeeded';
      calls.push(await stored(ledger, awaitingCall(['x'], time, { user: `user${index}`, name: tool, status })));
    }
    const list = async (filter) => idsOf(await ledger.listCalls({ tool, ...filter }));
    const ids = (...indexes) => indexes.map((index) => calls[index].id);
    assert.deepEqual(await ledger.listCalls({ tool }), calls);
    assert.deepEqual(await list({ since: 2000, until: new Date(3000) }), ids(1, 2, 3));
    assert.deepEqual(await list({ status: 'failed' }), ids(1, 3));
    assert.deepEqual(await list({ status: ['succeeded', 'unknown'], user: 'user2' }), ids(2));
    assert.deepEqual(await list({ limit: 2, after: calls[1] }), ids(2, 3));
    await ledger.erase!({ user: 'user1' });
    assert.deepEqual(await list({ after: calls[1] }), ids(2, 3, 4));
    assert.deepEqual(await list({ ...calls[0], status: 'pending' }), ids(0));
  });

  it("never takes a slip for a request for everybody's calls", async () => {
    const slips = [undefined, null, 'ann', { user: undefined }, { user: '' }, { user: null }, { userId: 'ann' }];
    const faults = [{ conversationId: 't' }, { status: 'done' }, { since: 'soon' }, { limit: 0 }, { after: 'c' }];
    for (const filter of [...slips, ...faults]) await assert.rejects(open().listCalls(filter as never), TypeError);
  });

  it("erases a conversation's state, even if it has nothing else, and takes no more", async () => {
    const [ledger, scope] = [open(), { user: randomUUID(), conversationId: 't' }];
    await ledger.saveState!(scope, 'key', { version: 1, value: 1 });
    await ledger.erase!({ user: scope.user });
    assert.equal(await ledger.findState!(scope, 'key'), undefined);
    await assert.rejects(ledger.saveState!(scope, 'key', { version: 1, value: 1 }), /was deleted/);
  });
}
