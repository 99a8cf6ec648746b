import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { agUiTransport, createAssistant, type AssistantOptions } from '../../../src/core.js';
import { createHandler, toNodeHandler, type HandlerOptions } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { withFastClock } from './support/clock.js';
import { serve } from './support/serve.js';
import { answer, post, readRun, say, type Wire } from './support/wire.js';

const URL = 'https://bank.example/api/agent';

function setUp(options: Partial<HandlerOptions> = {}, assistantOptions: Partial<AssistantOptions> = {}) {
  const { tool, paid } = payTool({ suggestConfirmation: ({ amount }) => amount >= 100 });
  const handler = createHandler({
    assistant: createAssistant({ tools: [tool], provider: parrot, ...assistantOptions }),
    ledger: new MemoryLedger(),
    identify: ({ headers }) => headers.get('x-user'),
    ...options,
  });
  const send = (body: Wire | string, headers?: Record<string, string>) => handler(post(URL, body, headers));
  const ask = async (...amounts: number[]) => (await readRun(send(say('t', pay(...amounts))))).interrupts;
  return { handler, paid, send, ask };
}

async function assertRefused(pending: Promise<Response>, status: number, cause: RegExp): Promise<void> {
  const response = await pending;
  assert.match(((await response.json()) as Wire).error, cause);
  assert.equal(response.status, status);
}

describe('The handler', () => {
  it('names the first of very many wrong items', async () => {
    const messages = [...say('t', 'hi').messages, ...Array(200_000).fill({})];
    await assertRefused(setUp().send({ ...say('t', 'hi'), messages }), 400, /messages\[1\].id is missing/);
  });

  it('does not blame the server for a body that breaks off', async () => {
    const body = new ReadableStream({ pull: (controller) => controller.error(new Error('aborted')) });
    const request = new Request(post(URL, ''), { body, duplex: 'half' } as RequestInit);
    await assertRefused(setUp({}, { onError: assert.fail }).handler(request), 400, /broke off/);
  });

  it('does not leave a call to the page that must wait for another', async () => {
    const calls = [
      { id: 'a', name: 'pay', args: { amount: 200, to: 'Bob' } },
      { id: 'b', name: 'ship', dependsOn: ['a'] },
    ];
    const run = await readRun(setUp().send({ ...say('t', JSON.stringify(calls)), tools: [{ name: 'ship' }] }));
    assert.deepEqual([run.statuses, run.interrupts.length], [['failed'], 1]);
  });

  it('has no anonymous user', async () => {
    assert.throws(() => setUp({ identify: undefined }), /no anonymous default/);
    await assertRefused(setUp().send(say('t', 'hi'), { 'x-user': '' }), 401, /not signed in/);
  });

  it('has the widget say once that nobody is signed in', async (t) => {
    const server = await serve(toNodeHandler(setUp().handler));
    t.after(server.close);
    await assert.rejects(new Client(agUiTransport({ endpoint: server.url })).send('hi'), {
      message: 'You are not signed in, or your session has ended (HTTP 401).',
    });
  });

  it('names the documented limit of nesting, however deep a request goes', async () => {
    const { send, ask } = setUp();
    const approval = JSON.stringify(answer('t', await ask(200), { approved: true, editedArgs: { to: 'DEEP' } }));
    for (const [levels, status] of [
      [100, 422],
      [5000, 400],
    ] as const) {
      await assertRefused(send(approval.replace('"DEEP"', '['.repeat(levels) + ']'.repeat(levels))), status, /\b64\b/);
    }
  });

  it('tells the host whose request a fault came from', async () => {
    const contexts: unknown[] = [];
    const away = () => Promise.reject(new Error('Connection refused'));
    const ledger = Object.assign(new MemoryLedger(), { findCall: away, listMessages: away });
    const { send } = setUp({ ledger }, { onError: (_, context) => contexts.push(context) });
    await readRun(send(say('t', 'hi')));
    await assertRefused(send({ threadId: 't', statusOf: ['c'] }), 500, /problem on the server/);
    assert.deepEqual(contexts, Array(2).fill({ user: 'ann', conversationId: 't' }));
  });

  it('takes an approval only from the user and the thread that were asked', async () => {
    const { send, ask, paid } = setUp();
    const interrupts = await ask(200);
    await assertRefused(send(answer('t', interrupts), { 'x-user': 'eve' }), 422, /not on record/);
    await assertRefused(send(answer('other', interrupts)), 422, /not on record/);
    await readRun(send(answer('t', interrupts, { approved: false }), { 'x-user': 'eve' }));
    assert.deepEqual(paid, []);
    assert.deepEqual((await readRun(send(answer('t', interrupts)))).statuses, ['succeeded']);
  });

  it('runs its own copy of a call, whatever the history says', async () => {
    const { send, ask, paid } = setUp();
    const interrupts = await ask(200);
    const changed = {
      id: interrupts[0]!.toolCallId,
      type: 'function',
      function: { name: 'pay', arguments: '{"amount":9}' },
    };
    await readRun(
      send({ ...answer('t', interrupts), messages: [{ id: 'a', role: 'assistant', toolCalls: [changed] }] }),
    );
    assert.deepEqual(paid, [{ amount: 200, to: 'Bob' }]);
  });

  it('takes no result from the client for a tool of its own', async () => {
    const { send, ask } = setUp();
    const interrupts = await ask(200);
    const claimed = { id: 'r', role: 'tool', toolCallId: interrupts[0]!.toolCallId, content: 'Paid.' };
    assert.deepEqual((await readRun(send({ threadId: 't', runId: 'r', messages: [claimed] }))).interrupts, interrupts);
  });

  it('runs nothing again for a repeated message', async () => {
    const { send, paid } = setUp();
    const body = say('t', pay(5, 200));
    const [first, second] = [await readRun(send(body)), await readRun(send(body))];
    assert.deepEqual([second.statuses, second.interrupts, paid.length], [['succeeded'], first.interrupts, 1]);
  });

  it('runs an ungated call once when its message comes five times at once', async () => {
    const { send, paid } = setUp();
    const body = say('t', pay(5));
    await Promise.all([1, 2, 3, 4, 5].map(() => readRun(send(body))));
    assert.equal(paid.length, 1);
  });

  it('names the cause of a bad request, and leaves the calls open', async () => {
    const { send, ask, paid } = setUp({ maxBytes: 5000 });
    const interrupts = await ask(200, 300);
    const [first] = interrupts;
    const cases: [Wire | string, number, RegExp][] = [
      ['{"threadId":', 400, /not valid JSON/],
      ['[]', 400, /request must be an object/],
      [{ runId: 'r' }, 400, /request\.threadId is missing/],
      [say('a\0b', 'hi'), 400, /request\.threadId must be text/],
      [say('t', '  '), 400, /content is missing/],
      [{ threadId: 't', runId: 'r', messages: [] }, 400, /must end with a user/],
      [answer('t', interrupts, { approved: 'true' }), 400, /resume\[0\]\.payload\.approved must be true or false/],
      [answer('t', interrupts, {}), 400, /approved is missing/],
      [answer('t', interrupts, { approved: true, editedArgs: 5 }), 400, /editedArgs must be an object/],
      [answer('t', [first!, first!]), 400, /twice/],
      [answer('t', [{ id: 'made-up' }]), 400, /"made-up" is not on record/],
      [answer('t', [first!]), 422, /leaves out/],
      [say('t', 'x'.repeat(5000)), 413, /limit of 5000 bytes/],
    ];
    for (const [body, status, cause] of cases) await assertRefused(send(body), status, cause);
    await assertRefused(send(answer('t', interrupts), { 'content-type': 'text/plain' }), 415, /application\/json/);
    assert.deepEqual(paid, []);
    assert.deepEqual((await readRun(send(answer('t', interrupts)))).statuses, ['succeeded', 'succeeded']);
  });

  it('serves its own origin and the allowed ones, and no other', async () => {
    const { handler, send } = setUp({ allowedOrigins: [' HTTPS://Shop.example/ '] });
    const from = (origin: string, more = {}) => send(say(origin, 'hi'), { origin, ...more });
    for (const origin of ['https://evil.example', 'https://shop.example.evil.example', 'http://shop.example', 'null']) {
      await assertRefused(from(origin), 403, /allowedOrigins/);
    }
    await assertRefused(from('http://bank.example', { 'sec-fetch-site': 'cross-site' }), 403, /allowedOrigins/);
    await readRun(from('https://bank.example'));
    await readRun(from('https://proxy.example', { 'sec-fetch-site': 'same-origin' }));
    assert.equal(
      (await from('https://shop.example', { 'x-user': '' })).headers.get('access-control-allow-origin'),
      'https://shop.example',
    );

    const headers = { origin: 'https://shop.example', 'access-control-request-headers': 'authorization' };
    const preflight = await handler(new Request(URL, { method: 'OPTIONS', headers }));
    assert.deepEqual([preflight.status, preflight.headers.get('access-control-allow-headers')], [204, 'authorization']);
    assert.throws(() => setUp({ allowedOrigins: ['*'] }), /one exact origin/);
    await assertRefused(handler(new Request(URL)), 405, /Use POST/);
  });

  it('keeps the text of an unexpected error from the client', async () => {
    const faults: unknown[] = [];
    const provider = { name: 'Broken', respond: () => assert.fail('Bad key sk-123') };
    const { events } = await readRun(
      setUp({}, { provider, onError: (error) => faults.push(error) }).send(say('t', 'hi')),
    );
    assert.deepEqual(events.at(-1), {
      type: 'RUN_ERROR',
      message: 'The assistant ran into a problem on the server.',
      code: 'serverFailed',
    });
    assert.match(String(faults), /sk-123/);
  });

  it('does not call a failure a refusal once the tool has run', (t) =>
    withFastClock(t, async () => {
      const ledger = new MemoryLedger();
      const save = ledger.saveCall.bind(ledger);
      ledger.saveCall = (record) =>
        record.status === 'succeeded' ? Promise.reject(new Error('Disk full')) : save(record);
      const { send, ask, paid } = setUp({ ledger, lease: 300 }, { onError() {} });
      const approval = answer('t', await ask(200));
      assert.equal((await readRun(send(approval))).events.at(-1)!.code, 'serverFailed');
      assert.deepEqual([(await readRun(send(approval))).statuses, paid.length], [['unknown'], 1]);
    }));
});
