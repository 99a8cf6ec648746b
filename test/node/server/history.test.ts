import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { sqlLedger, type Ledger } from '../../../src/server.js';
import { LIST_ALL, LIST_WAITING } from '../../../src/server/sql-history.js';
import { pay } from '../assistant/support/fixtures.js';
import { refusalOf } from './support/bank.js';
import { createSchema } from './support/database.js';
import { historyAt, historySuite } from './support/history-suite.js';
import { answer, say, type Wire } from './support/wire.js';

describe('History in memory', () => {
  historySuite(() => new MemoryLedger());

  it('names what is wrong with a query', async () => {
    const { get } = historyAt({});
    for (const query of [{ limit: 0 }, { limit: 101 }, { limit: 'ten' }, { cursor: 'x' }, { waiting: 'maybe' }]) {
      const response = await get('conversations', query);
      assert.equal(response.status, 400);
      assert.match(await response.text(), new RegExp(`query\\.${Object.keys(query)[0]}`));
    }
  });

  it('tells a decision that another one came first, and with which values', async () => {
    const { run, paid } = historyAt({});
    const elsewhereOf = ({ events }: Wire) => events.find(({ metadata }: Wire) => metadata).metadata.outcome.elsewhere;
    const { interrupts } = await run(say('t', pay(200)));
    const first = answer('t', interrupts, { approved: true, editedArgs: { amount: 150, to: 'Bob' } });
    for (const same of [first, first]) assert.equal(elsewhereOf(await run(same)), undefined);
    for (const approved of [true, false]) {
      const told = elsewhereOf(await run(answer('t', interrupts, { approved })));
      assert.deepEqual(told, { args: { amount: 150, to: 'Bob' }, text: 'Paid 150.' });
    }
    assert.equal(paid.length, 1);
  });
});

describe('History on PGlite', () => {
  let db: PGlite;
  let ledger: Ledger;
  before(async () => {
    await createSchema((db = new PGlite()), 2);
    const rows = [
      ['old', 0, '{"role":"assistant","id":"a","text":"Welcome","calls":[]}', '2030-01-01'],
      ['old', 1, '{"role":"user","text":"Where is \\"it\\"?","id":"b"}', '2030-01-03'],
      ['photo', 0, '{"role":"user","id":"c","text":"","files":[{"name":"parcel.png"}]}', '2030-01-02'],
    ];
    for (const row of rows) {
      await db.query(
        `INSERT INTO tool_confirmation_messages VALUES ('early', $1, $2, $3, ($4 || 'T00:00Z')::timestamptz)`,
        row,
      );
    }
    ledger = await sqlLedger(db);
  });
  after(() => db.close());
  historySuite(() => ledger);

  it('lists what was stored under schema version 2', async () => {
    assert.deepEqual(await ledger.listConversations!({ user: 'early', limit: 5 }), [
      { id: 'old', title: 'Where is "it"?', updatedAt: Date.parse('2030-01-03'), waiting: false },
      { id: 'photo', title: 'parcel.png', updatedAt: Date.parse('2030-01-02'), waiting: false },
    ]);
  });

  it('leaves no name or title once a conversation is erased, and erases the calls of a deleted one', async () => {
    const { run, remove, handler, user } = historyAt({ ledger });
    for (const id of ['deleted', 'kept']) await run(say(id, pay(5)));
    await remove('deleted');
    await handler.erase({ user });
    const { rows } = await db.query(
      'SELECT FROM tool_confirmation_conversations WHERE user_id = $1 OR title LIKE $2 AND erased',
      [user, '%'],
    );
    assert.deepEqual([rows, await ledger.listCalls({ user })], [[], []]);
  });

  it('reads about a page of rows, however many conversations there are', async () => {
    await db.exec(`INSERT INTO tool_confirmation_messages
        SELECT 'busy', 'c' || n, 0, '{"role":"user","id":"m","text":"hi"}' FROM generate_series(1, 2000) AS n;
      INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, record)
        SELECT 'busy', 'c' || n, 'x', 1, 'pay', CASE WHEN n % 500 = 0 THEN 'pending' ELSE 'succeeded' END, '{}'
        FROM generate_series(1, 2000) AS n;
      ANALYZE`);
    const mostRead = (node: Wire): number =>
      Math.max(node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0), ...(node.Plans ?? []).map(mostRead));
    for (const query of [LIST_ALL, LIST_WAITING]) {
      const { rows } = await db.query<Wire>(`EXPLAIN (ANALYZE, FORMAT JSON) ${query}`, ['busy', 0, 2 ** 52, '', 21]);
      assert.ok(mostRead(rows[0]!['QUERY PLAN'][0].Plan) <= 21, JSON.stringify(rows));
    }
  });

  it('names the method that a ledger of the first release lacks, and still opens its conversations', async () => {
    const { saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages } = ledger;
    const { run, get, open, remove } = historyAt({
      ledger: { saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages },
    });
    await run(say('t', 'hi'));
    assert.match(await (await get('conversations')).text(), /listConversations\(\)/);
    assert.deepEqual(await refusalOf(remove('t')), [501, 'serverLedgerLacks']);
    assert.equal((await open('t'))[0]!.text, 'hi');
  });
});
