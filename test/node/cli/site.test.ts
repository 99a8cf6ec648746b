import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { newRecord } from '../../../src/assistant/calls/records.js';
import { addressFromEnvironment, listen } from '../../../src/cli/site/address.js';
import { clientAddress } from '../../../src/cli/site/client-address.js';
import { keepSweeping } from '../../../src/cli/site/lifecycle.js';
import { logError } from '../../../src/cli/site/log.js';
import { serve } from '../server/support/serve.js';

it('says what to do about a port that is in use, or is no number', async (t) => {
  const taken = await serve(() => {});
  t.after(taken.close);
  process.env.HOST = '';
  process.env.PORT = ` ${new URL(taken.url).port} `;
  await assert.rejects(
    listen(createServer(), addressFromEnvironment()),
    /Port \d+ is in use: .* set PORT to another\.$/,
  );
  process.env.PORT = '80a';
  assert.throws(addressFromEnvironment, /PORT is "80a"/);
});

it('ends an overdue call that nobody asks about, and logs that', async (t) => {
  const { mock } = t.mock.method(console, 'log', () => {});
  const ledger = new MemoryLedger();
  const call = { id: 'c', name: 'pay', args: {} };
  await ledger.saveCall(newRecord({ user: 'ann', conversationId: 't' }, call, { status: 'pending', deadline: 1 }));
  const stopping = new AbortController();
  const sweeping = keepSweeping(ledger, stopping.signal);
  stopping.abort();
  await sweeping;
  assert.match(mock.calls[0].arguments[0], /"call-ended".*"status":"expired"/);
});

for (const [remoteAddress, forwarded, proxies, expected] of [
  ['::ffff:192.0.2.1', '192.0.2.9', 0, '192.0.2.1'],
  ['127.0.0.1', '192.0.2.9, 192.0.2.1:5001', 1, '192.0.2.1'],
  ['127.0.0.1', '192.0.2.9,192.0.2.1, 198.51.100.1', 2, '192.0.2.1'],
  ['127.0.0.1', undefined, 1, '127.0.0.1'],
  ['2001:db8:0:1:a:b:c:d', undefined, 0, '2001:db8:0:1::/64'],
  ['::1', '[2001:0DB8::1:0:0:0:1]:443', 1, '2001:db8:0:1::/64'],
]) {
  it(`counts ${remoteAddress} with X-Forwarded-For ${forwarded} behind ${proxies} proxies as ${expected}`, () => {
    const request = { headers: { 'x-forwarded-for': forwarded }, socket: { remoteAddress } };
    assert.equal(clientAddress(request, proxies), expected);
  });
}

it("logs an error's kind and place, and nothing that it quotes", (t) => {
  const { mock } = t.mock.method(console, 'log', () => {});
  const cause = Object.assign(new Error('PRIVATE'), { code: 'ECONNREFUSED', body: 'PRIVATE' });
  logError(new TypeError('PRIVATE\n    at x (/PRIVATE/PRIVATE.js:1:1)', { cause }), { user: 'ann' });
  logError('PRIVATE');
  const lines = mock.calls.map((call) => call.arguments[0]);
  assert.doesNotMatch(lines.join(), /PRIVATE/);
  const { user, error } = JSON.parse(lines[0]);
  assert.deepEqual([user, error.name, error.cause.code], ['ann', 'TypeError', 'ECONNREFUSED']);
  assert.match(error.at, /^cli\/site\.test\.ts:\d+$/);
});
