import { createMistral } from '@ai-sdk/mistral';
import { createOpenAI } from '@ai-sdk/openai';
import { jsonSchema, stepCountIs, streamText } from 'ai';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { defineCollector } from '../../../src/core.js';
import { completion, modelApi, response, shop, shopWith } from './support.js';

const ARCHIVE = { name: 'archive', args: '{"before":"2020"}' };
const PAY = { name: 'pay', args: '{"amount":5}' };

const collectors = [defineCollector({ name: 'Books', context: z.object({}), collect: () => [] })];

/** The rules for which Mistral, OpenAI and the chat templates that vLLM runs refuse a request. */
function assertStrict(messages, idPattern = /^[a-zA-Z0-9]{9}$/) {
  const follows = { start: ['user'], user: ['assistant'], assistant: ['user', 'tool'], tool: ['tool', 'assistant'] };
  const seen = new Set();
  let last = 'start';
  let open = [];
  for (const { role, content, tool_calls: calls = [], tool_call_id } of messages) {
    assert.ok(follows[last].includes(role), `${role} after ${last}`);
    last = role;
    if (role === 'tool') {
      assert.equal(tool_call_id, open.shift());
      continue;
    }
    assert.deepEqual(open, []);
    assert.ok(calls.length || (content.trim?.() ?? content).length, `an empty ${role} message`);
    assert.ok(content?.isWellFormed?.() ?? true);
    open = calls.map(({ id }) => id);
    for (const { id, function: called } of calls) {
      assert.match(id, idPattern);
      assert.match(called.name, /^[\w-]{1,64}$/);
      assert.ok(!seen.has(id), `${id} twice`);
      seen.add(id);
    }
  }
  assert.deepEqual(open, []);
}

/** Has a provider continue a stored history. */
async function continueWith(model, messages) {
  const prompt = { messages, tools: [], signal: new AbortController().signal };
  for await (const event of aiSdkProvider({ model }).respond(prompt)) assert.notEqual(event.type, 'incomplete');
}

const user = (text) => ({ role: 'user', id: 'u', text });
const reply = (text, calls = [], more = {}) => ({ role: 'assistant', id: 'a', text, calls, ...more });
const resultsOf = (calls) => ({
  role: 'tool',
  results: calls.map(({ id, name }) => ({ name, args: {}, block: { tool_use_id: id, content: 'Done' } })),
});

describe("The requests are those of the SDK's own loop", () => {
  const thought = (n) => ({ type: 'reasoning', id: `rs_${n}`, encrypted_content: `sealed ${n}` });
  const said = (n, text, phase?) => ({ type: 'message', id: `msg_${n}`, text, phase });
  const call = { type: 'function_call', id: 'fc_1', call_id: 'call_Ab12', name: 'archive', arguments: ARCHIVE.args };
  const responses = [
    response([thought(1), said(1, 'Hello', 'final_answer')]),
    response([thought(2), said(2, 'Looking', 'commentary'), thought(3), call]),
    response([thought(4), said(3, 'One.'), said(4, 'Two.')]),
    response([said(5, 'Bye')]),
  ];
  const completions = [['Hello'], ['Looking', { ...ARCHIVE, id: 'functions.archive:0' }], ['One.'], ['Bye']];

  for (const [name, modelOf, replies, providerOptions] of [
    ['a reasoning model', (openai) => openai('gpt-5'), responses],
    ['one that stores nothing', (openai) => openai('gpt-5'), responses, { openai: { store: false } }],
    ['chat completions', (openai) => openai.chat('gpt-4o'), completions.map((parts) => completion(parts))],
  ]) {
    it(name, async (t) => {
      const [ours, theirs] = await Promise.all([1, 2].map(() => modelApi(t, (_, index) => replies[index])));
      const settings = (api) => ({
        model: modelOf(createOpenAI(api.settings)),
        instructions: 'Help.',
        providerOptions,
      });
      const made = shop(aiSdkProvider(settings(ours)));
      const tools = Object.fromEntries(
        made.tools.map(({ name, description, parameters }) => [
          name,
          { description, inputSchema: jsonSchema(parameters), execute: () => 'Done' },
        ]),
      );
      const messages = [];
      for (const content of ['Hi', 'Archive', 'Thanks']) {
        await made.client.send(content);
        messages.push({ role: 'user', content });
        const result = streamText({ ...settings(theirs), tools, messages, stopWhen: stepCountIs(5) });
        messages.push(...(await result.responseMessages));
      }
      assert.equal(ours.requests.length, 4);
      assert.deepEqual(ours.requests, theirs.requests);
    });
  }
});

describe("OpenAI's reasoning does not go back without the item that followed it", () => {
  const reasoning = [{ text: '', providerOptions: { openai: { itemId: 'rs_1' } } }];

  it('in a history that the first release stored', async (t) => {
    const api = await modelApi(t, () => response([{ type: 'message', id: 'msg_2', text: 'Yes' }]));
    const messages = [user('Hi'), reply('Hello', [], { memo: { reasoning, calls: [] } }), user('Still there?')];
    await continueWith(createOpenAI(api.settings)('gpt-5'), messages);
    assert.match(JSON.stringify(api.requests[0].input), /Hello/);
    assert.doesNotMatch(JSON.stringify(api.requests[0].input), /rs_1/);
  });

  it('after a cited answer', async (t) => {
    const call = { type: 'function_call', id: 'fc_1', call_id: 'c', name: 'explain_selection', arguments: '{}' };
    const api = await modelApi(t, () => response([{ type: 'reasoning', id: 'rs_1' }, call]));
    const { client } = shopWith(createOpenAI(api.settings)('gpt-5'), { collectors });
    client.context = {};
    await client.send('Why?');
    await client.send('And?');
    assert.match(JSON.stringify(api.requests[1].input), /Nothing is on record/);
    assert.doesNotMatch(JSON.stringify(api.requests[1].input), /rs_1|fc_1/);
  });
});

describe("Gemini's thought signature goes back through the OpenAI-compatible provider", () => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const signaturesIn = ({ messages }) =>
    messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.extra_content?.google.thought_signature));

  it('on the call that had it, after a card', async (t) => {
    const api = await modelApi(t, (_, n) => completion(n ? ['Paid'] : [{ ...PAY, extra_content }, ARCHIVE]));
    const { client } = shopWith(api.compatible('gemini-3-pro'));
    await client.decide((await client.send('Pay')).verdict([true]));
    assert.deepEqual(signaturesIn(api.requests[1]), ['signed', undefined]);
  });

  it("on a plan's first step", async (t) => {
    const steps = ['a', 'b'].map((id) => ({ id, name: 'archive', args: { before: id } }));
    const plan = { name: 'propose_plan', args: JSON.stringify({ id: 'p', title: 'Tidy', steps }), extra_content };
    const api = await modelApi(t, (_, index) => completion(index ? ['Done'] : [plan]));
    const { client } = shopWith(api.compatible('gemini-3-pro'), { collectors });
    client.context = {};
    await client.decide((await client.send('Tidy up')).verdict([true, true]));
    assert.deepEqual(signaturesIn(api.requests[1]), ['signed', undefined]);
  });

  it("from the first release's memo, and with Google's stand-in where there is none", async (t) => {
    const api = await modelApi(t, () => completion(['Done']));
    const [signed, bare] = ['a', 'b'].map((id) => [{ id, name: 'pay', args: {} }]);
    const memo = { reasoning: [], calls: [{ local: { thoughtSignature: 'signed' } }] };
    const messages = [
      user('Pay'),
      reply('Paying', signed, { memo }),
      resultsOf(signed),
      reply('', bare),
      resultsOf(bare),
    ];
    await continueWith(api.compatible('gemini-3-pro'), messages);
    assert.deepEqual(signaturesIn(api.requests[0]), ['signed', 'skip_thought_signature_validator']);
  });
});

describe('Strict vendors accept the history', () => {
  for (const [name, modelOf] of [
    ['Mistral', (api) => createMistral(api.settings)('mistral-large-latest')],
    ['vLLM', (api) => api.compatible('mistralai/Devstral-Small')],
  ]) {
    it(`after typing over a waiting card, on ${name}`, async (t) => {
      const api = await modelApi(t, (_, index) => completion(index < 2 ? [PAY] : ['Fine']));
      const { client, ran } = shopWith(modelOf(api));
      for (const text of ['Pay', 'No, wait', 'Leave it']) await client.send(text);
      for (const { messages } of api.requests) assertStrict(messages);
      assert.match(JSON.stringify(api.requests[2].messages), /did not run.*No, wait.*did not run.*Leave it/);
      assert.deepEqual(ran, []);
    });
  }

  it('after a tool name that the model invented, which it is told of', async (t) => {
    const api = await modelApi(t, (_, n) => completion(n ? ['Sorry'] : [{ name: 'multi_tool_use.parallel' }]));
    await shopWith(createOpenAI(api.settings).chat('gpt-4o')).client.send('Do both');
    assertStrict(api.requests[1].messages, /^call_0$/);
    assert.match(api.requests[1].messages.at(-1).content, /no tool named "multi_tool_use.parallel"/);
  });

  it('after two calls with one id, each of which runs with its own arguments', async (t) => {
    const calls = ['a', 'b'].map((before) => ({ id: 'call_0', name: 'archive', args: JSON.stringify({ before }) }));
    const api = await modelApi(t, (_, index) => completion(index ? ['Done'] : calls));
    const { client, ran } = shopWith(api.compatible('qwen3'));
    await client.send('Archive');
    assert.deepEqual(ran, [{ before: 'a' }, { before: 'b' }]);
    assertStrict(api.requests[1].messages, /^[\w-]{1,40}$/);
  });

  it('whatever was stored', async (t) => {
    const api = await modelApi(t, () => completion(['Fine']));
    const text = fc.constantFrom('', ' \n', 'Hello', 'Cut \ud83d');
    const id = fc.constantFrom('call_0', 'abcDEF123', `call_${'f'.repeat(32)}`, 'x'.repeat(64));
    const name = fc.constantFrom('pay', '', 'functions.pay', 'Zahlung ausführen', 'p'.repeat(80));
    const calls = fc.array(fc.record({ id, name, args: fc.constant({}) }), { maxLength: 3 });
    const step = fc.oneof(
      text.map((said) => [user(said)]),
      fc.tuple(text, calls).map(([said, made]) => [reply(said, made), ...(made.length ? [resultsOf(made)] : [])]),
    );
    const holds = async (steps) => {
      await continueWith(api.compatible('qwen3'), [...steps.flat(), user('Last')]);
      assertStrict(api.requests.at(-1).messages);
      assert.equal(api.requests.at(-1).messages.at(-1).content, 'Last');
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 6 }), holds), { seed: 1, numRuns: 60 });
  });
});
