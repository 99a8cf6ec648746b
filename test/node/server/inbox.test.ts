// The inbox's routes, through the handler and on PGlite. The model is scripted.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, describe, it } from 'node:test';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { sqlLedger, ToolError } from '../../../src/server.js';
import { INBOX_PAGE } from '../../../src/server/sql-inbox.js';
import { pay } from '../assistant/support/fixtures.js';
import { awaitingCall, moved, stored } from './support/awaiting.js';
import { refusalOf } from './support/bank.js';
import { office } from './support/office.js';

const db = new PGlite();
const ledger = await sqlLedger(db);
after(() => db.close());

/** An office whose approvers have a role that no other test uses. */
function open({ tool = {}, ...options } = {}) {
  const role = randomUUID().replace(/[^a-f]/g, '') + 'role';
  const made = office({ ledger, tool: { approval: () => ({ by: role }), ...tool }, ...options });
  const dana = `${role}-dana`;
  const get = (path, user = dana) =>
    made.handler(new Request(`https://bank.example/agent/${path}`, { headers: { 'x-user': user } }));
  const read = async (path = 'approvals', user = dana) => parseJson(await (await get(path, user)).text());
  const post = ({ id, digest }, more = {}, user = dana) =>
    made.send({ id, digest, approved: true, ...more }, user, 'agent/approval');
  return { ...made, role, dana, get, read, post };
}

const everything = async (pending) => {
  const response = await pending;
  return [response.status, [...response.headers], await response.text()];
};

describe('GET approvals', () => {
  it('gives the final arguments, the proposed ones, who asked, and later who decided, but never the result', async () => {
    const shop = open({ tool: { handler: () => 'Card 4242' } });
    const { interrupts } = await shop.propose(pay(100));
    await shop.confirm(interrupts, { approved: true, editedArgs: { amount: 900, to: 'Bob' } });
    const [call] = (await shop.read()).waiting;
    assert.deepEqual([call.call.config.amount, call.proposed.amount, call.askedBy.id], [900, 100, shop.user]);

    assert.equal((await shop.post(call)).status, 200);
    await shop.ended();
    const page = await shop.read();
    const [{ status, resolution }] = page.decided;
    assert.deepEqual(
      [page.waiting, status, resolution.type, resolution.by.id],
      [[], 'succeeded', 'approved', shop.dana],
    );
    assert.doesNotMatch(JSON.stringify(page), /Card 4242/);
  });

  it('says why an approved call failed', async () => {
    const shop = open({ tool: { handler: () => Promise.reject(new ToolError('The card has expired.')) } });
    await shop.ask();
    await shop.post((await shop.read()).waiting[0]);
    await shop.ended();
    assert.match((await shop.read()).decided[0].text, /The card has expired/);
  });

  it('pages oldest first through what `canApprove` allows, and gives no sign of the rest', async () => {
    const shop = open({ canApprove: (_, { user }) => user === 'ours' });
    const add = (index, user) =>
      stored(ledger, awaitingCall([shop.role], 1e12 + index, { user, args: { index }, proposed: { index } }));
    const pages = async () => {
      const found = [await shop.read()];
      while (found.at(-1).next) found.push(await shop.read(`approvals?cursor=${found.at(-1).next}`));
      return found;
    };
    const ours = Array.from({ length: 40 }, (_, index) => index * 3);
    for (const index of ours) await add(index, 'ours');
    const alone = await pages();
    assert.deepEqual(
      alone.map(({ waiting }) => waiting.map(({ call }) => call.config.index)),
      [ours.slice(0, 20), ours.slice(20)],
    );

    for (const index of ours) await add(index + 1, 'theirs');
    await add(-1, shop.dana);
    await moved(ledger, await add(500, 'theirs'), 'declined');
    assert.deepEqual(await pages(), alone);
  });

  it('shows a stranger and the person who asked nothing, and refuses a bad cursor', async () => {
    const shop = open();
    await shop.ask();
    const asker = `${shop.role}-ann`;
    await stored(ledger, awaitingCall([shop.role], Date.now(), { user: asker }));
    const { waiting, decided, next } = await shop.read('approvals', 'clerk');
    assert.deepEqual([waiting, decided, next], [[], [], undefined]);
    assert.deepEqual(
      (await shop.read('approvals', asker)).waiting.map(({ askedBy }) => askedBy.id),
      [shop.user],
    );
    assert.deepEqual(await refusalOf(shop.get('approvals', '')), [401, 'serverNoUser']);
    assert.deepEqual(await refusalOf(shop.get('approvals?cursor=1%27')), [400, 'fieldInvalid']);
  });

  it('lists an overdue call as expired', async () => {
    const shop = open();
    await stored(ledger, awaitingCall([shop.role], Date.now(), { deadline: Date.now() - 1 }));
    const { waiting, decided } = await shop.read();
    assert.deepEqual([waiting, decided.map(({ resolution }) => resolution.type)], [[], ['expired']]);
  });

  it('keeps long numbers, ends a page that grows large, and lets a call that is too large only be declined', async () => {
    const shop = open();
    const all = [{ n: 9007199254740993n }, ...[6e5, 6e5, 2e6].map((length) => ({ note: 'x'.repeat(length) }))];
    for (const [index, args] of all.entries())
      await stored(ledger, awaitingCall([shop.role], 1e12 + index, { args, proposed: args }));
    const first = await shop.read();
    assert.deepEqual([first.waiting.length, first.waiting[0].call.config.n], [2, 9007199254740993n]);
    const [, huge] = (await shop.read(`approvals?cursor=${first.next}`)).waiting;
    assert.deepEqual([huge.tooLarge, huge.call], [true, { name: 'pay' }]);
    assert.equal((await shop.post(huge)).status, 412);
  });
});

describe('POST approval', () => {
  it('answers a stranger, the person who asked and another tenant as it does for a call that never was', async () => {
    const shop = open({ canApprove: ({ id }) => !id.endsWith('elsewhere') });
    await shop.ask();
    const [call] = (await shop.read()).waiting;
    const probe = async (id, user) => [
      await everything(shop.post({ ...call, id }, {}, user)),
      await everything(shop.get(`approval?id=${encodeURIComponent(id)}`, user)),
    ];
    const never = await probe('a/b/c', shop.dana);
    assert.deepEqual([never[0][0], never[1][0]], [404, 404]);
    for (const id of ['', '%', 'a/b/%00', 'a/b/c/d']) assert.deepEqual(await probe(id, shop.dana), never);
    const outsiders = ['clerk', shop.user, `${shop.role}-elsewhere`];
    for (const user of outsiders) assert.deepEqual(await probe(call.id, user), never);
    assert.deepEqual([(await shop.record()).status, shop.paid], ['awaiting', []]);

    await shop.post(call, { approved: false });
    for (const user of outsiders) assert.deepEqual(await probe(call.id, user), never);
  });

  it("refuses another approver's request, and one that was made for another call's arguments", async () => {
    const shop = open();
    await shop.ask(pay(600));
    await shop.ask(pay(9000));
    const [small, large] = (await shop.read()).waiting;
    const mismatch = [412, 'serverApprovalMismatch'];
    assert.deepEqual(await refusalOf(shop.post(small, {}, `${shop.role}-eli`)), mismatch);
    assert.deepEqual(await refusalOf(shop.post({ id: large.id, digest: small.digest })), mismatch);
    assert.equal((await shop.read()).waiting.length, 2);
  });

  it('says what became of a call whose wait has ended, and runs nothing', async () => {
    const shop = open();
    await shop.ask();
    const [call] = (await shop.read()).waiting;
    await shop.withdraw();
    const { status, resolution } = await (await shop.post(call)).json();
    assert.deepEqual([status, resolution.type, shop.paid], ['declined', 'withdrawn', []]);
  });

  it('takes only true or false as a decision, and a reason of a stated length', async () => {
    const shop = open();
    await shop.ask();
    const [call] = (await shop.read()).waiting;
    for (const more of [{ approved: 'false' }, { approved: null }, { approved: false, reason: 'x'.repeat(2001) }])
      assert.equal((await shop.post(call, more)).status, 400);
    const { resolution } = await (await shop.post(call, { approved: false, reason: ' No\u0000 receipt ' })).json();
    assert.deepEqual([resolution.type, resolution.reason], ['declined', 'No\u0000 receipt']);
  });
});

it('reads about as many blocks of the database for a first page among 10,000 calls as among 100', async () => {
  const add = (first, last) =>
    db.query(`WITH added AS (
        INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, record)
        SELECT 'crowd', 'crowded', n, 1, 'pay', 'awaiting', '{}' FROM generate_series(${first}, ${last}) AS n
        RETURNING position
      ) INSERT INTO tool_confirmation_inbox SELECT position, 'crowded', true, position, 0 FROM added`);
  async function blocks() {
    const sql = `EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${INBOX_PAGE}`;
    const { Plan } = (await db.query(sql, [['crowded'], true, 0, 0, 21])).rows[0]['QUERY PLAN'][0];
    assert.equal(Plan['Actual Rows'], 21);
    return Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks'];
  }
  await add(1, 100);
  const few = await blocks();
  await add(101, 10_000);
  const many = await blocks();
  assert.ok(many < 2 * few, `It read ${few} blocks, and then ${many}.`);
});
