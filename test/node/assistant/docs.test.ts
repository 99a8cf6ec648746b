import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { PGlite } from '@electric-sql/pglite';
import { convertToModelMessages, streamText } from 'ai';
import express from 'express';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { after, it } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { agUiTransport, aiSdkTransport, createAssistant } from '../../../src/core.js';
import { sqlLedger, toNodeHandler } from '../../../src/server.js';
import { snippet } from '../../support/docs.js';
import { confirm, identify, verdictOn } from '../server/support/approvers.js';
import { awaitingCall, moved, stored } from '../server/support/awaiting.js';
import { calling, serveShop } from '../server/support/mcp.js';
import { modelServer } from '../server/support/model-server.js';
import { SECRET } from '../server/support/receiver.js';
import { serve } from '../server/support/serve.js';
import { post, readRun, say } from '../server/support/wire.js';
import { Client } from './support/client.js';
import { parrot } from './support/fixtures.js';

const root = fileURLToPath(new URL('../../../', import.meta.url));
// Inside the checkout, so that the snippets find its packages.
mkdirSync(path.join(root, '.cache'), { recursive: true });
const folder = mkdtempSync(path.join(root, '.cache', 'snippets-'));
after(() => rmSync(folder, { recursive: true }));

function load(page: string, heading: string, name: string, adapt = (code: string) => code) {
  const code = snippet(page, heading, 'js');
  const file = path.join(folder, `${name}.ts`);
  writeFileSync(file, adapt(code).replace(/'tool-confirmation\/([\w-]+)'/g, "'../../src/$1.js'"));
  return import(pathToFileURL(file).href);
}

const keepInMemory = (code: string) => `${code.replace("new PGlite('./ledger')", '(db = new PGlite())')}export var db;`;

async function assertRefunds(client: Client): Promise<void> {
  const done = await client.decide((await client.send('Refund me')).verdict([true]));
  assert.deepEqual([done.ends[0]!.text, done.text], ['Refunded 120.', 'Anything else?']);
}

it('runs the assistant of the docs in the page, and on their server', async (t) => {
  await assertRefunds(new Client((await load('tools.md', 'Define a tool', 'assistant')).assistant));

  const { app, db } = await load('server.md', 'Mount the handler', 'server', keepInMemory);
  const signedIn = express().use((request, _, next) =>
    next(void Object.assign(request, { session: { userId: 'ann' } })),
  );
  const server = await serve(signedIn.use(app));
  t.after(() => (server.close(), (db as PGlite).close()));
  await assertRefunds(new Client(agUiTransport({ endpoint: `${server.url}/api/agent` })));
});

it("serves it from the reference's server, on the ledger of the docs", async (t) => {
  const { assistant } = await load('tools.md', 'Define a tool', 'assistant');
  const { ledger, db } = await load('ledger.md', 'Open a ledger', 'ledger', keepInMemory);
  const { serverFor } = await load('reference-server.md', 'Reference: `tool-confirmation/server`', 'http');
  const server = serverFor(assistant, ledger, () => 'ann').listen(0, '127.0.0.1');
  t.after(() => (server.close(), db.close()));
  await once(server, 'listening');
  await assertRefunds(new Client(agUiTransport({ endpoint: `http://127.0.0.1:${server.address().port}` })));
  assert.equal((await ledger.listCalls({ user: 'ann' }))[0].status, 'succeeded');
});

it('keeps every digit, as the reference says', async () => {
  const { text } = await load('reference-core.md', 'Reference: `tool-confirmation/core`', 'digits');
  assert.equal(text, '{"id":9007199254740993}');
});

it('runs the provider that is written by hand', async () => {
  const { provider } = await load('models.md', 'Write your own provider', 'own-provider');
  const { refund } = await load('tools.md', 'Define a tool', 'refund', (code) => `${code}export { refund };`);
  await assertRefunds(new Client(createAssistant({ tools: [refund], provider })));
});

it("confirms a call through the manual's example of a protocol", async (t) => {
  const file = path.join(folder, 'protocol.ts');
  const code = snippet('extending.md', 'Add a protocol', 'ts');
  writeFileSync(
    file,
    code.replace(/from '(.*)'/g, (_, target) => `from '../../src/transports/example/${target}'`),
  );
  const { exampleTransport } = await import(pathToFileURL(file).href);
  const bodies = [];
  const server = await serve(async (request, response) => {
    const isMessage = bodies.push(await json(request)) === 1;
    response.end(JSON.stringify(isMessage ? { id: 'r1', tool: 'refund', args: {} } : { result: { ok: true } }));
  });
  t.after(() => server.close());
  const client = new Client(exampleTransport({ endpoint: server.url }));
  const done = await client.decide((await client.send('Refund me')).verdict([true]));
  assert.equal(done.ends[0]!.status, 'succeeded');
  assert.deepEqual(bodies, [{ text: 'Refund me' }, { id: 'r1', approved: true }]);
});

it('runs the handler that asks', async () => {
  const client = new Client(
    createAssistant({
      tools: [(await load('tools.md', 'Asking from inside a handler', 'leave')).grantLeave],
      provider: parrot,
    }),
  );
  const asked = await client.send('[{"name":"grant_leave","args":{"days":5}}]');
  assert.equal((await client.decide(asked.verdict([{ payload: { days: 3 } }]))).text, '{"granted":3}');
  const again = await client.send('[{"name":"grant_leave","args":{"days":5}}]');
  assert.doesNotMatch((await client.decide(again.verdict([false], 'declined'))).text, /granted/);
});

it('takes a JSON Schema as input, and logs events', async (t) => {
  const { findOrder } = await load('tools.md', 'JSON Schema as input', 'json-schema');
  const { loggingHandler } = await load('server.md', 'Events for your logs', 'events');
  const log = t.mock.method(console, 'log', () => {});
  const assistant = createAssistant({ tools: [findOrder], provider: parrot });
  const handler = loggingHandler({ assistant, ledger: new MemoryLedger(), identify: () => 'ann' });
  await readRun(handler(post('https://shop.example', say('t', calling('find_order', { order: 'A-17' })))));
  assert.match(log.mock.calls[1].arguments[0], /"call-ended".*"succeeded"/);
});

it('connects an MCP server', async (t) => {
  const { shopAssistant } = await load('mcp.md', 'Connect a server', 'mcp');
  const { assistant, close } = await shopAssistant((await serveShop(t)).url, parrot);
  t.after(close);
  const client = new Client(assistant);
  const asked = await client.send(calling('orders.refund', { amount: 20 }));
  assert.equal((await client.decide(asked.verdict([true]))).text, 'Refunded 20.');
});

it('makes the provider for a real model', async () => {
  assert.equal((await load('models.md', 'Use a real model', 'provider')).provider.name, 'qwen3');
});

it('runs each call of the wrapped tool once, though the model names them all call_0', async (t) => {
  const paid: number[] = [];
  const { payTool } = await load('run-once.md', 'Wrap the tool', 'once');
  const pay = payTool(new MemoryLedger(), 'ann', 't', ({ amount }) => `Payment ${paid.push(amount)}`);
  const scripted = await modelServer(({ messages }) => {
    const { role, content } = messages.at(-1);
    return role === 'tool' ? content : { name: 'pay', args: `{"amount":${content},"to":"Bob"}` };
  });
  const model = createOpenAICompatible({ name: 'test', baseURL: scripted.url })('scripted');
  const server = await serve(async (request, response) => {
    const messages = await convertToModelMessages((await json(request)).messages);
    const result = streamText({ model, tools: { pay }, toolApproval: { pay: 'user-approval' }, messages });
    result.pipeUIMessageStreamToResponse(response);
  });
  t.after(() => (scripted.close(), server.close()));

  const client = new Client(aiSdkTransport({ endpoint: server.url }));
  for (const [index, amount] of ['50', '50', '70'].entries()) {
    const verdict = (await client.send(amount)).verdict([true]);
    const replay = client.reloaded(client.transport);
    for (const sender of [client, replay]) assert.equal((await sender.decide(verdict)).text, `Payment ${index + 1}`);
  }
  assert.deepEqual(paid, [50, 50, 70]);
});

it('explains an invoice, and runs a plan on it', async () => {
  const { answer, invoices } = await load('answers.md', 'Collectors', 'invoice');
  assert.equal(answer.sections[0].text, 'Total of INV-0312: 183');

  const card = new EventTarget();
  (await load('plans.md', 'Propose and run a plan', 'plan')).show(card);
  const decisions = card.request.tools.map(({ id }) => ({ id, approved: true }));
  card.dispatchEvent(new CustomEvent('confirm', { detail: { requestId: card.request.id, decisions } }));
  const ends = () => card.outcomes?.filter(({ status }) => !['queued', 'running'].includes(status)) ?? [];
  while (ends().length < 2) await new Promise(setImmediate);
  assert.deepEqual(invoices.get('INV-0312'), { total: 151, revision: 3 });
});

it('holds a large refund for a manager, as the docs on approval say', async (t) => {
  const { refundHandler } = await load('approval.md', 'Require approval', 'approval');
  const { sameTenant } = await load('approval.md', 'Who may approve', 'tenant');
  const db = new PGlite();
  t.after(() => db.close());
  const [ledger, refunds] = [await sqlLedger(db), []];
  const refund = (...given) => void refunds.push(given);
  const handler = refundHandler({ provider: parrot, ledger, refund, sessionOf: identify });
  const send = (body, user = 'ann', route = '') =>
    handler(post(`https://shop.example/${route}`, body, { 'x-user': user }));
  const { interrupts } = await readRun(send(say('t', calling('issue_refund', { amount: 900 }))));
  assert.deepEqual((await readRun(send(confirm('t', interrupts)))).statuses, ['awaiting']);
  const [record] = await ledger.listCalls({ user: 'ann' });
  const { canApprove } = sameTenant((id) => (id === 'abroad' ? 2 : 1));
  assert.deepEqual(
    [await canApprove({ id: 'dana' }, record), await canApprove({ id: 'abroad' }, record)],
    [true, false],
  );
  await send(await verdictOn(record, 'manager'), 'manager', 'approval');
  await handler.close();
  assert.deepEqual(refunds, [['ann', 900]]);
});

it('lists, settles and announces a call, as the pages on audit and the webhook say', async (t) => {
  const db = new PGlite();
  const ledger = await sqlLedger(db);
  const call = await stored(ledger, awaitingCall(['manager'], Date.now(), { name: 'issue_refund' }));
  await moved(ledger, call, 'unknown');
  await (await load('audit.md', 'Settle an unknown call', 'settling')).markPaid(ledger, call, 'olga');
  const { refundsSince } = await load('audit.md', 'Read it in code', 'refunds');
  assert.equal((await refundsSince(ledger, 0).next()).value.settlement.by, 'olga');

  const { receiverFor } = await load('webhook.md', 'Receive it', 'receiver');
  const { webhookFor } = await load('webhook.md', 'Turn it on', 'webhook');
  let hear;
  const heard = new Promise((resolve) => (hear = (_id, notice) => resolve(notice)));
  const receiver = await serve(toNodeHandler(receiverFor(SECRET, hear)));
  const webhook = webhookFor(ledger, receiver.url, SECRET);
  t.after(() => webhook.close().then(() => Promise.all([receiver.close(), db.close()])));
  assert.equal((await heard).data.callId, call.id);
  assert.equal((await fetch(receiver.url, { method: 'POST', body: '{}' })).status, 401);
});
