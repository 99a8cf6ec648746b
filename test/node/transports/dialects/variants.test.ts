// Pauses as other versions of the frameworks, or servers that imitate them, may send them. The frames are scripted.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { agUiCall, agUiPause, FINISHED, INTERRUPT } from '../support/frames.js';
import { scripted } from '../support/network.js';

const announced = (value: unknown) => ({ type: 'CUSTOM', name: 'on_interrupt', value });

async function after(test: TestContext, ...frames: object[]) {
  const { client, network } = scripted(test, 'ag-ui');
  network.stream(...frames);
  const reply = await client.send('Pay');
  const sentFor = async (...decision: Parameters<typeof client.decide>) => {
    const earlier = network.sent.length;
    network.stream(FINISHED);
    await client.decide(...decision);
    return network.sent.length > earlier ? network.last.body.resume[0].payload : 'nothing';
  };
  return { client, network, reply, sentFor, call: client.request?.calls[0] };
}

describe("LangGraph's outcome", () => {
  const bare = { id: 'gate', reason: 'langgraph:interrupt' };
  const review = {
    action_requests: [{ name: 'pay', args: { to: 'Bob' } }],
    review_configs: [{ action_name: 'pay', allowed_decisions: ['approve', 'reject'] }],
  };
  const frames = {
    'only in the event before it': [announced(JSON.stringify(review)), agUiPause(bare)],
    'as JSON text': [agUiPause({ ...bare, metadata: { langgraph: { raw: JSON.stringify(review) } } })],
  };
  for (const [where, pause] of Object.entries(frames)) {
    it(`may have its value ${where}`, async (test) => {
      const { call, sentFor } = await after(test, ...pause);
      assert.deepEqual([call.name, call.config], ['pay', { to: 'Bob' }]);
      assert.equal((await sentFor([false], 'declined')).decisions[0].type, 'reject');
    });
  }

  it('is shown whole where it has no value', async (test) => {
    const { call, sentFor } = await after(test, agUiPause({ ...bare, message: 'Pay?', metadata: { amount: 9 } }));
    assert.deepEqual([call.hint, call.config, await sentFor([false], 'declined')], ['Pay?', { amount: 9 }, 'nothing']);
  });

  it('is never sent two entries, which the adapter would join into a yes', async (test) => {
    const { sentFor } = await after(test, agUiPause(bare, { ...bare, id: 'other' }));
    const no = { approved: false, answer: false };
    assert.equal(await sentFor([no, no], 'declined'), 'nothing');
  });
});

describe("CrewAI's pause", () => {
  const interrupt = {
    id: 'gate',
    reason: 'crewai:human_feedback',
    message: 'Send it?',
    responseSchema: { type: 'string', enum: ['approved', 'rejected'] },
    metadata: { crewai: { output: 'Dear Bob' } },
  };
  const frames = {
    'as JSON text': [announced(JSON.stringify(interrupt)), FINISHED],
    'with a standard reason': [agUiPause({ ...interrupt, reason: 'input_required' })],
  };
  for (const [how, pause] of Object.entries(frames)) {
    it(`is shown and confirmed ${how}`, async (test) => {
      const { call, sentFor } = await after(test, ...pause);
      assert.deepEqual([call.hint, call.config], ['Send it?', { output: 'Dear Bob' }]);
      assert.equal(await sentFor([true]), 'approved');
    });

    it(`is not cancelled ${how}, which would pick its first outcome`, async (test) => {
      assert.equal(await (await after(test, ...pause)).sentFor([false], 'declined'), 'nothing');
    });
  }

  it('is shown whole where it has no output', async (test) => {
    const { call } = await after(test, agUiPause({ ...interrupt, metadata: { amount: 9 } }));
    assert.equal(call.config!.amount, 9);
  });
});

describe("Mastra's suspended tool", () => {
  it('shows the message of its interrupt', async (test) => {
    const metadata = { mastra: { toolName: 'pay', args: { to: 'Bob' }, suspendPayload: { fee: 2 } } };
    const pause = agUiPause({ ...INTERRUPT, reason: 'mastra:tool_suspend', message: 'How fast?', metadata });
    assert.equal((await after(test, pause)).call.hint, 'How fast?\n{"fee":2}');
  });
});

describe("Agent Framework's approval with no metadata", () => {
  const properties = { accepted: { type: 'boolean' }, to: { type: 'string' } };
  const asking = (test: TestContext, required: string[]) =>
    after(test, ...agUiCall('{"to":"Bob"}'), agUiPause({ ...INTERRUPT, responseSchema: { properties, required } }));

  it('is known by its schema', async (test) => {
    const { call, sentFor } = await asking(test, ['accepted']);
    assert.equal(call.payload, undefined);
    assert.deepEqual(await sentFor([{ config: { to: 'Dana' } }]), { to: 'Dana', accepted: true });
  });

  it('is not taken for a form that needs more', async (test) => {
    assert.deepEqual((await asking(test, ['accepted', 'to'])).call.payload, {});
  });
});

describe("a batch of an unknown framework's pauses", () => {
  it('lets a call be left out if its schema says how to decline it', async (test) => {
    const responseSchema = { properties: { approved: { type: 'boolean' } } };
    const asks = (id: string) => ({ id, reason: 'acme:review', responseSchema });
    const { client, network, sentFor } = await after(test, agUiPause(asks('one'), asks('two')));
    assert.ok(!client.request.calls.some(({ required }) => required));
    assert.deepEqual(await sentFor([false, true]), { approved: false });
    assert.deepEqual(network.last.body.resume[1].payload, { approved: true });
  });
});

describe('a run that ends at a call with no result', () => {
  it('gets a notice that names the call, and keeps its thread', async (test) => {
    const { client, network, reply } = await after(test, ...agUiCall('{"to":"Bob"}'), FINISHED);
    assert.deepEqual([reply.notices, reply.of('request')], [['callLeftOpen'], []]);
    assert.match(reply.of('error')[0]!.message, /stopped at pay/);
    network.stream(FINISHED);
    assert.deepEqual((await client.send('Next')).notices, []);
    assert.equal(network.last.body.threadId, network.sent[0]!.body.threadId);
  });

  const explanations = {
    'text follows it': [[{ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'Paid' }, FINISHED], []],
    'its progress is told': [[{ type: 'CUSTOM', name: 'tool-progress', value: { toolCallId: 'call' } }, FINISHED], []],
    'the answer was cut short': [[{ ...FINISHED, finishReason: 'length' }], ['endedAtLimit', 'callCutShort']],
  };
  for (const [why, [frames, notices]] of Object.entries(explanations)) {
    it(`gets none where ${why}`, async (test) => {
      assert.deepEqual((await after(test, ...agUiCall('{}'), ...frames)).reply.notices, notices);
    });
  }
});
