import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { it } from 'node:test';
import { newRecord } from '../../../../src/assistant/calls/records.js';
import { stringify } from '../../../../src/model/json/json.js';
import { parseJson } from '../../../../src/model/json/parse-json.js';
import { runOnce, sweep, type CallRecord, type Ledger } from '../../../../src/server.js';
import { latch } from '../../assistant/support/fixtures.js';
import { longSuite } from './long-suite.js';

const FIVE = [1, 2, 3, 4, 5];
const newCall = () => ({ user: randomUUID(), conversationId: 't', id: 'c', name: 'pay', args: { amount: 1 } });

/** What every ledger must do. */
export function ledgerSuite(open: () => Ledger): void {
  longSuite(open);

  it('lets one of many writers win', async () => {
    const call = newCall();
    const record = newRecord(call, call, { status: 'pending' });
    const wins = async (write: () => Promise<boolean>) => (await Promise.all(FIVE.map(write))).filter(Boolean).length;
    assert.equal(await wins(() => open().saveCall(record)), 1);
    assert.equal(await wins(() => open().saveCall({ ...record, version: 3 })), 0);
    assert.equal(await wins(() => open().saveCall({ ...record, version: 2 })), 1);
    assert.equal(await wins(() => open().saveMessage(call, 0, { role: 'user', id: 'm', text: 'hi' })), 1);
  });

  it('keeps versioned state for one conversation and key, until the conversation is deleted', async () => {
    const [ledger, scope] = [open(), newCall()];
    const text = String.raw`{"id":2512292042121000001,"t":"\u0000"}`;
    const save = (version: number) => ledger.saveState!(scope, 'lock', { version, value: parseJson(text) });
    const wins = async (version: number) => (await Promise.all(FIVE.map(() => save(version)))).filter(Boolean).length;
    assert.deepEqual([await wins(2), await wins(1), await wins(3), await wins(2)], [0, 1, 0, 1]);
    assert.equal(stringify(await ledger.findState!(scope, 'lock')), `{"version":2,"value":${text}}`);
    assert.equal(await ledger.findState!(scope, 'other'), undefined);
    assert.equal(await ledger.findState!({ ...scope, user: 'eve' }, 'lock'), undefined);

    await ledger.saveMessage(scope, 0, { role: 'user', id: 'm', text: 'hi' });
    await ledger.deleteConversation!(scope);
    assert.deepEqual([await save(3), await save(1).catch(() => false)], [false, false]);
    assert.equal(await ledger.findState!(scope, 'lock'), undefined);
  });

  it('gives back any value as it was, and only to its user', async () => {
    const text = String.raw`{"z":2512292042121000001,"__proto__":{"a":0.12345678901234567890123},"t":"\u0000\ud800'; --"}`;
    const call = { ...newCall(), name: "\0'", args: parseJson(text) as never };
    await open().saveCall(newRecord(call, call, { status: 'succeeded' }));
    assert.deepEqual(
      (await open().listCalls({ user: call.user })).map(({ args }) => stringify(args)),
      [text],
    );
    assert.equal(await open().findCall({ ...call, user: 'eve' }, call.id), undefined);
    assert.deepEqual(await open().listCalls({ ...call, conversationId: 'other' }), []);
  });

  it('sweeps overdue calls to their end, and keeps their trail', async () => {
    const call = newCall();
    const save = (id: string, status: CallRecord['status'], deadline: number) =>
      open().saveCall(newRecord(call, { ...call, id }, { status, deadline }));
    for (const status of ['pending', 'queued', 'running'] as const) await save(status, status, 1);
    await save('fresh', 'pending', Date.now() + 600_000);
    assert.equal(await sweep(open()), 3);
    assert.deepEqual(
      (await open().listCalls(call)).map(({ trail }) => trail.map(({ status }) => status).join(' ')),
      ['pending expired', 'queued stopped', 'running unknown', 'pending'],
    );
  });

  it('runs work once, and gives every caller its result', async () => {
    const call = newCall();
    let runs = 0;
    assert.deepEqual(
      await Promise.all(FIVE.map(() => runOnce(open(), call, () => ({ run: ++runs })))),
      Array(5).fill({ run: 1 }),
    );
    await assert.rejects(runOnce(open(), { ...call, args: { amount: 2 } }, assert.fail), /other arguments/);
    await assert.rejects(runOnce(open(), { ...call, name: 'refund' }, assert.fail), /another tool/);
    assert.equal(await runOnce(open(), { ...call, conversationId: 'other' }, () => ++runs), 2);
  });

  it('does not run failed work again', async () => {
    const call = newCall();
    await assert.rejects(
      runOnce(open(), call, () => Promise.reject(new Error('No funds'))),
      /No funds/,
    );
    await assert.rejects(runOnce(open(), call, assert.fail), /No funds/);
  });

  it('says unknown of work that fell silent, and still records its late result', async (t) => {
    const call = newCall();
    const [started, release] = [latch(), latch()];
    const slow = runOnce(open(), call, () => (started.open(), release.reached.then(() => 'late')));
    await started.reached;
    const later = Date.now() + 60_000;
    t.mock.method(Date, 'now', () => later);
    await assert.rejects(runOnce(open(), call, assert.fail), /may or may not/);
    release.open();
    await slow;
    assert.equal(await runOnce(open(), call, assert.fail), 'late');
  });
}
