// What the AG-UI transport keeps of a run beside its answer: state, activities and reasoning.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { stringify } from '../../../src/model/json/json.js';
import { agUiCall, FINISHED } from './support/frames.js';
import { scripted, sse, streamOf } from './support/network.js';

/** The reply to a run of these frames, and the request that follows it. */
async function afterRun(test: TestContext, ...frames: (object | string)[]) {
  const { client, network } = scripted(test, 'ag-ui');
  network.next(streamOf([sse(...frames, FINISHED)]));
  const reply = await client.send('Pay');
  network.stream(FINISHED);
  await client.send('Next');
  return { client, reply, body: network.last.body };
}

const snapshot = (state: object) => ({ type: 'STATE_SNAPSHOT', snapshot: state });
const delta = (...operations: object[]) => ({ type: 'STATE_DELTA', delta: operations });

describe("an AG-UI agent's state", () => {
  it('is sent back with its patches applied, and every digit', async (test) => {
    const { client, body } = await afterRun(
      test,
      '{"type":"STATE_SNAPSHOT","snapshot":{"id":12345678901234567891,"items":["a"]}}',
      delta({ op: 'add', path: '/items/-', value: 'b' }),
      delta({ op: 'copy', from: '/id', path: '/order' }, { op: 'remove', path: '/id' }),
    );
    assert.deepEqual(body.state.items, ['a', 'b']);
    assert.match(stringify(client.state), /"state":\{"items":\["a","b"\],"order":12345678901234567891\}/);
  });

  it('is empty from a patch that does not fit until the next snapshot', async (test) => {
    const frames = [
      snapshot({ a: 1 }),
      delta({ op: 'test', path: '/a', value: 2 }),
      delta({ op: 'add', path: '/b', value: 1 }),
    ];
    assert.deepEqual((await afterRun(test, ...frames)).body.state, {});
  });

  it('is known again after that snapshot', async (test) => {
    const frames = [delta({ op: 'nonsense' }), snapshot({ a: 1 }), delta({ op: 'add', path: '/b', value: 2 })];
    assert.deepEqual((await afterRun(test, ...frames)).body.state, { a: 1, b: 2 });
  });

  it('cannot reach a prototype', async (test) => {
    await afterRun(test, delta({ op: 'add', path: '/__proto__/polluted', value: true }));
    assert.equal('polluted' in {}, false);
  });
});

describe('an AG-UI activity', () => {
  it('is shown as it starts and as it ends, and is not sent back', async (test) => {
    const activity = { messageId: 'a', activityType: 'SEARCH' };
    const { reply, body } = await afterRun(
      test,
      { type: 'ACTIVITY_SNAPSHOT', ...activity, content: { found: 0 } },
      { type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'replace', path: '/found', value: 3 }] },
      { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'a', role: 'activity', activityType: 'SEARCH', content: {} }] },
    );
    assert.deepEqual(reply.events, [
      { type: 'reasoning', id: 'activity:a', delta: 'SEARCH: {"found":0}' },
      { type: 'text-end', id: 'activity:a', text: 'SEARCH: {"found":3}' },
    ]);
    assert.equal(body.messages.length, 1);
  });
});

describe('AG-UI reasoning', () => {
  it('is sent back, with each encrypted value on its message or call', async (test) => {
    const encrypted = (subtype: string, entityId: string) => ({
      type: 'REASONING_ENCRYPTED_VALUE',
      ...{ subtype, entityId, encryptedValue: `of ${entityId}` },
    });
    const { body } = await afterRun(
      test,
      ...['Let me ', 'see'].map((piece) => ({ type: 'REASONING_MESSAGE_CHUNK', messageId: 'thought', delta: piece })),
      encrypted('message', 'thought'),
      ...agUiCall('{}'),
      encrypted('tool-call', 'call'),
      { type: 'TOOL_CALL_RESULT', messageId: 'result', toolCallId: 'call', content: 'paid' },
      encrypted('message', 'result'),
    );
    const [, thought, { toolCalls }, result] = body.messages;
    assert.deepEqual(thought, {
      id: 'thought',
      role: 'reasoning',
      content: 'Let me see',
      encryptedValue: 'of thought',
    });
    assert.deepEqual([toolCalls[0].encryptedValue, result.encryptedValue], ['of call', 'of result']);
    assert.equal(RunAgentInputSchema.safeParse(body).error, undefined);
  });
});
