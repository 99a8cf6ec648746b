import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, templateProvider } from '../../../src/core.js';
import { createHandler } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { modelServer, type ModelReply } from '../server/support/model-server.js';
import { answer, post, readRun, say } from '../server/support/wire.js';
import { answersIn, desk, planOf, SELECTED } from './support.js';

const BASE = 'http://127.0.0.1/api/agent';

describe('the routes beside the run', () => {
  function setUp() {
    const made = desk();
    const script = ({ text, results }) => (text === 'Mend' && !results.length ? { plan: planOf('a') } : undefined);
    const provider = [{ name: 'Big model', available: false as const }, templateProvider({ script })];
    const assistant = createAssistant({ ...made, provider });
    const identify = ({ headers }: Request) => headers.get('x-user');
    return { ...made, handler: createHandler({ assistant, ledger: new MemoryLedger(), identify }) };
  }

  it('lists the providers to a signed-in user', async () => {
    const { handler } = setUp();
    assert.equal((await handler(new Request(`${BASE}/providers`))).status, 401);
    const response = await handler(new Request(`${BASE}/providers/`, { headers: { 'x-user': 'ann' } }));
    assert.deepEqual((await response.json()).providers, [
      { name: 'Big model', available: false },
      { name: 'Templates (not a language model)', available: true },
    ]);
  });

  it('explains, or says why not', async () => {
    const { handler } = setUp();
    const explain = (body: object) => handler(post(`${BASE}/explain`, { question: 'Why?', ...body }));
    assert.deepEqual((await (await explain({ context: SELECTED })).json()).context, SELECTED);
    const refusals = await Promise.all([{ question: ' ' }, {}, { context: { id: 'A', revision: 0 } }].map(explain));
    assert.deepEqual(
      refusals.map(({ status }) => status),
      [400, 422, 409],
    );
  });

  it('repeats the stored answer for a repeated message', async () => {
    const { handler, record } = setUp();
    const body = { ...say('t', 'Why?'), context: [{ value: JSON.stringify(SELECTED) }] };
    const ask = async () =>
      (await readRun(handler(post(BASE, body)))).events.find(({ name }) => name === 'answer')!.value;
    const first = await ask();
    record.revision++;
    assert.deepEqual(await ask(), first);
  });

  it("cancels the user's own session alone", async () => {
    for (const [user, status] of Object.entries({ ann: 'declined', eve: 'succeeded' })) {
      const { handler } = setUp();
      const { interrupts } = await readRun(handler(post(BASE, say('t', 'Mend'))));
      assert.equal((await handler(post(`${BASE}/cancel`, { threadId: 't' }, { 'x-user': user }))).status, 204);
      assert.deepEqual((await readRun(handler(post(BASE, answer('t', interrupts))))).statuses, [status]);
    }
  });
});

describe('aiSdkProvider, against a scripted OpenAI-compatible server', () => {
  const sections = [{ kind: 'observation', text: 'It is 41.', cites: ['total'] }];

  async function setUp(t: TestContext, reply: ModelReply, composed: ModelReply = JSON.stringify({ sections })) {
    const server = await modelServer((body) =>
      !body.stream ? composed : body.messages.at(-1).role === 'tool' ? 'Over.' : reply,
    );
    t.after(server.close);
    const model = createOpenAICompatible({ name: 'test', baseURL: server.url, supportsStructuredOutputs: true })(
      'scripted',
    );
    const provider = aiSdkProvider({ model, maxRetries: 0 });
    const made = desk();
    const client = new Client(createAssistant({ ...made, provider, onError() {} }));
    return { ...made, provider, requests: server.requests, client: Object.assign(client, { context: SELECTED }) };
  }
  const EXPLAIN = { name: 'explain_selection', args: '{"id":"B"}' };

  it('composes as structured output, with no tool on offer, and remembers the answer', async (t) => {
    const { client, requests } = await setUp(t, EXPLAIN);
    const heard = await client.send('Why?');
    assert.deepEqual(
      heard.events.map(({ type }) => type),
      ['answer'],
    );
    assert.deepEqual([answersIn(heard)[0]!.sections, answersIn(heard)[0]!.context], [sections, SELECTED]);
    assert.deepEqual([requests[1]!.response_format.type, requests[1]!.tools], ['json_schema', undefined]);
    await client.send('And?');
    assert.equal(requests[2]!.messages[1].content, 'It is 41.');
  });

  it('reports the tokens that it used', async (t) => {
    const { provider } = await setUp(t, EXPLAIN);
    const { usage } = await provider.compose!({ question: 'Why?', context: 1, evidence: [], signal: t.signal });
    assert.deepEqual(usage, { inputTokens: 30, outputTokens: 7 });
  });

  it('fails explicitly when the model is down or writes something else', async (t) => {
    for (const composed of [500, 'Sorry, no JSON.']) {
      await assert.rejects((await setUp(t, EXPLAIN, composed)).client.send('Why?'), /scripted could not compose/);
    }
  });

  it('proposes a plan, which waits for the person', async (t) => {
    const { client, whats } = await setUp(t, { name: 'propose_plan', args: JSON.stringify(planOf('a', 'b')) });
    const asked = await client.send('Mend it');
    assert.deepEqual(whats(), []);
    assert.equal((await client.decide(asked.verdict([true, true]))).text, 'Over.');
    assert.deepEqual(whats(), ['a', 'b']);
  });
});
