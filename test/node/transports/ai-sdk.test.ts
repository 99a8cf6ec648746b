import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startBackend, type Backend } from '../../backends/start.js';
import { Client } from './support/client.js';
import { Network, scripted, sse, streamOf, unavailable, type Body } from './support/network.js';

/** A message, or the answers to the open approvals. */
type Step = string | boolean[];

const CONVERSATIONS: Step[][] = [
  ['Think', 'Transfer $50 to Alice', 'Hello'],
  ['Transfer $500 to Charlie and close account ACC123', [true, false], 'Hello'],
  ['Transfer $50 to Alice and close account ACC123', [true], 'Transfer $200 to Nobody', [true], 'Hello'],
  ['Transfer $200 to Bob then fail', [true], 'Hello'],
];

/** The SDK's own chat client, from the package that the server uses. */
async function officialChat(version: string, api: string, fetch: () => Promise<Response>, sent: Body[]) {
  const name = version === 'ai-sdk-6' ? 'ai6' : 'ai';
  const sdk = await import(new URL(`../../backends/node_modules/${name}/dist/index.js`, import.meta.url).href);
  const state = {
    status: 'ready',
    messages: [] as Body[],
    snapshot: structuredClone,
    pushMessage: (message: Body) => void (state.messages = [...state.messages, message]),
    replaceMessage: (at: number, message: Body) =>
      void (state.messages = state.messages.with(at, structuredClone(message))),
  };
  const record = (_: string, init: RequestInit) => (sent.push(JSON.parse(String(init.body))), fetch());
  return new sdk.AbstractChat({ state, transport: new sdk.DefaultChatTransport({ api, fetch: record }) });
}

/** Plays the same answers to our transport and to the official client, and compares what each sends. */
async function compare(version: string, client: Client, network: Network, steps: Step[], bodies: string[] = []) {
  const official: Body[] = [];
  let answer = '';
  const chat = await officialChat(version, client.options.endpoint, async () => streamOf([answer]), official);
  for (const step of steps) {
    network.next(async (_, forward) => streamOf([(answer = bodies.shift() ?? (await (await forward()).text()))]));
    if (typeof step === 'string') {
      await client.send(step);
      await chat.sendMessage({ text: step });
      continue;
    }
    const answers = step.map((approved) => ({ approved, ...(!approved && { reason: 'Wrong account' }) }));
    await client.decide(answers);
    const gates = chat.lastMessage.parts.filter((part: Body) => part.state === 'approval-requested');
    for (const [at, given] of answers.entries())
      await chat.addToolApprovalResponse({ id: gates[at].approval.id, ...given });
    await chat.sendMessage();
  }
  const withoutOwnIds = ({ id, messageId, messages, ...rest }: Body) => ({
    ...rest,
    continues: messages.findIndex((message: Body) => message.id === messageId),
    messages: messages.map((message: Body) => ({ ...message, id: message.id.startsWith('server') && message.id })),
  });
  assert.equal(official.length, steps.length);
  assert.deepEqual(
    network.sent.map(({ body }) => withoutOwnIds(body)),
    official.map(withoutOwnIds),
  );
}

for (const version of ['ai-sdk-7', 'ai-sdk-6', 'ai-sdk-signed'] as const) {
  describe(`the history sent to ${version}`, () => {
    let backend: Backend;
    before(async () => void (backend = await startBackend(version)));
    after(() => backend.stop());

    for (const steps of CONVERSATIONS) {
      it(`is the official client's for "${steps[0]}"`, (test) =>
        compare(version, new Client(backend), new Network(test), steps));
    }
    if (version !== 'ai-sdk-7') return;

    it("is the official client's after automatic decisions", (test) =>
      compare(version, new Client(backend), new Network(test), ['Close account EMPTY', 'Close account LOCKED', 'Hi']));

    it('asks nothing where the policy decides', async () => {
      const client = new Client(backend);
      const [allowed, denied] = [await client.send('Close account EMPTY'), await client.send('Close account LOCKED')];
      assert.deepEqual([client.request, allowed.statuses, denied.statuses], [undefined, ['succeeded'], ['declined']]);
      assert.equal(denied.of('outcome')[0]!.text, 'The account is locked.');
    });

    it('reports an edit that the policy denies as failed, and goes on', async () => {
      const client = new Client({ ...backend, acceptsEdits: true });
      await client.send('Close account ACC123');
      assert.deepEqual((await client.decide([{ config: { account_id: 'LOCKED' } }])).statuses, ['failed']);
      assert.equal((await client.send('Hello')).error, undefined);
    });

    it("shows the request's reason, and takes the person's to the model", async () => {
      const client = new Client(backend);
      await client.send('Transfer $200 to Bob');
      assert.equal(client.request.calls[0]!.hint, 'Confirm transfer of $200 to Bob.');
      assert.match((await client.decide([{ approved: false, reason: 'Too much' }])).texts.join(), /Too much/);
    });

    it('gives reasoning, sources and streamed arguments', async () => {
      const reply = await new Client(backend).send('Think, and transfer $200 to Bob');
      assert.equal(reply.of('reasoning')[0]!.delta, 'Let me see.');
      assert.deepEqual(reply.of('source'), [{ type: 'source', url: 'https://example.com/fees', title: 'Fees' }]);
      const streamed = reply.of('call').map(({ delta }) => delta);
      assert.equal(streamed.join(''), '{"amount":200,"recipient":"Bob"}');
    });
  });
}

describe('the AI SDK transport', () => {
  const input = (toolCallId: string, more = {}) => ({
    type: 'tool-input-available',
    toolCallId,
    toolName: 'pay',
    input: { amount: 1 },
    ...more,
  });
  const approval = (id: string, more = {}) => ({
    type: 'tool-approval-request',
    toolCallId: id,
    approvalId: id,
    ...more,
  });
  const output = (toolCallId: string, more = {}) => ({ type: 'tool-output-available', toolCallId, output: 1, ...more });
  const STEP = { type: 'start-step' };

  it('keeps the rarer chunks as the official client does', (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    const providerMetadata = { vendor: { signature: 'abc' } };
    const first = sse(
      { type: 'start', messageId: 'server-1', messageMetadata: { usage: { input: 1 } } },
      STEP,
      { type: 'text-start', id: 'dropped' },
      { type: 'reset-step' },
      { type: 'file', url: 'data:,x', mediaType: 'text/plain' },
      { type: 'source-document', sourceId: 's', mediaType: 'text/plain', title: 'Terms' },
      ...[1, 2].map((data) => ({ type: 'data-step', id: 'one', data })),
      { type: 'data-toast', data: 1, transient: true },
      input('same', { dynamic: true, title: 'Pay', providerMetadata }),
      output('same', { preliminary: true }),
      output('same', { providerMetadata }),
      STEP,
      input('bad', { type: 'tool-input-error', errorText: 'Bad input' }),
      input('same'),
      approval('same', { approvalDescriptor: { a: 1 }, inputSchemaInput: { amount: '1' } }),
      { type: 'finish', messageMetadata: { usage: { output: 2 } } },
    );
    const bodies = [first, sse(output('same'), '[DONE]'), sse('[DONE]')];
    return compare('ai-sdk-7', client, network, ['Go', [true], 'Next'], bodies);
  });

  it('starts from the initial messages, and leaves out a question that got no answer', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    client.history.push({ role: 'assistant', text: 'Welcome' });
    network.next(unavailable());
    await client.send('Pay');
    network.stream('[DONE]');
    await client.send('Pay');
    const texts = network.last.body.messages.map(({ role, parts }: Body) => `${role}: ${parts[0].text}`);
    assert.deepEqual(texts, ['assistant: Welcome', 'user: Pay']);
  });

  it('leaves a call that has its result out of a decision sent again', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    network.stream(input('a'), approval('a'), input('b'), approval('b'), '[DONE]');
    await client.send('Pay');
    network.stream(output('a'));
    await client.decide([true, true]);
    network.stream(output('b'), '[DONE]');
    await client.decide([true, true]);
    const states = network.last.body.messages.at(-1).parts.map(({ state }: Body) => state);
    assert.deepEqual(states, ['output-available', 'approval-responded']);
  });

  it('sends the proposed input once a refused edit is taken back', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk', { acceptsEdits: true });
    network.stream(input('a'), approval('a'), '[DONE]');
    await client.send('Pay');
    network.next(new Response('', { status: 400 }));
    await client.decide([{ config: { amount: 999 } }]);
    network.stream('[DONE]');
    await client.decide([true]);
    assert.deepEqual(network.last.body.messages.at(-1).parts[0].input, { amount: 1 });
  });

  it('does not ask about arguments that are still streaming', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    network.stream({ type: 'tool-input-start', toolCallId: 'a', toolName: 'pay' }, approval('a'), '[DONE]');
    assert.deepEqual([(await client.send('Pay')).error?.note.code, client.request], ['aiSdkUnknownCall', undefined]);
  });

  it('gives a cited answer, progress, and an abort', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    const answer = { context: null, sections: [], evidence: [] };
    network.stream({ type: 'data-answer', data: answer }, input('a'), output('a', { preliminary: true }), {
      type: 'abort',
    });
    const reply = await client.send('Why?');
    assert.deepEqual(reply.of('answer'), [{ type: 'answer', answer }]);
    assert.deepEqual([reply.statuses, reply.error?.note.code], [['running'], 'backendStopped']);
  });
});
