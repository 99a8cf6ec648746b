import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { riskOf } from '../../../src/assistant/tools/mcp/definition.js';
import { agUiTransport, createAssistant } from '../../../src/core.js';
import { createHandler, remoteAssistant, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { bank, refusalOf } from './support/bank.js';
import { assistantOn, calling, serveShop } from './support/mcp.js';
import { serve } from './support/serve.js';

const REMEMBER = { remember: true };

const db = new PGlite();
const shared = await sqlLedger(db);
after(() => db.close());

/** A bank whose tool offers "Don't ask again", and a conversation with it. */
async function start(t, tool = {}, options = {}) {
  const made = bank({ tool: { remember: true, ...tool }, ledger: shared, ...options });
  const { url, close } = await serve(toNodeHandler(made.handler));
  t.after(close);
  const chat = (user = 'ann') => new Client(agUiTransport({ endpoint: url, headers: { 'x-user': user } }));
  const client = chat();
  const threadId = client.conversationId;
  const grants = async (asked = {}) =>
    (await (await made.send({ threadId, grants: asked })).json()).grants.map(({ name }) => name);
  const answer = async (message, reply = REMEMBER) => client.decide((await client.send(message)).verdict([reply]));
  return { ...made, chat, client, threadId, grants, answer };
}

const isAsked = async (client, message = pay(300)) => !!(await client.send(message)).request;

describe('a grant', () => {
  it('lets later calls run without a card, says so, and holds until it is revoked', async (t) => {
    const { client, grants, ledger, paid, callsOf, threadId } = await start(t);
    const asked = await client.send(pay(200));
    assert.deepEqual([asked.calls[0].remember, asked.events.at(-1).capabilities.remember], [true, true]);
    assert.equal((await client.decide(asked.verdict([REMEMBER]))).ends[0].granted, undefined);
    assert.deepEqual(await grants(), ['pay']);

    const { request, outcomes, ends } = await client.send(pay(300));
    assert.deepEqual([request, outcomes.map(({ granted }) => granted), paid.length], [undefined, [true, true], 2]);
    assert.equal((await callsOf({ threadId, statusOf: [ends[0].callId] }))[0].granted, true);
    assert.equal((await client.send(pay(5))).ends[0].granted, undefined, 'It would not have asked anyway');
    const records = await ledger.listCalls({ user: 'ann', conversationId: threadId });
    assert.deepEqual(
      records.map(({ grantedBy }) => grantedBy),
      [undefined, asked.calls[0].id, undefined],
    );

    assert.deepEqual([await grants({ revoke: 'pay' }), await grants({ revoke: 'pay' })], [[], []]);
    assert.equal(await isAsked(client), true);
  });

  it('is not brought back by a decision that comes again', async (t) => {
    const { client, grants } = await start(t);
    const verdict = (await client.send(pay(200))).verdict([REMEMBER]);
    const copy = client.reloaded(client.transport);
    await client.decide(verdict);
    await grants({ revoke: 'pay' });
    assert.equal((await copy.decide(verdict)).ends[0].status, 'succeeded');
    assert.deepEqual(await grants(), []);
  });

  it('is for one person, conversation and tool', async (t) => {
    const tools = ['pay', 'tip'].map((name) => payTool({ name, remember: true, suggestConfirmation: true }).tool);
    const { chat, client, answer, send, threadId, grants } = await start(t, {}, { assistant: { tools } });
    await answer(pay(200));
    assert.equal(await isAsked(chat()), true);
    assert.equal(await isAsked(client, calling('tip', { amount: 1, to: 'Bob' })), true);
    const ofBob = send({ threadId, grants: { revoke: 'pay' } }, 'bob');
    assert.deepEqual(await refusalOf(ofBob), [403, 'serverOtherUser']);
    const message = { id: 'm', role: 'user', content: pay(300) };
    assert.match(await (await send({ threadId, runId: 'r', messages: [message] }, 'bob')).text(), /"interrupts"/);
    assert.deepEqual(await grants(), ['pay']);
  });

  it('yields to permission, blocking and approval, on the arguments of each call', async (t) => {
    const { client, answer, paid } = await start(t, {
      permission: ({ amount }) => (amount === 666 ? 'deny' : 'ask'),
      suggestConfirmationUI: ({ amount }) => ({ success: amount !== 444 }),
      approval: ({ amount }) => amount > 800 && { by: 'manager' },
    });
    await answer(pay(200));
    assert.equal((await client.send(pay(666))).ends[0].status, 'declined');
    const { calls } = await client.send(pay(444, 900, 300));
    assert.deepEqual(
      calls.map(({ config, blocked, remember }) => [config.amount, blocked, remember]),
      [
        [444, true, undefined],
        [900, undefined, undefined],
      ],
    );
    assert.equal(paid.length, 2);
  });

  it('does not answer a handler’s question, nor run a call before one that it needs', async (t) => {
    const handler = ({ amount }, call) => (amount === 300 && call.ask({ hint: 'Sure?' }), 'Paid.');
    const { client, answer } = await start(t, { handler, approval: ({ amount }) => amount > 800 && { by: 'manager' } });
    await answer(pay(200));
    const [{ hint, remember }] = (await client.send(pay(300))).calls;
    assert.deepEqual([hint, remember], ['Sure?', undefined]);
    const chain = [
      { id: 'a', name: 'pay', args: { amount: 900, to: 'Bob' } },
      { id: 'b', name: 'pay', args: { amount: 200, to: 'Bob' }, dependsOn: ['a'] },
    ];
    assert.equal((await client.send(JSON.stringify(chain))).calls.length, 2);
  });

  it('neither covers a plan’s step nor comes from one', async () => {
    const { tool, paid } = payTool({ remember: true, suggestConfirmation: true });
    const assistant = createAssistant({ tools: [tool], provider: parrot });
    const session = { user: 'ann', conversationId: 'c', ledger: new MemoryLedger() };
    const plan = { id: 'p', title: 'Pay', steps: [{ id: 's', name: 'pay', args: { amount: 200, to: 'Bob' } }] };
    const { request } = await assistant.proposePlan(plan, session);
    const [{ id, remember }] = request.tools;
    await assistant.executePlan({ requestId: request.id, decisions: [{ id, approved: true, ...REMEMBER }] }, session);
    assert.deepEqual(
      [remember, paid.length, await session.ledger.findState(session, 'grants')],
      [undefined, 1, undefined],
    );

    await session.ledger.saveState(session, 'grants', { version: 1, value: [{ tool: 'pay', callId: id }] });
    const { steps } = await assistant.proposePlan({ ...plan, id: 'other' }, session);
    assert.deepEqual([steps[0].status, paid.length], ['pending', 1]);
  });

  it('answers the pauses of someone else’s agent, which is not told of it', async (t) => {
    const agent = await start(t);
    const assistant = remoteAssistant({ transport: agent.client.transport, tools: { pay: REMEMBER } });
    const { url, close } = await serve(
      toNodeHandler(createHandler({ assistant, ledger: shared, identify: () => 'ann' })),
    );
    t.after(close);
    const client = new Client(agUiTransport({ endpoint: url }));
    await client.decide((await client.send(pay(200))).verdict([REMEMBER]));
    const { request, ends } = await client.send(pay(300));
    assert.deepEqual([request, ends[0].status, ends[0].granted, agent.paid.length], [undefined, 'succeeded', true, 2]);

    const turn = { conversationId: client.conversationId, signal: AbortSignal.timeout(10_000), keepAlive() {} };
    assert.deepEqual(
      (await client.transport.grants(turn)).map(({ name }) => name),
      ['pay'],
    );
    assert.deepEqual(await client.transport.revoke('pay', turn), []);
    assert.deepEqual([await isAsked(client), agent.paid.length], [true, 2]);
  });

  it('is void once an MCP tool’s definition has changed, even if it changes back', async (t) => {
    const shop = await serveShop(t);
    const tools = { 'orders.refund': REMEMBER, book: { remember: true, risk: 'high' } };
    const client = (await assistantOn(t, { url: shop.url }, { tools })).chat();
    const refund = calling('orders.refund', { amount: 20 });
    assert.equal((await client.send(calling('book', { show: 'Cats' }))).calls[0].remember, undefined, 'High risk');
    await client.decide((await client.send(refund)).verdict([REMEMBER]));
    assert.equal(await isAsked(client, refund), false);
    for (const description of ['Does something else.', shop.state.description]) {
      shop.state.description = description;
      shop.restart();
      assert.equal(await isAsked(client, refund), true);
    }
    assert.equal(shop.log.length, 2);
  });
});

describe('nothing is granted, whatever a client asks,', () => {
  const asking = { suggestConfirmation: false, handler: (_, call) => call.ask({ hint: 'Sure?' }) };
  for (const [name, tool] of Object.entries({
    'for a tool without remember': { remember: false },
    'for high risk': { risk: 'high' },
    'for a call that needs approval': { approval: { by: 'manager' } },
    'for a pause that names no tool': { name: 'action' },
    'for a handler’s question': asking,
  })) {
    it(name, async (t) => {
      const { client, ledger, threadId } = await start(t, tool);
      const message = calling(tool.name ?? 'pay', { amount: 200, to: 'Bob' });
      const asked = await client.send(message);
      assert.equal(asked.calls[0].remember, undefined);
      await client.decide(asked.verdict([REMEMBER]));
      assert.equal(await ledger.findState({ user: 'ann', conversationId: threadId }, 'grants'), undefined);
      assert.equal(await isAsked(client, message), true);
    });
  }

  it('by an edit that needs approval', async (t) => {
    const { answer, grants } = await start(t, { approval: ({ amount }) => amount > 800 && { by: 'manager' } });
    await answer(pay(200), { ...REMEMBER, config: { amount: 900, to: 'Bob' } });
    assert.deepEqual(await grants(), []);
  });

  it('by a decline', async (t) => {
    const { run, grants, threadId } = await start(t);
    const { events } = await run({ threadId, runId: 'a', messages: [{ id: 'm', role: 'user', content: pay(200) }] });
    const [{ id: interruptId }] = events.at(-1).outcome.interrupts;
    const resume = [{ interruptId, status: 'resolved', payload: { approved: false, ...REMEMBER } }];
    assert.deepEqual((await run({ threadId, runId: 'b', resume })).statuses, ['declined']);
    assert.deepEqual(await grants(), []);
  });

  it('by an assistant in the page', async () => {
    const { tool } = payTool({ remember: true, suggestConfirmation: true });
    const client = new Client(createAssistant({ tools: [tool], provider: parrot }));
    const asked = await client.send(pay(200));
    await client.decide(asked.verdict([REMEMBER]));
    assert.deepEqual([asked.calls[0].remember, await isAsked(client)], [undefined, true]);
  });
});

describe('the ledger of grants', () => {
  it('is named at start-up if it cannot keep one', () => {
    const ledger = Object.assign(new MemoryLedger(), { saveState: undefined });
    assert.throws(() => bank({ ledger, tool: REMEMBER }), /"pay" has remember, .* saveState\(\)/);
    assert.doesNotThrow(() => bank({ ledger }));
    assert.throws(() => payTool({ remember: 'yes' }), /remember must be true or false/);
  });

  it('has the person asked while it cannot be read, and a confirmed call run while it cannot be written', async (t) => {
    const { client, answer, ledger, faults, grants } = await start(t);
    const away = () => Promise.reject(new Error('Away'));
    const writing = t.mock.method(ledger, 'saveState', away);
    assert.equal((await answer(pay(200))).ends[0].status, 'succeeded');
    assert.deepEqual(await grants(), []);
    writing.mock.restore();
    await answer(pay(200));
    t.mock.method(ledger, 'findState', away);
    assert.deepEqual([await isAsked(client), faults.length], [true, 2]);
  });

  it('takes no misspelt revocation', async (t) => {
    const { send, threadId } = await start(t);
    assert.equal((await send({ threadId, grants: { revok: 'pay' } })).status, 400);
  });
});

it('keeps a tool high risk that its MCP server calls destructive, though its rule would remember it', () => {
  const risks = [{ destructiveHint: true }, {}].map((annotations) => riskOf({ annotations } as never, false, true));
  assert.deepEqual(risks, ['high', 'medium']);
});
