// The conformance suite runs the real middleware. These are its rarer shapes.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { adkGate, agUiCall, FINISHED } from './support/frames.js';
import { scripted } from './support/network.js';

const ARGS = { amount: 5 };
const CALL = agUiCall(JSON.stringify(ARGS));
const PLACEHOLDER = '{"error": "This tool call requires confirmation, please approve or reject."}';
const result = (content: string) => ({ type: 'TOOL_CALL_RESULT', toolCallId: 'call', content });

function wrapper(toolConfirmation = {}) {
  const { id, name, args } = adkGate(ARGS, toolConfirmation).functionCall;
  const [start, ...rest] = agUiCall(JSON.stringify(args), id);
  return [{ ...start, toolCallName: name }, ...rest];
}

describe("ADK's AG-UI middleware", () => {
  const toolCalls = [
    { id: 'call', type: 'function', function: { name: 'pay', arguments: JSON.stringify(ARGS) } },
    { id: 'gate-call', type: 'function', function: { name: 'adk_request_confirmation', arguments: '{}' } },
  ];
  const messages = [
    { id: 'a', role: 'assistant', toolCalls },
    { id: 'b', role: 'tool', toolCallId: 'call', content: '{"error": "Wait."}' },
  ];
  const pauses = {
    "a placeholder in the tool's own words": [...CALL, ...wrapper(), result('{"error": "Wait."}')],
    'the placeholder before the wrapper': [...CALL, result(PLACEHOLDER), ...wrapper()],
    'a snapshot that repeats both': [...CALL, ...wrapper(), { type: 'MESSAGES_SNAPSHOT', messages }],
  };
  for (const [name, frames] of Object.entries(pauses)) {
    it(`asks about the wrapped call alone, given ${name}`, async (test) => {
      const { client, network } = scripted(test, 'ag-ui');
      network.stream(...frames, FINISHED);
      const asked = await client.send('Pay');
      assert.deepEqual([asked.statuses, [...new Set(asked.of('call').map(({ name }) => name))]], [[], ['pay']]);
      assert.deepEqual(
        client.request.calls.map(({ name, config }) => [name, config]),
        [['pay', ARGS]],
      );
      network.stream(result('{"paid": true}'), FINISHED);
      assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
      assert.deepEqual(network.last.body.resume[0].payload, { confirmed: true });
    });
  }

  it("can still be answered where a tool's own placeholder came first", async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...CALL, result('{"error": "Wait."}'), ...wrapper({ payload: 3 }), FINISHED);
    await client.send('Pay');
    network.stream(result('{"paid": true}'), FINISHED);
    assert.deepEqual((await client.decide([{ payload: { value: 4 } }])).statuses, ['succeeded']);
    assert.deepEqual(network.last.body.resume[0].payload, { confirmed: true, payload: 4 });
  });

  it('says no in so many words when the card expires', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...CALL, ...wrapper(), FINISHED);
    await client.send('Pay');
    network.stream(FINISHED);
    await client.decide([false], 'expired');
    assert.deepEqual(network.last.body.resume[0].payload, { confirmed: false });
  });
});
