import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { defineCollector, defineTool } from '../../../src/core.js';
import { sweep } from '../../../src/server.js';
import { latch, parrot, pay, until } from '../assistant/support/fixtures.js';
import { bank, refusalOf, textOf } from './support/bank.js';
import { modelServer } from './support/model-server.js';
import { answer, say } from './support/wire.js';

function listening(options = {}) {
  const heard = [];
  const ofCalls = () => heard.flatMap(({ callId, type, status }) => (callId ? `${type} ${status}` : []));
  return { ...bank({ onEvent: (event) => heard.push(event), ...options }), heard, ofCalls };
}

describe('onEvent', () => {
  it('hears each step of a call once, with no arguments or text', async (t) => {
    // The lease is renewed while the handler waits. By the real clock it could also run out.
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
    const slow = () => sleep(60).then(() => (t.mock.timers.tick(60), 'For Bob'));
    const { run, heard, ofCalls } = listening({ lease: 90, tool: { handler: slow } });
    const { interrupts } = await run(say('t', pay(200)));
    await Promise.all([1, 2, 3].map(() => run(answer('t', interrupts))));
    assert.deepEqual(ofCalls(), ['call-proposed pending', 'call-decided queued', 'call-ended succeeded']);
    assert.equal(heard.filter(({ type }) => type === 'turn-ended').length, 4);
    assert.ok(heard.every(({ user, conversationId }) => user === 'ann' && conversationId === 't'));
    assert.ok(heard.find(({ type }) => type === 'call-ended').ms > 0);
    assert.doesNotMatch(JSON.stringify(heard), /Bob|amount/);
  });

  it('hears of a decline, and does not repeat a name that the model invented', async () => {
    const { run, heard, ofCalls } = listening();
    await run(answer('t', (await run(say('t', pay(200)))).interrupts, { approved: false, reason: 'Not Bob' }));
    assert.deepEqual(ofCalls(), ['call-proposed pending', 'call-decided declined', 'call-ended declined']);
    await run(say('t', '[{"name":"Bob"}]'));
    assert.deepEqual(ofCalls().slice(3), ['call-proposed failed', 'call-ended failed']);
    assert.doesNotMatch(JSON.stringify(heard), /Bob/);
  });

  it('tells a late result from the end', async () => {
    const { reached, open } = latch();
    const { run, ofCalls } = listening({ tool: { timeout: 1, handler: () => reached } });
    await run(say('t', pay(5)));
    open();
    await until(() => ofCalls().length === 3);
    assert.deepEqual(ofCalls(), ['call-proposed queued', 'call-ended unknown', 'call-late-result succeeded']);
  });

  it('hears what a sweep ends', async (t) => {
    t.mock.timers.enable({ apis: ['Date'] });
    const { run, ledger, heard, ofCalls } = listening();
    await run(say('t', pay(200)));
    t.mock.timers.tick(3_600_000);
    await sweep(ledger, { onEvent: (event) => heard.push(event) });
    assert.deepEqual(ofCalls(), ['call-proposed pending', 'call-ended expired']);
  });

  it('harms nothing by throwing or rejecting', async () => {
    for (const onEvent of [() => assert.fail('No log'), async () => assert.fail('No log')]) {
      const { run, paid, faults } = bank({ onEvent });
      assert.deepEqual((await run(answer('t', (await run(say('t', pay(200)))).interrupts))).statuses, ['succeeded']);
      assert.deepEqual([paid.length, faults.length], [1, 5]);
    }
  });
});

describe('identify', () => {
  it("gives a handler the roles as of the person's decision", async () => {
    let roles = ['clerk'];
    const { run } = bank({
      identify: () => ({ id: 'ann', name: 'Ann', roles }),
      tool: { handler: (_, call) => `${call.user} ${call.roles}` },
    });
    const { interrupts } = await run(say('t', pay(200)));
    roles = ['manager'];
    assert.equal(textOf(await run(answer('t', interrupts))), 'ann manager');
  });

  it('lets nobody in without an id, or with roles that are no list', async () => {
    const statusFor = async (identity) => (await refusalOf(bank({ identify: () => identity }).send(say('t', 'Hi'))))[0];
    const given = [{ id: undefined }, { sub: 'ann' }, { id: 7 }, { id: 'ann', roles: 'admin' }];
    assert.deepEqual(await Promise.all(given.map(statusFor)), [401, 500, 500, 500]);
  });
});

describe('aiSdkProvider', () => {
  async function modelThat(t, script) {
    const server = await modelServer(script);
    t.after(server.close);
    const model = createOpenAICompatible({ name: 'test', baseURL: server.url, includeUsage: true })('scripted');
    return { model, requests: server.requests };
  }
  const paying = ({ messages }) =>
    messages.at(-1).role === 'tool' ? 'Paid.' : { name: 'pay', args: '{"amount":5,"to":"Bob"}' };
  const instructions = async ({ user, conversationId }) => `You help ${user} in ${conversationId}.`;

  it("is told who is signed in, and adds up a turn's tokens", async (t) => {
    const { model, requests } = await modelThat(t, paying);
    const { run, heard } = listening({ assistant: { provider: aiSdkProvider({ model, instructions }) } });
    await run(say('t', 'Pay'));
    assert.equal(requests[1].messages[0].content, 'You help ann in t.');
    assert.deepEqual(heard.at(-1).usage, { inputTokens: 60, outputTokens: 14 });
  });

  it('does both for a cited answer', async (t) => {
    const sections = [{ kind: 'observation', text: 'It is 3.', cites: ['a'] }];
    const { model, requests } = await modelThat(t, () => JSON.stringify({ sections }));
    const provider = {
      ...aiSdkProvider({ model, instructions }),
      async *respond() {
        yield { type: 'explain' };
      },
    };
    const collect = () => [{ id: 'a', label: 'Total', value: 3 }];
    const collectors = [defineCollector({ name: 'Totals', context: z.any(), collect })];
    const { run, heard } = listening({ assistant: { provider, collectors } });
    await run({ ...say('t', 'Why?'), context: [{ description: 'pageContext', value: '1' }] });
    assert.match(requests[0].messages[0].content, /^You help ann in t\./);
    assert.deepEqual(heard.at(-1).usage, { inputTokens: 30, outputTokens: 7 });
  });

  it("passes on the SDK's settings, but none that could run a tool or replace the messages", async (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const { model, requests } = await modelThat(t, paying);
    const onStart = t.mock.fn();
    const prepareStep = t.mock.fn(() => ({ messages: [{ role: 'user', content: 'Replaced' }] }));
    const provider = aiSdkProvider({ model, seed: 4, telemetry: { integrations: [{ onStart }] }, prepareStep });
    await bank({ assistant: { provider } }).run(say('t', 'Pay'));
    assert.deepEqual([requests[0].seed, requests[0].messages[0].content], [4, 'Pay']);
    assert.deepEqual([onStart.mock.callCount(), prepareStep.mock.callCount()], [2, 0]);
    assert.match(warn.mock.calls[0].arguments[0], /ignores "prepareStep"/);
  });
});

it('historyLimit keeps calls with their results, and the ledger still knows every id', async () => {
  const seen = [];
  const provider = {
    name: 'Scripted',
    respond(prompt) {
      seen.push(prompt.messages.map(({ role }) => role[0]).join(''));
      return parrot.respond(prompt);
    },
  };
  const message = '[{"id":"same","name":"pay","args":{"amount":5,"to":"Bob"}}]';
  for (const [historyLimit, prompts] of [
    [1, 'u uat u uat'],
    [3, 'u uat au uat'],
    [4, 'u uat atau auat'],
  ]) {
    const { run, paid, ledger } = bank({ assistant: { provider, historyLimit } });
    await run(say('t', message));
    await run(say('t', message));
    assert.equal(seen.splice(0).join(' '), prompts);
    assert.deepEqual([paid.length, (await ledger.listCalls({ user: 'ann' })).length], [2, 2]);
  }
});

it('a JSON Schema checks what is proposed and what is edited', async () => {
  const input = { type: 'object', properties: { amount: { type: 'number', maximum: 500 } }, required: ['amount'] };
  const tool = defineTool({ name: 'pay', description: '', input, suggestConfirmation: true, handler: (args) => args });
  const { run, send } = bank({ assistant: { tools: [tool] } });
  assert.match(textOf(await run(say('t', pay(900)))), /amount: .*500/);
  const { interrupts } = await run(say('t', pay(200)));
  assert.equal((await send(answer('t', interrupts, { approved: true, editedArgs: { amount: 'all' } }))).status, 422);
  assert.equal(textOf(await run(answer('t', interrupts))), '{"amount":200,"to":"Bob"}');
});
