import assert from 'node:assert/strict';
import { beforeEach, it } from 'node:test';
import { settle, sweep, type Ledger, type SqlClient } from '../../../../src/server.js';
import { startWebhook } from '../../../../src/webhook.js';
import { awaitingCall, moved, stored } from './awaiting.js';
import { SECRET, startReceiver } from './receiver.js';

const link = 'https://shop.example/inbox';
const summaryOf = ({ type, data }) => `${type} ${data.status}`;

export function webhookSuite(open: () => { ledger: Ledger; client: SqlClient }): void {
  const start = (t, url, more = {}) => {
    const webhook = startWebhook({ ledger: open().ledger, url, secret: SECRET, link, ...more });
    t.after(webhook.close);
    return webhook;
  };
  const claim = (time = Date.now()) => open().ledger.claimNotices!({ time, until: time + 20_000, limit: 9 });
  beforeEach(() => open().client.query('DELETE FROM tool_confirmation_notices'));

  it('tells what was stored while nothing delivered, in order, signed, and without arguments', async (t) => {
    const { ledger } = open();
    const call = await stored(ledger, awaitingCall(['manager']));
    const decision = { approved: true, by: { id: 'dana' }, at: '', reason: 'Secret reason' };
    const ended = await moved(ledger, { ...call, approval: { ...call.approval!, decision } }, 'queued', 'unknown');
    await ledger.saveCall({ ...ended, version: ended.version + 1 });
    await settle(ledger, call, { status: 'succeeded', by: 'olga' });
    await moved(ledger, await stored(ledger, { ...awaitingCall([]), approval: undefined }), 'succeeded');

    const { url, hears } = await startReceiver(t);
    start(t, url);
    const heard = await hears(3);
    assert.deepEqual(heard.map(summaryOf), ['call.awaiting awaiting', 'call.ended unknown', 'call.ended succeeded']);
    const about = {
      user: 'ann',
      conversationId: call.conversationId,
      callId: call.id,
      tool: 'pay',
      roles: ['manager'],
    };
    const expiresAt = new Date(call.deadline!).toISOString();
    assert.deepEqual(heard[0].data, { ...about, status: 'awaiting', expiresAt, link });
    assert.deepEqual(heard[2].data, { ...about, status: 'succeeded', decidedBy: 'dana', link });
    assert.doesNotMatch(heard.map(({ body }) => body).join(), /Secret/);
    assert.equal(new Set(heard.map(({ id }) => id)).size, 3);
  });

  it('tries again after a restart, with the same id, and holds back the end until then', async (t) => {
    const { ledger } = open();
    await stored(ledger, awaitingCall(['manager'], Date.now(), { deadline: 1 }));
    await sweep(ledger);
    const { url, hears } = await startReceiver(t, ({ length }) => (length === 1 ? 302 : 200));
    const fault = await new Promise((resolve) => {
      const first = start(t, url, { onError: (error) => resolve(first.close().then(() => error)) });
    });
    assert.match(fault.message, /call\.awaiting \(attempt 1\)\. It answered 302/);
    start(t, url);
    const [refused, ...rest] = await hears(3);
    assert.deepEqual(rest.map(summaryOf), ['call.awaiting awaiting', 'call.ended expired']);
    assert.deepEqual([rest[0].id, rest[0].body], [refused.id, refused.body]);
  });

  it('shares the notices among several senders, which send each once', async (t) => {
    const { ledger } = open();
    const calls = await Promise.all(Array.from({ length: 30 }, () => stored(ledger, awaitingCall(['manager']))));
    await Promise.all(calls.map((call) => moved(ledger, call, 'declined')));
    const { url, hears } = await startReceiver(t);
    const senders = [1, 2, 3].map(() => start(t, url));
    const heard = await hears(60);
    await Promise.all(senders.map(({ close }) => close()));
    for (const { id } of calls) {
      const types = heard.filter(({ data }) => data.callId === id).map(({ type }) => type);
      assert.deepEqual(types, ['call.awaiting', 'call.ended']);
    }
  });

  it('gives a notice to another sender when the one that claimed it has died, unless it was erased', async () => {
    const { ledger } = open();
    const call = await stored(ledger, awaitingCall(['manager']));
    const [lost] = await claim();
    assert.deepEqual(await claim(), []);
    assert.deepEqual(await claim(Date.now() + 21_000), [{ ...lost, attempts: 2 }]);
    await ledger.erase!({ user: 'ann', conversationId: call.conversationId });
    assert.deepEqual(await claim(Date.now() + 99_000), []);
  });

  it('passes over a notice that is more than a week old', async (t) => {
    const { ledger } = open();
    await moved(ledger, await stored(ledger, awaitingCall(['manager'], 1000)), 'declined');
    const { url, hears } = await startReceiver(t);
    start(t, url);
    assert.deepEqual((await hears(1)).map(summaryOf), ['call.ended declined']);
  });

  it('names what is wrong at start-up', (t) => {
    const url = 'http://127.0.0.1/';
    assert.throws(() => start(t, 'ftp://127.0.0.1/'), /url must be an http/);
    assert.throws(() => start(t, url, { link: undefined }), /link must be an http/);
    for (const secret of ['', 'not base64!', undefined])
      assert.throws(() => start(t, url, { secret }), /secret must be/);
    assert.throws(() => start(t, url, { ledger: {} }), /claimNotices\(\)/);
  });
}
