import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { agUiCall, agUiPause, FINISHED, INTERRUPT } from './support/frames.js';
import { scripted, sse, unavailable, type Body } from './support/network.js';

const ARGS = '{"amount":120}';
const result = (more = {}) => ({ type: 'TOOL_CALL_RESULT', toolCallId: 'call', content: 'paid', ...more });
const snapshot = (...more: object[]) => ({
  type: 'MESSAGES_SNAPSHOT',
  messages: [
    { id: 'q', role: 'user', content: 'Pay' },
    {
      id: 'a',
      role: 'assistant',
      toolCalls: [{ id: 'call', type: 'function', function: { name: 'pay', arguments: ARGS } }],
    },
    ...more,
  ],
});

async function paused(test: TestContext, ...interrupts: object[]) {
  const { client, network } = scripted(test, 'ag-ui');
  network.stream(...agUiCall(ARGS), agUiPause(...interrupts));
  await client.send('Pay');
  return { client, network };
}

describe('AG-UI interrupts', () => {
  const editedArgs = { type: 'object', properties: { amount: { $ref: '#/$defs/money' } } };
  const $defs = { money: { type: 'number' } };
  const responseSchema = {
    $defs,
    oneOf: [{ properties: { editedArgs } }, { properties: { reason: { type: 'string' } } }],
  };

  it('finds editedArgs and reason inside oneOf, and sends each only where it applies', async (test) => {
    const { client, network } = await paused(test, { ...INTERRUPT, responseSchema });
    assert.deepEqual(client.capabilities, { edits: true, reasons: true, safeResend: false });
    assert.deepEqual(client.request.calls[0]!.schema, { $defs, ...editedArgs });
    const cases: [Parameters<typeof client.decide>, object][] = [
      [[[true]], { status: 'resolved', payload: { approved: true } }],
      [[[{ config: { amount: 80 } }]], { status: 'resolved', payload: { approved: true, editedArgs: { amount: 80 } } }],
      [[[{ approved: false, reason: 'No' }]], { status: 'resolved', payload: { approved: false, reason: 'No' } }],
      [[[false], 'expired'], { status: 'cancelled' }],
    ];
    for (const [answers, entry] of cases) {
      network.next(new Response('', { status: 400 }));
      await client.decide(...answers);
      assert.deepEqual(network.last.body.resume, [{ interruptId: 'gate', ...entry }]);
      assert.equal(network.last.body.parentRunId, network.sent[0]!.body.runId);
      assert.equal(RunAgentInputSchema.safeParse(network.last.body).error, undefined);
    }
  });

  it('sends no reason that the schema does not ask for', async (test) => {
    const { client, network } = await paused(test, INTERRUPT);
    network.stream(FINISHED);
    await client.decide([{ approved: false, reason: 'No' }]);
    assert.deepEqual([client.capabilities?.reasons, network.last.body.resume[0].payload], [false, { approved: false }]);
  });

  it('keeps the edited arguments when a snapshot repeats the original ones', async (test) => {
    const { client, network } = await paused(test, { ...INTERRUPT, responseSchema });
    network.stream(result(), snapshot({ id: 'r', role: 'tool', toolCallId: 'call', content: 'paid' }), FINISHED);
    const reply = await client.decide([{ config: { amount: 80 } }]);
    assert.deepEqual([reply.of('call'), reply.statuses], [[], ['succeeded']]);
    network.stream(FINISHED);
    await client.send('Next');
    assert.equal(network.last.body.messages[1].toolCalls[0].function.arguments, '{"amount":80}');
  });

  it('expires with its soonest interrupt', async (test) => {
    const times = ['2031-01-01T00:00:00Z', '2031-01-01T00:30:00+01:00'];
    const { client } = await paused(test, ...times.map((expiresAt, at) => ({ ...INTERRUPT, id: `g${at}`, expiresAt })));
    assert.deepEqual([client.request.expiresAt, client.request.calls.length], [Date.parse(times[1]!), 2]);
  });

  it('cannot be confirmed when its arguments are not JSON', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...agUiCall('{"amount": 1'), agUiPause(INTERRUPT));
    await client.send('Pay');
    assert.match(client.request.problem!.message, /tools\[0\]\.config/);
  });

  const form = { type: 'object', properties: { city: { type: 'string' } } };
  const actions: [name: string, interrupt: object, config: Body, yes: unknown, no: unknown][] = [
    ['a question', { reason: 'confirmation' }, undefined, true, false],
    ['a boolean', { reason: 'custom', responseSchema: { type: 'boolean' } }, undefined, true, false],
    ['a form', { reason: 'input_required', responseSchema: form }, { city: 'Oslo' }, { city: 'Oslo' }, undefined],
    ['one value', { reason: 'input_required', responseSchema: { type: 'number' } }, { value: 0 }, 0, undefined],
  ];
  for (const [name, interrupt, config, yes, no] of actions) {
    it(`asks for ${name} as a call named action`, async (test) => {
      const { client, network } = await paused(test, { id: 'gate', message: 'Go on?', ...interrupt });
      const [call] = client.request.calls;
      assert.deepEqual([call!.name, call!.hint, client.capabilities?.edits], ['action', 'Go on?', Boolean(config)]);
      assert.equal(call!.schema?.type, config && 'object');
      network.next(new Response('', { status: 400 }));
      await client.decide([false]);
      assert.deepEqual(network.last.body.resume[0].payload, no);
      network.stream(FINISHED);
      assert.deepEqual(client.statusesOf(await client.decide([{ config }])), ['confirmed']);
      assert.deepEqual(network.last.body.resume[0].payload, yes);
    });
  }

  it('cancels an interrupt whose answer may be lost, in a run of its own, before the next message', async (test) => {
    const { client, network } = await paused(test, INTERRUPT);
    for (const attempt of [() => client.decide([true]), () => client.send('Next')]) {
      network.next(unavailable());
      assert.match((await attempt()).error!.message, /503/);
    }
    network.stream(result({ content: 'Cancelled by user' }), FINISHED);
    network.stream(FINISHED);
    assert.deepEqual((await client.send('Next')).statuses, []);
    const [cancel, message] = network.sent.slice(-2).map(({ body }) => body);
    assert.deepEqual([cancel.resume, message.resume], [[{ interruptId: 'gate', status: 'cancelled' }], undefined]);
    assert.deepEqual([cancel.messages.at(-1).role, message.messages.at(-1).content], ['tool', 'Next']);
    assert.match(message.messages.at(-2).content, /may or may not have run/);
  });
});

describe("this package's additions to AG-UI", () => {
  const ui = { type: 'card', title: 'Refund' };
  const confirmation = { title: 'Pay it', risk: 'high', id: 'forged', payload: { days: 0 } };
  const interrupt = { ...INTERRUPT, metadata: { confirmation, request: { message: 'Why', ui }, safeResend: true } };

  it('reads the presentation of a call, and sends its payload', async (test) => {
    const { client, network } = await paused(test, interrupt);
    const { message, calls } = client.request;
    assert.deepEqual([message, client.request.ui, calls[0]!.title, calls[0]!.id], ['Why', ui, 'Pay it', 'call']);
    assert.deepEqual(client.capabilities, { edits: true, reasons: false, safeResend: true });
    network.stream(FINISHED);
    await client.decide([{ payload: { days: 2 } }]);
    assert.deepEqual(network.last.body.resume[0].payload, { approved: true, payload: { days: 2 } });
  });

  it('reads progress, an outcome in place of the raw result, and an answer', async (test) => {
    const { client, network } = await paused(test, interrupt);
    const progress = (value: object) => ({
      type: 'CUSTOM',
      name: 'tool-progress',
      value: { toolCallId: 'call', ...value },
    });
    network.stream(
      progress({ status: 'queued' }),
      progress({ progress: 0.5, text: 'Half' }),
      result({ metadata: { outcome: { status: 'succeeded', ui } } }),
      { type: 'CUSTOM', name: 'answer', value: { sections: [] } },
      FINISHED,
    );
    assert.deepEqual(JSON.parse(JSON.stringify((await client.decide([true])).events)), [
      { type: 'outcome', callId: 'call', status: 'queued' },
      { type: 'outcome', callId: 'call', status: 'running', progress: 0.5, text: 'Half' },
      { type: 'outcome', callId: 'call', status: 'succeeded', ui },
      { type: 'answer', answer: { sections: [] } },
    ]);
  });

  it('reads a notice, and an outcome that is only prose', async (test) => {
    const { client, network } = await paused(test, interrupt);
    const value = { message: 'Stopped after 3 steps.', code: 'runTooManySteps', values: { limit: 3 } };
    network.stream(
      result({ metadata: { outcome: { status: 'succeeded', text: 'Noted', prose: true } } }),
      ...[value, { message: 7 }].map((each) => ({ type: 'CUSTOM', name: 'notice', value: each })),
      FINISHED,
    );
    const reply = await client.decide([true]);
    assert.deepEqual(
      [reply.labels, reply.of('error'), reply.error],
      [['answered'], [{ type: 'error', ...value }], undefined],
    );
  });

  it("gives this package's words about its model as they are, with their code", async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    const busy = { message: 'The assistant is busy.', code: 'modelBusy' };
    network.next(new Response(sse({ type: 'RUN_ERROR', ...busy }), { headers: { 'tool-confirmation-owner': 'ann' } }));
    assert.deepEqual((await client.send('Hi')).error!.note, busy);
  });

  it('cancels a request that a message has superseded', async (test) => {
    const { client, network } = await paused(test, interrupt);
    network.stream(FINISHED);
    await client.decide([false], 'superseded');
    assert.deepEqual(network.last.body.resume, [{ interruptId: 'gate', status: 'cancelled' }]);
  });

  it('takes only an error whose code starts with "refused" as a refusal', async (test) => {
    const { client, network } = await paused(test, interrupt);
    for (const code of ['refused_edit', 'internal', undefined]) {
      network.stream({ type: 'RUN_ERROR', code, message: 'Too much' });
      const { error } = await client.decide([true]);
      assert.deepEqual([error!.refused, /Too much/.test(error!.message)], [code === 'refused_edit', true]);
    }
  });
});

describe('AG-UI events', () => {
  it('reads chunks, which continue the last id', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'Hmm' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'echo', role: 'user', delta: 'Pay' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'One ' },
      { type: 'TEXT_MESSAGE_CHUNK', delta: 'moment' },
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'call', toolCallName: 'pay', delta: '{"amount"' },
      { type: 'TOOL_CALL_CHUNK', delta: ':120}' },
      agUiPause(INTERRUPT),
    );
    const reply = await client.send('Pay');
    assert.deepEqual([reply.texts, reply.of('reasoning')[0]!.delta], [['One moment'], 'Hmm']);
    assert.deepEqual(client.request.calls[0]!.config, { amount: 120 });
  });

  it('reads a server that speaks in snapshots alone', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(snapshot(), { type: 'STATE_SNAPSHOT', snapshot: { step: 1 } }, agUiPause(INTERRUPT));
    await client.send('Pay');
    assert.deepEqual(client.request.calls[0]!.config, { amount: 120 });
    const done = [
      { id: 'r', role: 'tool', toolCallId: 'call', content: 'paid' },
      { id: 'b', role: 'assistant', content: 'Done' },
    ];
    network.stream(snapshot(...done), FINISHED);
    const reply = await client.decide([true]);
    assert.deepEqual([reply.statuses, reply.texts, network.last.body.state], [['succeeded'], ['Done'], { step: 1 }]);
  });

  it('does not take an early RUN_FINISHED for the end', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...agUiCall(ARGS), FINISHED, result());
    const reply = await client.send('Pay');
    assert.deepEqual([reply.statuses, reply.error?.note.code], [['succeeded'], 'streamCut']);
  });

  it('starts from the initial messages, and mends a call that was cut short', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    client.history.push({ role: 'assistant', text: 'Welcome' });
    network.stream(...agUiCall('{"amo').slice(0, 2));
    await client.send('Pay');
    network.stream(FINISHED);
    await client.send('Next');
    const { messages } = network.last.body;
    assert.deepEqual(
      messages.map(({ role }: Body) => role),
      ['assistant', 'user', 'assistant', 'tool', 'user'],
    );
    assert.equal(messages[2].toolCalls[0].function.arguments, '{}');
  });
});
