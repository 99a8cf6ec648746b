// How AG-UI pauses are shown and answered. The frames are scripted; ag-ui-frameworks.test.ts has the real servers.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { agUiCall, agUiPause, FINISHED, INTERRUPT } from './support/frames.js';
import { scripted, unavailable } from './support/network.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const custom = (name: string, value: unknown, more = {}) => ({ type: 'CUSTOM', name, value, ...more });

async function after(test: TestContext, ...frames: object[]) {
  const { client, network } = scripted(test, 'ag-ui');
  network.stream(...frames);
  const reply = await client.send('Pay');

  /** The entry of `resume` that a decision sends. It is refused, so that another can be tried. */
  async function entryFor(...decision: Parameters<typeof client.decide>) {
    network.next(new Response('', { status: 400 }));
    await client.decide(...decision);
    const [{ status, payload }] = network.last.body.resume;
    return status === 'cancelled' ? status : payload;
  }

  /** Checks that the next message is the only request since, and that it starts a new thread with the history. */
  async function expectNewThread(requests = 1) {
    network.stream(FINISHED);
    await client.send('Next');
    const { threadId, resume, messages } = network.last.body;
    assert.deepEqual([network.sent.length, resume, messages[0].content], [requests + 1, undefined, 'Pay']);
    assert.notEqual(threadId, network.sent[0]!.body.threadId);
    assert.match(threadId, UUID);
    assert.equal(RunAgentInputSchema.safeParse(network.last.body).error, undefined);
  }
  return { client, network, reply, entryFor, expectNewThread };
}

describe('an interrupt in a dialect that is not known', () => {
  const foreign = { id: 'gate', reason: 'acme:review', message: 'Go on?', step: 3, metadata: { acme: { amount: 9 } } };

  it('is shown whole', async (test) => {
    const { client } = await after(test, agUiPause(foreign));
    const { name, hint, config, editable } = client.request.calls[0]!;
    assert.deepEqual([name, hint, editable], ['action', 'Go on?', false]);
    assert.deepEqual(config, { step: 3, reason: 'acme:review', acme: { amount: 9 } });
  });

  it('is shown whole beside the arguments of its call', async (test) => {
    const { client } = await after(test, ...agUiCall('{"to":"Bob"}'), agUiPause({ ...foreign, toolCallId: 'call' }));
    const { name, hint, config } = client.request.calls[0]!;
    assert.deepEqual([name, config], ['pay', { to: 'Bob' }]);
    assert.equal(hint, 'Go on?\n{"step":3,"reason":"acme:review","acme":{"amount":9}}');
  });

  for (const cause of ['declined', 'expired', 'superseded'] as const) {
    it(`is left unanswered once ${cause}`, async (test) => {
      const { client, expectNewThread } = await after(test, agUiPause(foreign));
      assert.equal((await client.decide([false], cause)).error, undefined);
      await expectNewThread();
    });
  }

  it('is not cancelled after an approval that may be lost', async (test) => {
    const { client, network, expectNewThread } = await after(test, agUiPause(foreign));
    network.next(unavailable());
    await client.decide([true]);
    await expectNewThread(2);
  });

  it("takes the catalog's answers", async (test) => {
    const { entryFor } = await after(test, agUiPause(foreign));
    assert.deepEqual(await entryFor([true]), { approved: true });
    assert.equal(await entryFor([{ answer: 'yes' }]), 'yes');
    assert.equal(await entryFor([{ approved: false, answer: false }], 'declined'), false);
    assert.equal(await entryFor([{ approved: false, answer: null }], 'expired'), null);
  });

  it('cannot be left out of a batch', async (test) => {
    const { client, network } = await after(test, ...agUiCall('{}'), agUiPause({ ...foreign, id: 'other' }, INTERRUPT));
    assert.deepEqual(
      client.request.calls.map(({ required }) => required),
      [true, undefined],
    );
    const { error } = await client.decide([false, true]);
    assert.deepEqual([error?.refused, network.sent.length], [true, 1]);
  });
});

describe('a pause with no interrupt', () => {
  const cases: [string, object[]][] = [
    ['approval_required', [custom('approval_required', { amount: 9 }), FINISHED]],
    ['pay', [...agUiCall('{"amount":9}'), { ...FINISHED, outcome: { type: 'success', pendingToolCallIds: ['call'] } }]],
    ['interrupt', [agUiPause({ reason: 'no id', amount: 9 })]],
    ['suspended', [{ ...FINISHED, outcome: { type: 'suspended', amount: 9 } }]],
    ['interrupt', [{ ...FINISHED, outcome: 'interrupt', interrupt: { amount: 9 } }]],
  ];
  for (const [name, frames] of cases) {
    it(`gets an error that names ${name}`, async (test) => {
      const { reply, expectNewThread } = await after(test, ...frames);
      const [{ code, message }] = reply.of('error');
      assert.deepEqual(
        [code, message.includes(`(${name})`), message.includes('"amount":9')],
        ['pauseUnknown', true, true],
      );
      await expectNewThread();
    });
  }

  it('is not seen in other custom events, or in a run that goes on', async (test) => {
    const goesOn = [custom('paused', {}), { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'Done' }];
    const { reply } = await after(test, ...goesOn, custom('order_confirmed', {}), FINISHED);
    assert.deepEqual(reply.notices, []);
  });
});

describe('a response schema', () => {
  const speed = { type: 'string', enum: ['normal', 'instant'] };
  const onCall = (test: TestContext, more: object) =>
    after(test, ...agUiCall('{"to":"Bob"}'), agUiPause({ ...INTERRUPT, ...more }));

  it('that is a list of words becomes a choice beside the arguments', async (test) => {
    const { client, entryFor } = await onCall(test, { responseSchema: speed });
    const { config, payload, schema } = client.request.calls[0]!;
    assert.deepEqual([config, payload, schema!.properties], [{ to: 'Bob' }, {}, { value: speed }]);
    assert.equal(await entryFor([{ payload: { value: 'instant' } }]), 'instant');
    assert.equal(await entryFor([false]), 'cancelled');
  });

  it('that is an object becomes a form, whose values are not taken for arguments', async (test) => {
    const { client, network } = await onCall(test, { responseSchema: { type: 'object', properties: { speed } } });
    network.stream(FINISHED);
    await client.decide([{ payload: { speed: 'normal' } }]);
    assert.deepEqual(network.last.body.resume[0].payload, { speed: 'normal' });
    network.stream(FINISHED);
    await client.send('Next');
    assert.equal(network.last.body.messages[1].toolCalls[0].function.arguments, '{"to":"Bob"}');
  });

  it('that needs more than `approved` asks for the rest', async (test) => {
    const responseSchema = { properties: { approved: { type: 'boolean' }, speed }, required: ['approved', 'speed'] };
    const { client, entryFor } = await onCall(test, { responseSchema });
    assert.deepEqual(client.request.calls[0]!.schema, { properties: { speed }, required: ['speed'] });
    assert.deepEqual(await entryFor([{ payload: { speed: 'normal' } }]), { speed: 'normal', approved: true });
    assert.deepEqual(await entryFor([false]), { approved: false });
  });

  it("wins over the catalog's answers", async (test) => {
    const { entryFor } = await onCall(test, { responseSchema: { type: 'boolean' } });
    assert.equal(await entryFor([{ approved: false, answer: 'no' }]), false);
  });

  it("gets no `cancelled` in a framework's own pause", async (test) => {
    const { client, expectNewThread } = await onCall(test, { reason: 'acme:choice', responseSchema: speed });
    await client.decide([false], 'declined');
    await expectNewThread();
  });

  it('may be missing from a confirmation of a call, whose no is then neither truthy nor approved', async (test) => {
    const { entryFor } = await onCall(test, { reason: 'confirmation' });
    assert.deepEqual([await entryFor([true]), await entryFor([false])], [{ approved: true }, false]);
  });
});

describe('a LangGraph adapter that gives no ids', () => {
  const asks = (value: string) => custom('on_interrupt', value);

  it('is sent one answer, and never a second', async (test) => {
    const { client, network, expectNewThread } = await after(test, asks('{"amount":9}'), FINISHED);
    assert.deepEqual([client.request.calls[0]!.config, client.capabilities?.neverResend], [{ amount: 9 }, true]);
    network.next(new Response('', { status: 401 }));
    await client.decide([true]);
    network.next(unavailable());
    await client.decide([true]);
    assert.deepEqual(network.last.body.resume[0].payload, { approved: true });
    assert.equal((await client.decide([true])).error?.note.code, 'requestClosed');
    await expectNewThread(3);
  });

  it('follows a response schema in the value, shows the rest of it, and is never sent `cancelled`', async (test) => {
    const value = JSON.stringify({ message: 'Pay?', fee: 2, responseSchema: { type: 'boolean' } });
    const { client, entryFor, expectNewThread } = await after(test, asks(value), FINISHED);
    const { hint, config } = client.request.calls[0]!;
    assert.deepEqual([hint, config, await entryFor([false], 'declined')], ['Pay?', { fee: 2 }, false]);
    await client.decide([false], 'expired');
    await expectNewThread(2);
  });

  it('cannot have one of several questions confirmed', async (test) => {
    const { client, reply, expectNewThread } = await after(test, asks('Pay?'), asks('Close?'), FINISHED);
    const shown = client.request.calls.map(({ hint, blocked }) => [hint, blocked]);
    assert.deepEqual([shown.flat(), reply.notices], [['Pay?', true, 'Close?', true], ['pausesUnnamed']]);
    await client.decide(
      [
        { approved: false, answer: 'no' },
        { approved: false, answer: 'no' },
      ],
      'declined',
    );
    await expectNewThread();
  });
});

describe('a Mastra call that the stream did not announce', () => {
  it('is shown with its name and arguments', async (test) => {
    const metadata = { mastra: { toolName: 'pay', args: { to: 'Bob' } } };
    const { client } = await after(test, agUiPause({ ...INTERRUPT, reason: 'mastra:tool_approval', metadata }));
    const { name, config, hint } = client.request.calls[0]!;
    assert.deepEqual([name, config, hint], ['pay', { to: 'Bob' }, undefined]);
  });
});
