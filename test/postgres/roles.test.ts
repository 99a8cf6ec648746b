import assert from 'node:assert/strict';
import { after, before, it, type TestContext } from 'node:test';
import { sqlLedger, type Ledger, type SqlClient } from '../../src/server.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { awaitingCall, moved, stored } from '../node/server/support/awaiting.js';
import { bank } from '../node/server/support/bank.js';
import { createSchema } from '../node/server/support/database.js';
import { answer, say } from '../node/server/support/wire.js';
import { startCluster, type Cluster } from './support/cluster.js';
import { connect, createDatabase } from './support/database.js';
import { snippet } from '../support/docs.js';

const TABLES = ['calls', 'messages', 'conversations', 'states', 'inbox', 'notices', 'schema'].map(
  (name) => `tool_confirmation_${name}`,
);

let cluster: Cluster;
before(async () => {
  cluster = await startCluster();
  const { client, close } = await connect(cluster.url);
  await client.query(`CREATE ROLE keeper LOGIN PASSWORD 'keeper'; CREATE ROLE app LOGIN PASSWORD 'app';
    CREATE ROLE visitor; CREATE ROLE gateway LOGIN NOINHERIT PASSWORD 'gateway' IN ROLE visitor`);
  await close();
});
after(() => cluster.stop());

/** A database that grants every new table to the role of its API, as hosts with such an API do. */
async function hosted(t: TestContext): Promise<Record<'admin' | 'keeper' | 'app' | 'visitor', SqlClient>> {
  const url = await createDatabase(cluster.url);
  const open = async (role?: string, query = '') => {
    const { client, close } = await connect(role ? url.replace(/test:.*@/, `${role}:${role}@`) + query : url);
    t.after(close);
    return client;
  };
  const admin = await open();
  await admin.query(`GRANT CREATE ON SCHEMA public TO keeper;
    ALTER DEFAULT PRIVILEGES FOR ROLE keeper GRANT ALL ON TABLES TO visitor`);
  const visitor = await open('gateway', '?options=-c%20role%3Dvisitor');
  return { admin, keeper: await open('keeper'), app: await open('app'), visitor };
}

/** Leaves a call waiting, and gives a function that approves it. */
async function propose(ledger: Ledger, thread = 't') {
  const approval = answer(thread, (await bank({ ledger }).run(say(thread, pay(200)))).interrupts);
  return async (through = ledger) => (await bank({ ledger: through }).run(approval)).statuses;
}

/** Writes and reads the tables that version 4 of the schema added. */
async function useNewTables(ledger: Ledger): Promise<void> {
  const call = await moved(ledger, await stored(ledger, awaitingCall(['manager'])), 'declined');
  assert.equal(await ledger.saveState!(call, 'key', { version: 1, value: 1 }), true);
  assert.equal((await ledger.listDecided!({ roles: ['manager'], limit: 1 }))[0]!.record.id, call.id);
  assert.notDeepEqual(await ledger.claimNotices!({ time: Date.now(), until: 0, limit: 1 }), []);
}

async function assertClosedTo(client: SqlClient): Promise<void> {
  for (const table of TABLES) {
    assert.deepEqual((await client.query(`SELECT FROM ${table}`)).rows, [], table);
    assert.deepEqual((await client.query(`DELETE FROM ${table} RETURNING 1`)).rows, [], table);
  }
  assert.deepEqual((await client.query(`UPDATE tool_confirmation_calls SET record = '{}' RETURNING 1`)).rows, []);
  await assert.rejects(client.query(`SELECT tool_confirmation_erase('ann', 't', NULL, 0)`), /row-level security/);
  await assert.rejects(sqlLedger(client), /closes the ledger to the role "visitor"/);
}

it('closes a new ledger to other roles, and opens it to one as the docs say', async (t) => {
  const { keeper, app, visitor } = await hosted(t);
  const approve = await propose(await sqlLedger(keeper));
  await useNewTables(await sqlLedger(keeper));
  await assertClosedTo(visitor);

  await keeper.query(snippet('ledger.md', 'Roles', 'sql'));
  const ledger = await sqlLedger(app);
  assert.deepEqual(await approve(ledger), ['succeeded']);
  await useNewTables(ledger);
  await bank({ ledger }).handler.erase({ user: 'ann' });
  assert.deepEqual(await ledger.listCalls({ user: 'ann' }), []);
});

it('keeps serving a role that may not upgrade, before and after the owner does', async (t) => {
  const { keeper, app, visitor } = await hosted(t);
  await createSchema(keeper, 1);
  await keeper.query('GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app');
  const warn = t.mock.method(console, 'warn', () => {});
  const running = await sqlLedger(app);
  assert.match(String(warn.mock.calls[0]!.arguments), /as the owner/);
  await assert.rejects(bank({ ledger: running }).handler.erase({ user: 'ann' }), /as the owner/);
  const approve = await propose(running);
  assert.equal((await visitor.query('SELECT FROM tool_confirmation_calls')).rows.length, 1);

  await sqlLedger(keeper);
  await assertClosedTo(visitor);
  assert.deepEqual(await approve(), ['succeeded']);
  const restarted = await sqlLedger(app);
  assert.deepEqual(await (await propose(restarted, 'second'))(), ['succeeded']);
  await useNewTables(restarted);
  await assertClosedTo(visitor);
  await bank({ ledger: restarted }).handler.erase({ user: 'ann' });
  await assert.rejects(running.saveMessage({ user: 'ann', conversationId: 't' }, 0, {} as never), /was deleted/);
});

it("upgrades a ledger where it lies, and for its tables' owner, when a superuser opens it", async (t) => {
  const { admin, keeper } = await hosted(t);
  await createSchema(keeper, 1);
  // A schema with the role's name comes first on its search path.
  await admin.query('CREATE SCHEMA test');
  await sqlLedger(admin);
  assert.deepEqual((await admin.query(`SELECT FROM pg_tables WHERE schemaname = 'test'`)).rows, []);
  assert.deepEqual(await (await propose(await sqlLedger(keeper)))(), ['succeeded']);
  await useNewTables(await sqlLedger(keeper));
});
