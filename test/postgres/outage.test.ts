import assert from 'node:assert/strict';
import { after, before, describe, it, type TestContext } from 'node:test';
import pg from 'pg';
import { agUiTransport, createAssistant } from '../../src/core.js';
import { createHandler, runOnce, sqlLedger, sweep, toNodeHandler, type Ledger } from '../../src/server.js';
import { Client } from '../node/assistant/support/client.js';
import { historian, latch, pay, payTool, until, type PayOverrides } from '../node/assistant/support/fixtures.js';
import { serve } from '../node/server/support/serve.js';
import { startCluster } from './support/cluster.js';
import { relayTo } from './support/relay.js';

describe('A call whose database is out of reach', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  before(async () => void (cluster = await startCluster()));
  after(() => cluster.stop());

  async function connected(t: TestContext, max = 10) {
    const relay = await relayTo(cluster.url);
    const pool = new pg.Pool({ connectionString: relay.url, max }).on('error', () => {});
    t.after(() => pool.end().then(relay.close));
    const goAway = (ms: number) => (relay.cut(), setTimeout(relay.mend, ms));
    return { relay, pool, goAway, ledger: await sqlLedger(pool) };
  }

  async function chat(t: TestContext, ledger: Ledger, handler: PayOverrides['handler'], lease?: number) {
    const assistant = createAssistant({ tools: [payTool({ handler }).tool], provider: historian, onError() {} });
    const server = await serve(toNodeHandler(createHandler({ assistant, ledger, lease, identify: () => 'ann' })));
    t.after(server.close);
    return new Client(agUiTransport({ endpoint: server.url }));
  }

  const recordsOf = (ledger: Ledger, { conversationId }: Client) => ledger.listCalls({ user: 'ann', conversationId });

  it('is stored, and answered, after two seconds away', async (t) => {
    const { ledger, goAway } = await connected(t);
    let runs = 0;
    const client = await chat(t, ledger, () => (goAway(2000), `Payment ${++runs}`));
    const done = await client.decide((await client.send(pay(1))).verdict([true]));
    assert.deepEqual([done.ends[0]!.status, done.text], ['succeeded', 'Payment 1']);
    assert.equal((await recordsOf(ledger, client))[0]!.output, 'Payment 1');
  });

  it('is stored after an outage that outlasts its turn', async (t) => {
    const { ledger, relay } = await connected(t);
    const client = await chat(t, ledger, () => (relay.cut(), 'Paid.'));
    await assert.rejects(client.decide((await client.send(pay(1))).verdict([true])));
    relay.mend();
    await until(async () => (await recordsOf(ledger, client))[0]!.status === 'succeeded');
    assert.equal((await client.send('And?')).text, 'Paid.');
  });

  it('is stored by runOnce too', async (t) => {
    t.mock.method(console, 'error', () => {});
    const { ledger, goAway } = await connected(t);
    const call = { user: 'ann', conversationId: 'once', id: 'c', name: 'pay', args: {} };
    assert.equal(await runOnce(ledger, call, () => (goAway(2000), 'Paid.')), 'Paid.');
    assert.equal(await runOnce(ledger, call, assert.fail), 'Paid.');
  });

  it('reaches the client and the model after its lease was lost to a pool that its handlers use up', async (t) => {
    const { ledger, pool } = await connected(t, 2);
    const other = await connected(t);
    const release = latch();
    const slowQuery: PayOverrides['handler'] = async ({ amount }) => {
      const connection = await pool.connect();
      await release.reached;
      return connection.query('SELECT $1::int AS paid', [amount]).finally(() => connection.release());
    };
    const client = await chat(t, ledger, slowQuery, 3000);
    const deciding = client.decide((await client.send(pay(1, 2))).verdict([true, true]));
    const statuses = async () => (await recordsOf(other.ledger, client)).map(({ status }) => status).join(' ');
    await until(async () => (await sweep(other.ledger), (await statuses()) === 'unknown unknown'));

    const elsewhere = client.reloaded((await chat(t, other.ledger, slowQuery)).transport);
    assert.match((await elsewhere.send('And?')).text, /outcome is unknown/);
    release.open();
    assert.deepEqual(
      (await deciding).ends.map(({ status }) => status),
      ['succeeded', 'succeeded'],
    );
    assert.match((await elsewhere.send('And now?')).text, /"rows":\[{"paid":1}\].*\|.*"rows":\[{"paid":2}\]/);
  });
});
