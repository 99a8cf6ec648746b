import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { agUiTransport, defineCollector, scriptedProvider } from '../../../src/core.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { serve } from '../server/support/serve.js';
import { completion, modelApi, noticesOf, response, shop, shopWith } from './support.js';

const ARCHIVE = { name: 'archive', args: '{"before":"2020"}' };
const codeIs = (code) => (error) => (assert.equal(error.note?.code, code, error.message), true);

const collectors = [
  defineCollector({ name: 'Books', context: z.object({}), collect: () => [{ id: 'total', label: 'Total', value: 5 }] }),
];

async function assertNothingRan({ client, ran }, code) {
  const heard = await client.send('Archive the old ones');
  assert.deepEqual(ran, []);
  assert.equal(heard.request, undefined);
  assert.deepEqual(noticesOf(heard), [code]);
  const announced = new Set(heard.events.filter(({ type }) => type === 'call').map(({ id }) => id));
  assert.deepEqual(
    heard.outcomes.map(({ callId, status }) => [callId, status]),
    [...announced].map((id) => [id, 'skipped']),
  );
  return heard;
}

describe('A reply that is not whole', () => {
  for (const [name, parts, finish, code] of [
    ['a call cut before its arguments', [{ name: 'archive' }], 'length', 'modelLength'],
    ['a call cut in its arguments', [{ name: 'archive', args: '{"bef' }], 'length', 'modelLength'],
    ['a whole call and a cut one', [ARCHIVE, { name: 'pay' }], 'length', 'modelLength'],
    ['a filtered call', [{ name: 'archive' }], 'content_filter', 'modelRefused'],
    ['a call that the server gave up on', [{ name: 'archive' }], 'abort', 'modelCutOff'],
    ['a full context in mid-reply', [{ name: 'archive' }], 'model_length', 'modelLength'],
    ['a cut answer', ['The total is 1'], 'length', 'modelLength'],
    ['a filtered answer', [], 'content_filter', 'modelRefused'],
    ['no answer', [], 'stop', 'modelEmpty'],
    ['a blank answer', ['\n\n'], 'stop', 'modelEmpty'],
  ]) {
    it(`runs nothing and says so: ${name}`, async (t) => {
      const api = await modelApi(t, (_, index) => (index ? completion(['Hello']) : completion(parts, finish)));
      const made = shopWith(api.compatible('qwen3'));
      const heard = await assertNothingRan(made, code);
      assert.equal(heard.text, parts.filter((part) => typeof part === 'string').join(''));
      assert.equal((await made.client.send('Hi')).text, 'Hello');
      assert.doesNotMatch(JSON.stringify(api.requests[1].messages), /tool_calls/);
    });
  }

  it("runs nothing at OpenAI's token limit, and sends no reasoning back without its call", async (t) => {
    const call = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'archive', arguments: '' };
    const api = await modelApi(t, () => response([{ type: 'reasoning', id: 'rs_1' }, call], 'max_output_tokens'));
    const made = shopWith(createOpenAI(api.settings)('gpt-5'));
    await assertNothingRan(made, 'modelLength');
    await made.client.send('Hi');
    assert.doesNotMatch(JSON.stringify(api.requests[1].input), /rs_1|fc_1/);
  });

  for (const [reason, code] of [
    ['max_tokens', 'modelLength'],
    ['refusal', 'modelRefused'],
    [undefined, 'modelCutOff'],
  ]) {
    it(`runs nothing when Anthropic's stop reason is ${reason}`, async (t) => {
      const content_block = { type: 'tool_use', id: 'toolu_1', name: 'archive', input: {} };
      const end = [
        { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: 1 } },
        { type: 'message_stop' },
      ];
      const api = await modelApi(t, () => [
        { type: 'message_start', message: { id: 'msg_1', usage: { input_tokens: 1 } } },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_stop', index: 0 },
        ...(reason ? end : []),
      ]);
      await assertNothingRan(shopWith(createAnthropic(api.settings)('claude-sonnet-4-5')), code);
    });
  }

  it('does not lend the id of its skipped call to one that runs', async (t) => {
    const replies = [completion([ARCHIVE], 'length'), completion([ARCHIVE]), completion(['Done'])];
    const { client } = shopWith((await modelApi(t, (_, index) => replies[index])).compatible('qwen3'));
    const [skipped] = (await client.send('Archive')).ends;
    const [succeeded] = (await client.send('Again')).ends;
    assert.deepEqual([skipped.status, succeeded.status], ['skipped', 'succeeded']);
    assert.notEqual(succeeded.callId, skipped.callId);
  });

  it('runs nothing when the stream just ends', async (t) => {
    const api = await modelApi(t, () => completion([{ name: 'archive' }], null));
    const { client, ran } = shopWith(api.compatible('qwen3'));
    await assert.rejects(client.send('Archive'), /without a finish reason/);
    assert.deepEqual(ran, []);
  });

  it("runs nothing when a host's provider leaves a call unfinished", async () => {
    async function* respond() {
      yield { type: 'call', id: 'a', ...ARCHIVE };
      yield { type: 'call-delta', id: 'b', name: 'pay', delta: '{"am' };
    }
    const { client, ran } = shop({ name: 'Own', respond });
    const heard = await client.send('Archive');
    assert.deepEqual([ran, noticesOf(heard)], [[], ['modelCutOff']]);
    assert.deepEqual(heard.outcomes.map(({ callId }) => callId).sort(), ['a', 'b']);
  });

  it('says so when any provider answers a message with nothing', async () => {
    await assertNothingRan(shop(scriptedProvider(() => '')), 'modelEmpty');
  });

  it('says so when a model is silent after its call has run', async (t) => {
    const api = await modelApi(t, (_, index) => completion(index ? [] : [ARCHIVE]));
    const { client, ran } = shopWith(api.compatible('qwen3'));
    assert.deepEqual([noticesOf(await client.send('Archive')), ran], [['modelEmpty'], [{ before: '2020' }]]);
  });

  for (const finish of ['tool_calls', 'stop', 'eos']) {
    it(`is not a call without arguments that ends with "${finish}"`, async (t) => {
      const api = await modelApi(t, (_, n) => (n ? completion(['Done']) : completion([{ name: 'archive' }], finish)));
      const { client, ran } = shopWith(api.compatible('qwen3'));
      assert.deepEqual([noticesOf(await client.send('Archive')), ran], [[], [{}]]);
    });
  }
});

describe("An error of the model's API", () => {
  for (const [status, error, code] of [
    [429, { message: 'Slow down' }, 'modelBusy'],
    [429, { message: 'Too many tokens, please wait before trying again.' }, 'modelBusy'],
    [529, { type: 'overloaded_error', message: 'Overloaded' }, 'modelBusy'],
    [429, { message: 'Request too large for gpt-4o on tokens per min (TPM)' }, 'modelContextFull'],
    [400, { code: 'context_length_exceeded', message: 'No' }, 'modelContextFull'],
    [400, { message: "This model's maximum context length is 4096 tokens." }, 'modelContextFull'],
    [400, { message: 'prompt is too long: 210000 tokens > 200000 maximum' }, 'modelContextFull'],
    [400, { message: 'The input token count (9) exceeds the maximum number of tokens allowed' }, 'modelContextFull'],
    [400, { message: 'the request exceeds the available context size' }, 'modelContextFull'],
    [413, { message: 'No' }, 'modelContextFull'],
    [200, { code: 429, message: 'Slow down' }, 'modelBusy'],
    [200, { code: 'context_length_exceeded', message: 'No' }, 'modelContextFull'],
    [401, { message: 'Incorrect API key' }, undefined],
    [400, { message: 'Unknown parameter' }, undefined],
  ]) {
    it(`${status} ${JSON.stringify(error)} gives ${code ?? 'no advice'}`, async (t) => {
      const api = await modelApi(t, () => (status === 200 ? [{ error }] : { status, body: { error } }));
      const { client, errors } = shopWith(api.compatible('qwen3'));
      await assert.rejects(client.send('Hello'), codeIs(code));
      assert.equal(errors.length, code ? 1 : 0);
    });
  }

  it('gives the same advice for a cited answer', async (t) => {
    const api = await modelApi(t, () => ({ status: 429, body: {} }));
    const { assistant } = shopWith(api.compatible('qwen3'), { collectors });
    await assert.rejects(assistant.explain({ question: 'Why?', context: {} }), codeIs('modelBusy'));
  });
});

describe('A model that hangs', () => {
  /** It hangs on the message "Hang", and does not listen to its signal. */
  function deaf(timeout?) {
    let heard;
    const asked = new Promise((resolve) => (heard = resolve));
    const hang = (signal) => (heard(signal), new Promise(() => {}));
    async function* respond({ messages, signal }) {
      if (messages.at(-1).text === 'Hang') await hang(signal);
      yield { type: 'text', delta: 'Hello' };
    }
    return { asked, provider: { name: 'Deaf', timeout, respond, compose: ({ signal }) => hang(signal) } };
  }

  it('is given up after two minutes, and the conversation goes on', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const { asked, provider } = deaf();
    const { client, errors } = shop(provider);
    const turn = client.send('Hang');
    const signal = await asked;
    t.mock.timers.tick(119_999);
    assert.equal(signal.aborted, false);
    t.mock.timers.tick(1);
    await assert.rejects(turn, codeIs('modelTimeout'));
    assert.match(errors[0].message, /"Deaf" was silent/);
    assert.equal((await client.send('Hi')).text, 'Hello');
  });

  it('may take longer in all, while it keeps writing', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    async function* respond() {
      for (const delta of 'abc') {
        await new Promise(setImmediate);
        t.mock.timers.tick(100_000);
        yield { type: 'text', delta };
      }
    }
    assert.equal((await shop({ name: 'Slow', respond }).client.send('Hi')).text, 'abc');
  });

  it('is given up while it words a cited answer', async () => {
    const { assistant } = shop(deaf(5).provider, { collectors });
    await assert.rejects(assistant.explain({ question: 'Why?', context: {} }), codeIs('modelTimeout'));
  });

  it('is not asked about a collector that hangs, which is named as unread', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const collect = () => new Promise(() => setImmediate(() => t.mock.timers.tick(60_000)));
    const { assistant, errors } = shop(deaf().provider, { collectors: [{ ...collectors[0], collect }] });
    const { sections } = await assistant.explain({ question: 'Why?', context: {} });
    assert.deepEqual(sections, [{ kind: 'missing', text: 'Books could not be read.' }]);
    assert.match(errors[0].message, /collector gave no answer/);
  });

  it('does not hold up Stop', async () => {
    const { asked, provider } = deaf(Infinity);
    const { client } = shop(provider);
    const turn = client.send('Hang');
    await asked;
    client.stop();
    await assert.rejects(turn, { name: 'AbortError' });
    assert.equal((await client.send('Hi')).text, 'Hello');
  });

  it('leaves the calls of a stopped reply on record, and a later call with the same id still runs', async () => {
    async function* respond({ messages }) {
      const { text } = messages.at(-1);
      if (text) yield { type: 'call', id: 'call_0', ...ARCHIVE };
      if (text === 'Hang') await new Promise(() => {});
    }
    const { client, ran } = shop({ name: 'Own', respond });
    client.onEvent = () => client.stop();
    await assert.rejects(client.send('Hang'), { name: 'AbortError' });
    assert.match(client.state, /"status":"stopped"/);
    client.onEvent = undefined;
    await client.send('Archive');
    assert.deepEqual(ran, [{ before: '2020' }]);
  });

  it('does not hold up a new message or a cancel on the server', async (t) => {
    const { asked, provider } = deaf(Infinity);
    const { assistant } = shop(provider);
    const ledger = new MemoryLedger();
    const server = await serve(toNodeHandler(createHandler({ assistant, ledger, identify: () => 'ann' })));
    t.after(server.close);
    const client = new Client(agUiTransport({ endpoint: server.url }));
    const hung = assert.rejects(client.send('Hang'));
    await asked;
    assert.equal((await client.reloaded(client.transport).send('Hi')).text, 'Hello');
    await assistant.cancelSession({ user: 'ann', conversationId: client.conversationId, ledger });
    await hung;
  });

  it("is given up at the SDK's own timeout, which may also be longer than ours", async (t) => {
    const model = (await modelApi(t, () => undefined)).compatible('qwen3');
    await assert.rejects(shop(aiSdkProvider({ model, timeout: 20 })).client.send('Hi'), codeIs('modelTimeout'));
    assert.equal(aiSdkProvider({ model, timeout: { totalMs: 600_000 } }).timeout, 600_000);
  });
});
