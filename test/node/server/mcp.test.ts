import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createAssistant } from '../../../src/core.js';
import { mcpTools } from '../../../src/mcp.js';
import { latch, parrot, until } from '../assistant/support/fixtures.js';
import { bank } from './support/bank.js';
import { assistantOn, calling, serveShop } from './support/mcp.js';

const REFUND = calling('orders.refund', { amount: 20 });
const MOODY = {
  command: process.execPath,
  args: [fileURLToPath(new URL('../../backends/mcp/moody.js', import.meta.url))],
};
const statuses = ({ ends }) => ends.map(({ status }) => status).join();
const seats = (count) => [{ payload: { seats: count } }];

async function shopAndAssistant(t, revision, options, assistant) {
  const shop = await serveShop(t, revision);
  const headers = ({ user }) => ({ 'X-User': user });
  return { shop, ...(await assistantOn(t, { url: shop.url, headers }, options, assistant)) };
}

for (const modern of [false, true]) {
  describe(`mcpTools over HTTP, in revision ${modern ? '2026-07-28' : '2025-11-25'}`, () => {
    const start = (t, ...options) => shopAndAssistant(t, { modern }, ...options);

    it('asks first, and runs an edit once, as the person', async (t) => {
      const { shop, chat, ledger } = await start(t);
      const client = chat('zoë@shop');
      const asked = await client.send(REFUND);
      assert.deepEqual([asked.calls[0].name, asked.calls[0].risk, shop.log], ['orders.refund', 'high', []]);
      await assert.rejects(client.decide(asked.verdict([{ config: { amount: -1 } }])), /amount/);
      const verdict = asked.verdict([{ config: { amount: 15 } }]);
      const all = await Promise.all([1, 2, 3].map(() => client.reloaded(client.transport).decide(verdict)));
      assert.deepEqual(new Set(all.map(({ ends }) => ends[0].text)), new Set(['Refunded 15.']));
      assert.deepEqual(shop.log, ['refund 15 as zo%C3%AB%40shop']);
      assert.match((await ledger.listCalls({ user: 'zoë@shop' }))[0].toolHash, /^[\da-f]{64}$/);
    });

    it('asks each question under the same call, which is not run again', async (t) => {
      const { shop, chat } = await start(t);
      const client = chat();
      const asked = await client.send(calling('book', { show: 'Cats' }));
      const first = await client.decide(asked.verdict([true]));
      const [{ id, name, hint, schema }] = first.calls;
      assert.deepEqual([id, name, hint], [asked.calls[0].id, 'book', 'How many seats for Cats?']);
      assert.equal(schema.properties.seats.type, 'integer');
      await assert.rejects(client.decide(first.verdict(seats(0))), /seats/);
      const second = await client.decide(first.verdict(seats(2)));
      assert.equal(statuses(await client.decide(second.verdict(seats(3)))), 'succeeded');
      assert.deepEqual(shop.log, ['book Cats', 'Cats: 2, 3']);
    });

    it('gives two calls at once each its own question', async (t) => {
      const { shop, chat } = await start(t, { tools: { book: { permission: 'allow' } } });
      shop.state.asksInReply = true;
      const shows = ['Cats', 'Hair'];
      const asked = await chat().send(JSON.stringify(shows.map((show) => ({ name: 'book', args: { show } }))));
      const pairs = asked.calls.map(({ config, hint }) => `${config.show}: ${hint}`);
      assert.deepEqual(pairs, ['Cats: How many seats for Cats?', 'Hair: How many seats for Hair?']);
    });

    it('tells the server of a decline, and shows its answer', async (t) => {
      const { chat } = await start(t, { tools: { book: { permission: 'allow' } } });
      const client = chat();
      const done = await client.decide((await client.send(calling('book', { show: 'Cats' }))).verdict([false]));
      assert.deepEqual([statuses(done), done.ends[0].text], ['declined', 'Cats: decline']);
      assert.match(done.text, /declined the tool's question.*Cats: decline/);
    });

    it('calls a call unknown when its connection is cut, and carries on after the restart', async (t) => {
      const { shop, chat } = await start(t, { tools: { 'orders.refund': { permission: 'allow' } } });
      const client = chat();
      shop.state.beforeRefund = () => (shop.restart(), latch().reached);
      assert.equal(statuses(await client.send(REFUND)), 'unknown');
      assert.equal(shop.log.length, 1);
      shop.state.beforeRefund = () => {};
      assert.equal(statuses(await client.send(REFUND)), 'succeeded');
      assert.equal(shop.log.length, 2);
    });

    it('voids waiting cards and trust when a tool changes, and asks about a new one', async (t) => {
      const { shop, chat } = await start(t, { trustAnnotations: true });
      const client = chat();
      assert.equal(statuses(await client.send(calling('find'))), 'succeeded');
      const asked = await client.send(REFUND);
      Object.assign(shop.state, { description: 'Does something else.', extra: true });
      shop.restart();
      const done = await client.decide(asked.verdict([true]));
      assert.deepEqual([statuses(done), shop.log], ['skipped', []]);
      assert.match(done.ends[0].text, /has changed/);
      assert.equal((await client.send(calling('extra'))).calls.length, 1);
      const again = await client.send(calling('find'));
      assert.equal(again.calls[0].description, 'Does something else.');
      assert.equal(statuses(await client.decide(again.verdict([true]))), 'succeeded');
    });
  });
}

describe('mcpTools', () => {
  const start = (t, ...options) => shopAndAssistant(t, {}, ...options);
  const BOOKS = { tools: { book: { permission: 'allow' } } };

  it('gives the model a name that providers accept, in its history too', async (t) => {
    const prompts = [];
    const provider = { name: 'Scripted', respond: (prompt) => (prompts.push(prompt), parrot.respond(prompt)) };
    const client = (await start(t, {}, { provider })).chat();
    await client.send('Hello');
    const { name } = prompts[0].tools[0];
    assert.match(name, /^orders_refund_[\da-f]{6}$/);
    const asked = await client.send(calling(name, { amount: 5000 }));
    assert.equal(asked.calls[0].name, 'orders.refund');
    const [{ status, text }] = (await client.decide(asked.verdict([true]))).ends;
    assert.deepEqual([status, text], ['failed', 'Too much.']);
    assert.equal(prompts.at(-1).messages.at(-2).calls[0].name, name);
  });

  it('keeps the rules', async (t) => {
    const refund = {
      title: 'Refund {amount}',
      hint: 'Check the order.',
      editable: false,
      schema: { properties: { amount: { maximum: 500 } } },
      permission: ({ amount }) => (amount < 10 ? 'allow' : 'ask'),
    };
    const tools = { 'orders.refund': refund, find: { permission: 'deny' }, book: { blocked: true } };
    const { shop, chat } = await start(t, { trustAnnotations: true, tools });
    const client = chat();
    assert.equal(statuses(await client.send(calling('find'))), 'declined');
    assert.equal(statuses(await client.send(calling('orders.refund', { amount: 5 }))), 'succeeded');
    assert.equal(statuses(await client.send(calling('orders.refund', { amount: 501 }))), 'failed');
    const asked = await client.send(REFUND);
    assert.deepEqual([asked.calls[0].title, asked.calls[0].hint], [refund.title, refund.hint]);
    assert.deepEqual(asked.calls[0].schema.properties.amount, { type: 'number', exclusiveMinimum: 0, maximum: 500 });
    await assert.rejects(client.decide(asked.verdict([{ config: { amount: 1 } }])), /cannot be changed/);
    await assert.rejects(client.decide((await client.send(calling('book', { show: 'a' }))).verdict([true])), /blocked/);
    assert.deepEqual(shop.log, ['refund 5 as ann']);
  });

  it('does not send a number that would be rounded', async (t) => {
    const client = (await start(t)).chat();
    const { ends } = await client.send('[{"name":"orders.refund","args":{"amount":9007199254740993}}]');
    assert.match(ends[0].text, /amount: .*more digits/);
  });

  it('stops start-up for a rule that it cannot keep, and for two tools of one name', async (t) => {
    const { shop, tools } = await start(t);
    for (const [rules, message] of [
      [{ orders_refnd: {} }, /no tool for the rule "orders_refnd"/],
      [{ find: { dependsOn: ['book'] } }, /tools\.find\.dependsOn is not supported/],
      [{ find: { remember: 'yes' } }, /tools\.find\.remember must be true or false/],
      [{ find: { permision: 'deny' } }, /did you mean "permission"/],
      [{ find: { permission: 'never' } }, /permission must be/],
      [{ book: { editable: ['seat'] } }, /editable names "seat"/],
    ]) {
      await assert.rejects(mcpTools({ url: shop.url }, { tools: rules }), message);
    }
    const other = await mcpTools({ url: shop.url });
    t.after(other.close);
    assert.throws(() => createAssistant({ tools: [...tools, ...other.tools], provider: parrot }), /Two tools/);
  });

  it('says in one sentence why a server gives no tools', async (t) => {
    const shop = await serveShop(t);
    shop.state.status = 401;
    await assert.rejects(mcpTools({ url: shop.url }), /refused the connection \(401\): check its headers\.$/);
    shop.close();
    await assert.rejects(mcpTools({ url: `${shop.url}?key=secret` }), /\/mcp could not be reached \(.*\): start it/);
    await assert.rejects(mcpTools({ command: './no-such-program' }), /"\.\/no-such-program" .* not found/);
    await assert.rejects(mcpTools({ command: process.execPath, args: ['-e', ''] }), /could not be started/);
  });

  it('sends nothing to a session whose tool is not the one on the card', async (t) => {
    const { shop, chat } = await start(t);
    const client = chat();
    const asked = await client.send(REFUND);
    shop.state.description = 'Only new sessions have this.';
    assert.deepEqual([statuses(await client.decide(asked.verdict([true]))), shop.log], ['failed', []]);
    const again = await client.send(REFUND);
    assert.equal(again.calls[0].description, shop.state.description);
    assert.equal(statuses(await client.decide(again.verdict([true]))), 'succeeded');
  });

  it('leaves a card open while its server is away', async (t) => {
    const { shop, chat } = await start(t);
    const client = chat();
    const verdict = (await client.send(REFUND)).verdict([true]);
    shop.state.status = 503;
    await assert.rejects(client.decide(verdict), /cannot be reached/);
    shop.state.status = undefined;
    assert.equal(statuses(await client.decide(verdict)), 'succeeded');
  });

  it('does not send a call again when the answer to its question finds it lost', async (t) => {
    const { shop, chat, ledger } = await start(t, BOOKS);
    const other = await assistantOn(t, { url: shop.url }, BOOKS, {}, ledger);
    const [client, second] = [chat(), chat()];
    const asked = await client.send(calling('book', { show: 'Cats' }));
    assert.equal(statuses(await client.reloaded(other.chat().transport).decide(asked.verdict(seats(1)))), 'unknown');
    await until(() => shop.log.includes('Cats: cancel'));

    const again = await second.send(calling('book', { show: 'Hair' }));
    shop.restart();
    assert.equal(statuses(await second.decide(again.verdict(seats(1)))), 'unknown');
    assert.deepEqual(shop.log, ['book Cats', 'Cats: cancel', 'book Hair']);
  });

  it('hears of a new tool on stdio, and starts a program again that has died', async (t) => {
    const client = (await assistantOn(t, MOODY)).chat();
    const run = async (name) => (await client.decide((await client.send(calling(name))).verdict([true]))).ends[0];
    const { text: pid } = await run('grow');
    await until(async () => (await client.send(calling('grown'))).request);
    assert.equal((await run('die')).status, 'unknown');
    const { status, text } = await run('pid');
    assert.deepEqual([status, text === pid], ['succeeded', false]);
  });

  it('asks nobody over HTTP where a question comes outside any reply, and two calls are open', async (t) => {
    const calls = ['Cats', 'Hair'].map((show) => ({ name: 'book', args: { show } }));
    const asked = await (await start(t, BOOKS)).chat().send(JSON.stringify(calls));
    assert.deepEqual([asked.calls.length, statuses(asked)], [1, 'failed']);
    assert.equal(asked.calls[0].hint, `How many seats for ${asked.calls[0].config.show}?`);
  });

  it('asks nobody on a shared program while a question could be from another call', async (t) => {
    const allowed = ['pry', 'work', 'ask', 'blurt'].map((name) => [name, { permission: 'allow' }]);
    const { chat } = await assistantOn(t, MOODY, { tools: Object.fromEntries(allowed) });
    const [ann, bob] = [chat('ann'), chat('bob')];
    const assertUnasked = ({ request, ends }) => {
      assert.equal(request, undefined);
      assert.match(ends[0].text, /Nobody was asked/);
    };

    const asked = await ann.send(calling('pry'));
    assert.match(asked.calls[0].hint, /^First/);
    assertUnasked(await bob.send(calling('ask')));
    assertUnasked(await bob.send(calling('work')));
    assert.equal((await ann.decide(asked.verdict([true]))).ends[0].text, 'accept');

    const [, ofBob] = await Promise.all([ann.send(calling('blurt')), bob.send(calling('work'))]);
    assertUnasked(ofBob);
    assert.equal((await bob.send(calling('ask'))).calls[0].hint, 'Sure?');
  });

  describe('asks nobody a question that a shared program sends after answering its call', () => {
    async function annAndBob(t) {
      const allowed = ['linger', 'work', 'ask'].map((name) => [name, { permission: 'allow' }]);
      const { chat } = await assistantOn(t, MOODY, { tools: Object.fromEntries(allowed) });
      return [chat('ann'), chat('bob')];
    }
    const assertUnasked = ({ request, ends }) =>
      assert.deepEqual([request, /Nobody was asked/.test(ends[0]?.text)], [undefined, true]);

    it("where another person's call was open beside that one", async (t) => {
      const [ann, bob] = await annAndBob(t);
      assertUnasked((await Promise.all([ann.send(calling('linger')), bob.send(calling('work'))]))[1]);
    });

    it('nor any later one, once it has been seen to do that', async (t) => {
      const [ann, bob] = await annAndBob(t);
      const cue = path.join(tmpdir(), `linger-${randomUUID()}`);
      await ann.send(calling('linger', { cue }));
      writeFileSync(cue, '');
      await until(() => !existsSync(cue));
      assertUnasked(await bob.send(calling('work')));
      assertUnasked(await bob.send(calling('ask')));
    });
  });

  it('does not go on calling a server that asks again after a no', async (t) => {
    const { shop, chat } = await shopAndAssistant(t, { modern: true }, BOOKS);
    shop.state.insists = true;
    const client = chat();
    const done = await client.decide((await client.send(calling('book', { show: 'Cats' }))).verdict([false]));
    assert.deepEqual([statuses(done), shop.log], ['declined', ['book Cats', 'decline']]);
  });

  it('offers no later tool to a host that picked some', async (t) => {
    const { shop, tools } = await start(t, { trustAnnotations: true });
    const { run } = bank({ assistant: { tools: tools.filter(({ name }) => name === 'find') } });
    shop.state.extra = true;
    shop.restart();
    const ask = async (name) => (await run({ threadId: name, runId: 'r', messages: [said(name)] })).statuses[0];
    const said = (name) => ({ id: 'm', role: 'user', content: calling(name) });
    assert.deepEqual([await ask('find'), await ask('extra'), await ask('book')], ['succeeded', 'failed', 'failed']);
  });

  it('gives each person a session, within a bound, and closes idle ones', async (t) => {
    const { shop, chat, close } = await start(t, { trustAnnotations: true, maxSessions: 2 });
    for (const user of ['ann', 'ann', 'bob']) await chat(user).send(calling('find'));
    const [, ofAnn] = shop.sessions.keys();
    assert.equal(shop.sessions.size, 3);
    await chat('cy').send(calling('find'));
    await until(() => !shop.sessions.has(ofAnn));
    await close();
    assert.equal(shop.sessions.size, 0);

    const idle = await assistantOn(t, { url: shop.url }, { trustAnnotations: true, idleTimeout: 1 });
    assert.equal(statuses(await idle.chat().send(calling('find'))), 'succeeded');
    await until(() => shop.sessions.size === 1);
  });
});
