// remoteAssistant in front of the stock AI SDK server, which runs every approval that it is sent. Its model is a script.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, beforeEach, describe, it } from 'node:test';
import { PGlite } from '@electric-sql/pglite';
import { agUiTransport, aiSdkTransport, type Transport } from '../../../src/core.js';
import * as server from '../../../src/server.js';
import { startBackend, type Backend } from '../../backends/start.js';
import { snippet } from '../../support/docs.js';
import { errorOf, frontOf, identify, textOf, visit } from './support/front.js';
import { serve } from './support/serve.js';
import { answer, post, readRun, say } from './support/wire.js';

const PAY = 'Transfer $200 to Bob';
const PAY_AND_CLOSE = 'Transfer $900 to Bob and close account ACC1';
const OVER_500 = { transfer_funds: { approval: ({ amount }) => (amount > 500 ? { by: 'manager' } : undefined) } };
const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64');

const database = new PGlite();
let ledger: server.Ledger;
let backend: Backend;
before(async () => ([ledger, backend] = await Promise.all([server.sqlLedger(database), startBackend('ai-sdk-7')])));
after(() => Promise.all([database.close(), backend.stop()]));
beforeEach(() => backend.takeLedger());

const runs = async () => (await backend.takeLedger()).map(({ args }) => args.amount ?? args.account_id).sort();
const direct = (options = {}) => aiSdkTransport({ endpoint: backend.endpoint, ...options });
const front = (options = {}) => frontOf(ledger, { transport: direct(), ...options });

/** A proxy to the agent that notes each request. `spoil` may answer one in the agent's place, or lose its answer. */
async function relay(t, spoil = (_body): number | 'lose' | void => {}) {
  const bodies = [];
  const { url, close } = await serve(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    bodies.push(body);
    const fault = spoil(body);
    if (typeof fault === 'number') return void response.writeHead(fault).end('{"error":"key sk-123 of db.internal"}');
    const text = await (await fetch(post(backend.endpoint, body))).text();
    if (fault === 'lose') response.destroy();
    else response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);
  });
  t.after(close);
  return { bodies, transport: aiSdkTransport({ endpoint: url }) };
}

/** An agent that pauses on this request, and notes its verdicts. It is for what no stock server here sends. */
function pausingOn(request, outcomes = []) {
  const verdicts = [];
  const transport: Transport = {
    capabilities: { edits: true },
    async *send() {
      yield { type: 'request', request: { id: 'pause', ...request } };
    },
    async *decide(verdict) {
      verdicts.push(verdict);
      yield* outcomes;
    },
  };
  return { verdicts, transport };
}

describe('running once', () => {
  it('runs an approval that comes five times at once a single time, which the agent alone does not', async (t) => {
    const { bodies, transport } = await relay(t);
    const ann = front({ transport });
    const card = await ann.say('Transfer $200 to Slowpoke');
    const copies = await Promise.all([1, 2, 3, 4, 5].map(() => ann.answer(card)));
    assert.deepEqual(
      copies.map(({ statuses }) => statuses),
      Array(5).fill(['succeeded']),
    );
    assert.deepEqual([await runs(), bodies.length], [[200], 2]);

    await (await fetch(post(backend.endpoint, bodies[1]))).text();
    assert.deepEqual(await runs(), [200]);
  });

  it('never sends a decision again whose answer was lost', async (t) => {
    const { transport } = await relay(t, (body) => (body.includes('approval-responded') ? 'lose' : undefined));
    const ann = front({ transport });
    const card = await ann.say(PAY);
    assert.deepEqual((await ann.answer(card)).statuses, ['unknown']);
    assert.deepEqual((await ann.answer(card)).statuses, ['unknown']);
    assert.match(textOf(await ann.say('Hello')), /Hello!/);
    assert.deepEqual(await runs(), [200]);
  });

  it('records a refused decision as not run, and keeps the cause from the person', async (t) => {
    const { transport } = await relay(t, (body) => (body.includes('"approved":true') ? 429 : undefined));
    const ann = front({ transport });
    const refused = await ann.answer(await ann.say(PAY));
    assert.deepEqual([refused.statuses, errorOf(refused)], [['skipped'], 'runAgentFailed']);
    assert.doesNotMatch(JSON.stringify([refused, await ann.history()]), /sk-123/);
    assert.match(ann.errors[0].error.message, /sk-123/);
    assert.match(textOf(await ann.say('Hello')), /Hello!/);
    assert.deepEqual(await runs(), []);
  });

  it('gives a repeated message its stored answer, and sends one again only if nothing came of it', async (t) => {
    let isDown = true;
    const { bodies, transport } = await relay(t, () => (isDown ? 503 : undefined));
    const ann = front({ transport });
    assert.equal(errorOf(await ann.say('Transfer $5 to Bob', 'm1')), 'runAgentFailed');
    isDown = false;
    const [first, second] = [await ann.say('Transfer $5 to Bob', 'm1'), await ann.say('Transfer $5 to Bob', 'm1')];
    assert.deepEqual([textOf(second), second.statuses], [textOf(first), ['succeeded']]);
    assert.deepEqual([await runs(), bodies.length], [[5], 2]);
  });

  it('does not send a message again whose answer was lost, since a tool may have run unasked', async (t) => {
    const ann = front({ transport: (await relay(t, () => 'lose')).transport });
    await ann.say('Transfer $5 to Bob', 'm1');
    assert.deepEqual([errorOf(await ann.say('Transfer $5 to Bob', 'm1')), await runs()], ['runAgentActed', [5]]);
  });

  it('knows that nothing ran while the agent was down', async () => {
    const { url, close } = await serve(() => {});
    close();
    let endpoint = url;
    const ann = front({ transport: () => direct({ endpoint }) });
    assert.equal(errorOf(await ann.say(PAY, 'm1')), 'runAgentFailed');
    endpoint = backend.endpoint;
    const card = await ann.say(PAY, 'm1');
    endpoint = url;
    assert.deepEqual((await ann.answer(card)).statuses, ['skipped']);
  });

  it('declines a card that a message leaves behind, and runs no approval of it afterwards', async () => {
    const ann = front();
    const old = await ann.say(PAY);
    const next = await ann.say('Transfer $300 to Eve');
    assert.deepEqual((await ann.answer(old)).statuses, ['declined']);
    assert.deepEqual(await runs(), []);
    await ann.answer(next);
    assert.deepEqual(await runs(), [300]);
  });

  it('keeps apart two calls with one id, though the first lies beyond the historyLimit', async () => {
    const tools = [{ id: 'call_0', name: 'pay' }];
    const { transport, verdicts } = pausingOn({ tools }, [{ type: 'outcome', callId: 'call_0', status: 'succeeded' }]);
    const ann = front({ transport, historyLimit: 1 });
    const first = await ann.say('Pay');
    await ann.answer(first);
    await ann.answer(await ann.say('Pay'));
    await ann.say('Pay');
    assert.deepEqual((await ann.answer(first)).statuses, ['succeeded']);
    assert.deepEqual([verdicts.length, await ann.statuses()], [2, ['pay pending', 'pay succeeded', 'pay succeeded']]);
  });

  it('gives a call up as unknown when the agent falls silent', async () => {
    const { transport } = pausingOn({ tools: ['pay'] });
    // eslint-disable-next-line require-yield
    transport.decide = async function* (_, { signal }) {
      await once(signal, 'abort');
    };
    const ann = front({ transport, timeout: 50 });
    assert.deepEqual((await ann.answer(await ann.say('Pay'))).statuses, ['unknown']);
  });
});

describe('what the agent gets', () => {
  it('has no id from the browser, and other ids for another user with the same ones', async (t) => {
    const { bodies, transport } = await relay(t);
    const { send } = front({ transport });
    for (const user of ['ann', 'bob']) await readRun(send(say('browser-thread', 'Hello', 'browser-message'), '', user));
    assert.doesNotMatch(bodies.join(), /browser-/);
    assert.notEqual(JSON.parse(bodies[0]).id, JSON.parse(bodies[1]).id);
  });

  it("finds the transport's state in the ledger before each request", async () => {
    const stored = [];
    const { transport } = pausingOn({ tools: ['pay'] });
    // eslint-disable-next-line require-yield
    transport.decide = async function* (_, turn) {
      turn.saveState('sending');
      await turn.beforeRequest();
      stored.push((await ledger.findState(ann.scope, 'remote')).value['transport'], await ann.statuses());
    };
    const ann = front({ transport });
    await ann.answer(await ann.say('Pay'));
    assert.deepEqual(stored, ['sending', ['pay running']]);
  });

  it('is only the latest messages with a historyLimit, each call with its result', async (t) => {
    const { bodies, transport } = await relay(t);
    const ann = front({ transport: { ...transport, id: 'under another name' }, historyLimit: 4 });
    for (let count = 0; count < 6; count++) await ann.answer(await ann.say(PAY));
    const counts = bodies.map((body) => JSON.parse(body).messages.length);
    assert.deepEqual([counts, (await runs()).length], [[1, 2, 3, 4, 5, 6, 5, 6, 5, 6, 5, 6], 6]);
  });

  it('is only the latest messages over AG-UI too', async (t) => {
    const sent = [];
    const { url, close } = await serve(async (request, response) => {
      const { threadId, runId, messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      sent.push(messages.map(({ content }) => content).join(' '));
      const events = [
        { type: 'RUN_STARTED', threadId, runId },
        { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: 'ok' },
        { type: 'RUN_FINISHED', threadId, runId },
      ];
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    });
    t.after(close);
    const ann = front({ transport: agUiTransport({ endpoint: url }), historyLimit: 3 });
    for (const text of 'abcd') await ann.say(text);
    assert.deepEqual(sent, ['a', 'a ok b', 'b ok c', 'c ok d']);
  });

  it('is an edit only where it is known to run edits', async () => {
    const edit = { approved: true, editedArgs: { amount: 150, recipient: 'Bob' } };
    const strict = front();
    const card = await strict.say(PAY);
    await assert.rejects(strict.answer(card, edit), /^Error: 422/);
    assert.deepEqual(await strict.statuses(), ['transfer_funds pending']);

    const ann = front({ transport: direct({ acceptsEdits: true }) });
    await ann.answer(await ann.say(PAY), edit);
    assert.deepEqual(await runs(), [150]);
  });

  it('is a file, unless its transport takes none', async (t) => {
    const { bodies, transport } = await relay(t);
    const content = [{ type: 'image', source: { type: 'data', value: PNG, mimeType: 'image/png' } }];
    const attach = (ann) => readRun(ann.send(say(ann.scope.conversationId, content as never)));
    assert.equal(errorOf(await attach(front({ transport: { ...transport, acceptsFiles: false } }))), 'fileNone');
    await attach(front({ transport }));
    assert.deepEqual(
      bodies.map((body) => body.includes(PNG)),
      [true],
    );
  });

  it("is a typed secret and a form's answer, of which the ledger has only masks", async () => {
    const schema = { type: 'object', properties: { pin: { type: 'string', writeOnly: true } } };
    const { verdicts, transport } = pausingOn({ tools: [{ name: 'pay', payload: { pin: '' }, schema }] });
    const ann = front({ transport });
    await ann.answer(await ann.say('Pay'), { approved: true, payload: { pin: 'hunter22' } });
    assert.deepEqual(verdicts[0].decisions[0].payload, { pin: 'hunter22' });
    assert.doesNotMatch(JSON.stringify(await ann.records()), /hunter22/);
  });

  it('is no approval of a call whose required sibling was declined', async () => {
    const { verdicts, transport } = pausingOn({ tools: [{ name: 'sign', required: true }, 'pay'] });
    const ann = front({ transport });
    const body = answer(ann.scope.conversationId, (await ann.say('Pay')).interrupts);
    body.resume[0].payload = { approved: false };
    await readRun(ann.send(body));
    assert.deepEqual([verdicts[0].cause, await ann.statuses()], ['declined', ['pay skipped', 'sign declined']]);
  });
});

describe('rules', () => {
  it('answer a pause with no card', async () => {
    const ann = front({ tools: { transfer_funds: { permission: 'allow' }, close_account: { permission: 'deny' } } });
    const run = await ann.say(PAY_AND_CLOSE);
    assert.deepEqual([run.interrupts, run.statuses.sort(), await runs()], [[], ['declined', 'succeeded'], [900]]);
    assert.deepEqual(ann.errors, []);
  });

  it('let a grant answer later pauses, until it is revoked', async () => {
    const ann = front({ tools: { transfer_funds: { remember: true } } });
    await ann.answer(await ann.say(PAY), { approved: true, remember: true });
    assert.deepEqual((await ann.say('Transfer $300 to Eve')).statuses, ['succeeded']);
    const mixed = await ann.say('Transfer $400 to Eve and close account ACC1');
    assert.deepEqual([mixed.interrupts.length, await runs()], [1, [200, 300]]);
    await ann.answer(mixed, { approved: false });
    assert.deepEqual(await runs(), [400]);

    await ann.send({ threadId: ann.scope.conversationId, grants: { revoke: 'transfer_funds' } });
    assert.deepEqual([(await ann.say(PAY)).interrupts.length, await runs()], [1, []]);
  });

  it('flag a ruled tool that ran unasked, and no other', async () => {
    for (const [rule, flag] of [[{ permission: 'ask' }, true], [{ title: 'Pay' }], [{ permission: () => 'allow' }]]) {
      const ann = front({ tools: { transfer_funds: rule } });
      await ann.say('Transfer $5 to Bob');
      const [{ id, status, ranUnasked }] = await ann.records();
      assert.deepEqual(
        [status, ranUnasked, ann.errors.map(({ callId }) => callId)],
        ['succeeded', flag, flag ? [id] : []],
      );
    }
  });

  it('deny a call that a misspelt approval rule would have missed, unless its tool has a rule too', async () => {
    const misspelt = { transferFund: { approval: { by: 'manager' } } };
    const ann = front({ tools: misspelt });
    assert.deepEqual([(await ann.say(PAY)).statuses, await runs()], [['declined'], []]);
    const [{ code, tool, rule }] = ann.errors.map(({ error }) => error);
    assert.deepEqual([code, tool, rule], ['ruleMisspelt', 'transfer_funds', 'transferFund']);
    assert.equal((await front({ tools: { ...misspelt, transfer_funds: {} } }).say(PAY)).interrupts.length, 1);
  });

  it('flag a call that ran after a no, and tell the person', async () => {
    const { transport } = pausingOn({ tools: ['pay'] }, [{ type: 'outcome', key: 'pay', status: 'succeeded' }]);
    const ann = front({ transport });
    assert.deepEqual((await ann.answer(await ann.say('Pay'), { approved: false })).statuses, ['succeeded']);
    assert.deepEqual([(await ann.records())[0].ranUnasked, ann.errors.length], [true, 1]);
  });

  it('and the transport and the ledger are checked at start-up', () => {
    assert.throws(() => front({ tools: { pay: { permision: 'ask' } } }), /did you mean "permission"/);
    assert.throws(() => front({ transport: backend.endpoint }), /transport must be/);
    assert.throws(() => frontOf({ saveCall() {} } as never, { transport: direct() }), /findState\(\)/);
  });
});

describe('a second approver', () => {
  it('holds the whole pause, refuses a message, and runs it once for two managers with no page open', async () => {
    const ann = front({ tools: OVER_500 });
    const card = await ann.say(PAY_AND_CLOSE);
    await Promise.all([ann.answer(card), ann.answer(card)]);
    assert.equal(errorOf(await ann.say('Hello')), 'runAgentHeld');
    assert.deepEqual([await ann.statuses(), await runs()], [['close_account queued', 'transfer_funds awaiting'], []]);

    const approvals = await Promise.all(['manager', 'manager2'].map((as) => ann.review(true, { as })));
    await Promise.all(approvals.map((approve) => approve()));
    await ann.handler.close();
    assert.deepEqual(await runs(), [900, 'ACC1']);
    assert.deepEqual(await ann.statuses(), ['close_account succeeded', 'transfer_funds succeeded']);
    assert.match(JSON.stringify(await ann.history()), /Tool results/);
  });

  it('lets a conversation with a held pause be deleted or erased, and then nothing of it runs', async () => {
    const [deleted, erased] = [front({ tools: OVER_500 }), front({ tools: OVER_500 })];
    for (const ann of [deleted, erased]) await ann.answer(await ann.say(PAY_AND_CLOSE));
    const approve = await deleted.review(true);
    assert.equal((await deleted.send({ threadId: deleted.scope.conversationId }, '/delete')).status, 204);
    await approve();
    await erased.handler.erase({ user: erased.scope.user });
    assert.deepEqual(await deleted.statuses(), ['close_account stopped', 'transfer_funds declined']);
    assert.deepEqual([await erased.statuses(), await runs()], [[], []]);
  });

  it('lets a held pause be erased by its age, and leaves a later one as it is', async () => {
    const [old, recent] = [front({ tools: OVER_500 }), front({ tools: OVER_500 })];
    for (const ann of [old, recent]) await ann.answer(await ann.say(PAY_AND_CLOSE));
    const times = { calls: 'updated_at', messages: 'created_at', states: 'updated_at' };
    for (const [table, time] of Object.entries(times)) {
      await database.query(`UPDATE tool_confirmation_${table} SET ${time} = '2001-01-01' WHERE user_id = $1`, [
        old.scope.user,
      ]);
    }
    await old.handler.erase({ before: '2002-01-01' });
    assert.deepEqual([await old.statuses(), await runs()], [[], []]);
    const overdue = await ledger.listOverdue(Date.now() + 4 * 86_400_000, 1000);
    assert.equal(overdue.filter(({ user }) => user === recent.scope.user).length, 2);
  });

  it('no longer says of a held call that it has not run, once a backup is restored', async () => {
    const ann = front({ tools: OVER_500 });
    await ann.answer(await ann.say(PAY_AND_CLOSE));
    assert.match(JSON.stringify(await ann.history()), /runHeldBack/);
    assert.ok(await (ledger as server.SqlLedger).markRestored());
    assert.deepEqual(await ann.statuses(), ['close_account unknown', 'transfer_funds unknown']);
    assert.doesNotMatch(JSON.stringify(await ann.history()), /runHeldBack/);
  });

  it('judges an edit, and tells the agent why it was declined', async () => {
    const ann = front({ transport: direct({ acceptsEdits: true }), tools: OVER_500 });
    await ann.answer(await ann.say(PAY), { approved: true, editedArgs: { amount: 900, recipient: 'Bob' } });
    await (
      await ann.review(false, { reason: 'Too much' })
    )();
    await ann.say('Hello');
    assert.deepEqual([await ann.statuses(), await runs()], [['transfer_funds declined'], []]);
    assert.ok((await ann.history()).some(({ delta = '' }) => /Tool results.*Too much/.test(delta)));
  });

  it('lets the conversation go on after a withdrawal, and runs no later approval', async () => {
    const ann = front({ tools: OVER_500 });
    await ann.answer(await ann.say('Transfer $900 to Bob'));
    const approve = await ann.review(true);
    await ann.send({ threadId: ann.scope.conversationId, withdraw: (await ann.records())[0].id });
    const next = await ann.say(PAY);
    await approve();
    assert.deepEqual([next.interrupts.length, await runs()], [1, []]);
    assert.deepEqual(await ann.statuses(), ['transfer_funds declined', 'transfer_funds pending']);
  });

  it("waits no longer than the agent's own deadline, and then nothing of the pause runs", async (t) => {
    const expiresAt = Date.now() + 60_000;
    const { verdicts, transport } = pausingOn({ expiresAt: new Date(expiresAt).toISOString(), tools: ['pay', 'note'] });
    const ann = front({ transport, tools: { pay: { approval: { by: 'manager' } } } });
    await ann.answer(await ann.say('Pay'));
    assert.deepEqual(
      (await ann.records()).map(({ deadline }) => deadline),
      [expiresAt, expiresAt],
    );
    const approve = await ann.review(true, { name: 'pay' });
    t.mock.timers.enable({ apis: ['Date'], now: expiresAt });
    await approve();
    await ann.say('Hello');
    assert.deepEqual(
      [verdicts[0].cause, verdicts[0].decisions.map(({ approved }) => approved)],
      ['expired', [false, false]],
    );
  });
});

describe('the rest of the server', () => {
  it('tells the history, the status and the events of a call', async () => {
    const ann = front();
    const card = await ann.say(PAY);
    assert.equal((await ann.history()).at(-2).interrupts[0].id, card.interrupts[0].id);
    assert.equal((await (await ann.get('/conversations')).json()).conversations[0].waiting, true);
    await ann.answer(card);

    const told = (await ann.history()).map(({ type, status }) => status ?? type).filter((type) => type !== 'text');
    assert.deepEqual(told, ['user', 'text-end', 'request', 'decision', 'succeeded', 'text-end', 'end']);
    const status = await ann.send({ threadId: ann.scope.conversationId, statusOf: [card.interrupts[0].toolCallId] });
    assert.match((await status.json()).calls[0].text, /Transferred \$200/);
    const types = ['call-proposed', 'turn-ended', 'call-decided', 'call-ended', 'turn-ended'];
    assert.deepEqual(
      ann.events.map(({ type }) => type),
      types,
    );
  });

  it('ends a call as confirmed where the agent reports no result, and asks for no reason that it would drop', async () => {
    const { transport } = pausingOn({ tools: ['action'] }, [{ type: 'outcome', key: 'action', status: 'confirmed' }]);
    const ann = front({ transport });
    const card = await ann.say('Go');
    assert.equal(card.interrupts[0].responseSchema.properties.reason, undefined);
    await ann.answer(card);
    assert.equal(ann.events.find(({ type }) => type === 'call-ended').status, 'confirmed');
  });

  it('records a call whose page has left, refuses to erase it meanwhile, and closes after it', async () => {
    const ann = front();
    const { interrupts } = await ann.say('Transfer $200 to Slowpoke');
    await (await ann.send(answer(ann.scope.conversationId, interrupts))).body.cancel();
    await assert.rejects(ann.handler.erase(ann.scope), /a call is running/);
    await ann.handler.close();
    assert.deepEqual(await ann.statuses(), ['transfer_funds succeeded']);
    await ann.handler.erase(ann.scope);
    assert.deepEqual([await ann.records(), await ledger.findState(ann.scope, 'remote')], [[], undefined]);
  });

  it('cancels a card, and has nothing to explain with', async () => {
    const ann = front();
    const card = await ann.say(PAY);
    assert.equal((await ann.send({ threadId: ann.scope.conversationId }, '/cancel')).status, 204);
    assert.deepEqual([(await ann.answer(card)).statuses, await runs()], [['declined'], []]);
    assert.equal((await ann.send({ question: 'Why?' }, '/explain')).status, 501);
  });

  it('runs as docs/remote-agents.md sets it up', async () => {
    const code = snippet('remote-agents.md', 'Set it up', 'js')
      .replace(/^import .*/gm, '')
      .replace('export const handler =', 'return')
      .replace('http://127.0.0.1:4000/api/chat', backend.endpoint)
      .replace("new PGlite('./data')", 'database');
    const names = { ...server, aiSdkTransport, database, userOf: identify };
    const AsyncFunction = (async () => {}).constructor;
    const ann = visit(await AsyncFunction(...Object.keys(names), code)(...Object.values(names)), ledger);
    const card = await ann.say(PAY);
    assert.equal(card.interrupts[0].metadata.confirmation.title, 'Send {amount} to {recipient}');
    await ann.answer(card);
    assert.deepEqual(await runs(), [200]);
  });
});
