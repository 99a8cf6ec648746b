import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, describe, it, type TestContext } from 'node:test';
import { bankAssistant } from '../../../demo/bank/index.js';
import { createApi } from '../../../demo/server/api.js';
import { Client } from '../assistant/support/client.js';
import { modelServer } from './support/model-server.js';
import { serve } from './support/serve.js';
import { answer, post, readRun, say } from './support/wire.js';

const transfer = (amount: number, recipient: string) => ({ name: 'transfer_funds', args: { amount, recipient } });
const close = { name: 'close_account', args: { account_id: 'ACC123' } };

it('The demo runs in the page, and asks from 100 up', async () => {
  const bank = bankAssistant();
  const client = new Client(bank);
  assert.match((await client.send('Transfer $99.99 to Alice')).text, /\$99\.99.*on its way to Alice/);
  await client.decide((await client.send('Transfer $100 to Charlie and close account ACC123')).verdict([false, true]));
  assert.deepEqual(
    bank.statement().map(({ tool }) => tool),
    ['transfer_funds', 'close_account'],
  );
});

it('The demo keeps the cause of a fault from the visitor', async (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const storage = { getItem: () => null, setItem: () => assert.fail('disk 7 is full') };
  const { text, ends } = await new Client(bankAssistant({ storage })).send('Transfer $5 to Ann');
  assert.equal(ends[0].status, 'failed');
  assert.doesNotMatch(text + ends[0].text, /disk/);
  assert.match(String(logged.mock.calls[0].arguments), /disk 7/);
});

describe("The demo's server", () => {
  const DEMO_DATA = mkdtempSync(path.join(tmpdir(), 'demo-data-'));
  after(() => rmSync(DEMO_DATA, { recursive: true }));

  async function start(t: TestContext, env = {}) {
    const api = await createApi({ DEMO_DATA, ...env });
    const server = await serve((request, response) => api.middleware(request, response, () => response.end()));
    let stopped: Promise<void> | undefined;
    const stop = () => (stopped ??= (server.close(), api.close()));
    t.after(stop);
    const statement = async (cookie: string) =>
      (await fetch(`${server.url}/api/statement`, { headers: { cookie } })).json();
    const run = (body: object, cookie: string) => readRun(fetch(post(`${server.url}/api/agent`, body, { cookie })));
    return { url: server.url, stop, statement, run };
  }

  it('keeps a statement for each visitor, and a waiting card across a restart', async (t) => {
    const first = await start(t);
    const cookie = (await fetch(first.url)).headers.get('set-cookie')!.split(';')[0]!;
    await first.run(say('t', 'Transfer $50 to Alice'), cookie);
    const { interrupts } = await first.run(say('t', 'Transfer $200 to Bob'), cookie);
    await first.stop();

    const second = await start(t);
    await Promise.all([1, 2].map(() => second.run(answer('t', interrupts), cookie)));
    const expected = [transfer(50, 'Alice'), transfer(200, 'Bob')].map(({ name, args }) => ({ tool: name, args }));
    assert.deepEqual([await second.statement(cookie), await second.statement('')], [expected, []]);
  });

  it('lets a running call finish when it is closed', async (t) => {
    const api = await createApi({ DEMO_DATA });
    const server = await serve((request, response) => api.middleware(request, response, () => response.end()));
    t.after(server.close);
    const cookie = 'demo_visitor=leaving';
    const reply = await fetch(post(`${server.url}/api/agent`, say('t', 'Review my spending last month'), { cookie }));
    let closed;
    for await (const piece of reply.body!.pipeThrough(new TextDecoderStream())) {
      if (piece.includes('Reading month 1')) closed ??= api.close();
    }
    await (closed ?? assert.fail('The call did not start.'));
    assert.deepEqual(await (await start(t)).statement(cookie), [{ tool: 'review_spending', args: { months: 1 } }]);
  });

  it('gives a second demo its own folder, and a real model where the environment names one', async (t) => {
    const model = await modelServer(() => ({ name: close.name, args: '{"account_id":"X9"}' }));
    t.after(model.close);
    await start(t);
    const second = await start(t, { DEMO_MODEL_URL: model.url, DEMO_MODEL: 'scripted' });
    assert.deepEqual(readdirSync(DEMO_DATA).sort(), ['1', '1.lock', '2', '2.lock']);
    assert.deepEqual((await second.run(say('t', 'hi'), '')).interrupts[0]!.metadata.confirmation.config, {
      account_id: 'X9',
    });
  });
});
