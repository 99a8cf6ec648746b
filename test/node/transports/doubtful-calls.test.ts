// Calls that share an id or are cut short, and answers that end early, in forms that the test servers do not give.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Protocol } from './support/client.js';
import { adkEvent, adkGate, agUiCall, agUiPause, FINISHED, INTERRUPT } from './support/frames.js';
import { scripted } from './support/network.js';

const [ANA, BEN] = [{ to: 'Ana' }, { to: 'Ben' }];
const [ana, ben] = [ANA, BEN].map((args) => JSON.stringify(args)) as [string, string];
const pageTools = [{ name: 'pay', description: 'Pays.', parameters: {} }];

const chunk = (delta: string) => ({ type: 'TOOL_CALL_CHUNK', toolCallId: 'call', toolCallName: 'pay', delta });
const wireCall = (args: string) => ({ id: 'call', type: 'function', function: { name: 'pay', arguments: args } });
const snapshot = (...calls: string[]) => ({
  type: 'MESSAGES_SNAPSHOT',
  messages: [{ id: 'a', role: 'assistant', toolCalls: calls.map(wireCall) }],
});
const input = (args: object, toolCallId = 'call') => ({
  type: 'tool-input-available',
  toolCallId,
  toolName: 'pay',
  input: args,
});
const approval = (approvalId: string, toolCallId = 'call') => ({
  type: 'tool-approval-request',
  toolCallId,
  approvalId,
});
const adkCall = (args: object) => ({ functionCall: { id: 'call', name: 'pay', args } });
const withGateId = (gate: ReturnType<typeof adkGate>, id: string) => ({ functionCall: { ...gate.functionCall, id } });
const TWO_INTERRUPTS = agUiPause(INTERRUPT, { ...INTERRUPT, id: 'other' });

describe('calls that cannot be told apart', () => {
  const cases: [Protocol, how: string, frames: unknown[]][] = [
    ['ag-ui', 'with an interrupt each', [...agUiCall(ana), ...agUiCall(ben), TWO_INTERRUPTS]],
    ['ag-ui', 'with one interrupt', [...agUiCall(ana), ...agUiCall(ben), agUiPause(INTERRUPT)]],
    ['ag-ui', 'with no end between them', [...agUiCall(ana).slice(0, 2), ...agUiCall(ben), TWO_INTERRUPTS]],
    ['ag-ui', 'in chunks', [chunk(ana), chunk(ben), TWO_INTERRUPTS]],
    ['ag-ui', 'in a snapshot', [snapshot(ana, ben), TWO_INTERRUPTS]],
    [
      'ag-ui',
      "by their interrupts' id",
      [...agUiCall(ana), ...agUiCall(ben, 'b'), agUiPause(INTERRUPT, { ...INTERRUPT, toolCallId: 'b' })],
    ],
    ['ai-sdk', 'with an approval each', [input(ANA), input(BEN), approval('a'), approval('b'), '[DONE]']],
    ['ai-sdk', "by their approvals' id", [input(ANA), approval('a'), input(BEN, 'b'), approval('a', 'b'), '[DONE]']],
    ['adk', 'with a gate each', [adkEvent([adkGate(ANA), withGateId(adkGate(BEN), 'other')])]],
    ['adk', 'with gates that share an id too', [adkEvent([adkGate(ANA)]), adkEvent([adkGate(BEN)])]],
    ['adk', "by their gates' id", [adkEvent([adkGate(ANA), withGateId(adkGate(BEN, {}, 'b'), 'gate-call')])]],
  ];
  for (const [protocol, how, frames] of cases) {
    it(`are both shown and blocked in ${protocol}, ${how}`, async (test) => {
      const { client, network } = scripted(test, protocol);
      network.stream(...frames);
      assert.deepEqual((await client.send('Pay')).notices, ['callsShareId']);
      const shown = client.request.calls.map(({ config, blocked }) => [config, blocked]);
      assert.deepEqual(shown, [
        [ANA, true],
        [BEN, true],
      ]);
      network.stream(FINISHED, '[DONE]');
      await client.decide([false, false], 'declined');
      assert.match(String(network.last.init.body), /"(approved|confirmed)":false/);
      assert.doesNotMatch(String(network.last.init.body), /"(approved|confirmed)":true/);
    });
  }

  it('leave the other calls of their card to be confirmed', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    network.stream(input(ANA), input(BEN), approval('a'), input({}, 'c'), approval('c', 'c'), '[DONE]');
    await client.send('Pay');
    assert.deepEqual(
      client.request.calls.map(({ blocked }) => blocked),
      [true, true, undefined],
    );
  });

  it('are blocked in the AI SDK where the first has its result within the step', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    network.stream(
      input(BEN),
      { type: 'tool-output-available', toolCallId: 'call' },
      input(ANA),
      approval('a'),
      '[DONE]',
    );
    await client.send('Pay');
    assert.deepEqual(
      client.request.calls.map(({ config, blocked }) => [config, blocked]),
      [[ANA, true]],
    );
  });

  for (const [protocol, frames] of [
    ['ag-ui', [...agUiCall(ana), ...agUiCall(ben), FINISHED]],
    ['ai-sdk', [input(ANA), input(BEN), '[DONE]']],
  ] as const) {
    it(`do not run as page tools in ${protocol}`, async (test) => {
      const { client, network } = scripted(test, protocol);
      network.stream(...frames);
      const reply = await client.send('Pay', { pageTools });
      assert.deepEqual([reply.of('page-call'), reply.notices], [[], ['callsShareId']]);
    });
  }

  const response = (ok: boolean) => ({ functionResponse: { id: 'call', response: { ok } } });
  for (const [second, status] of [
    [true, 'succeeded'],
    [false, 'unknown'],
  ] as const) {
    it(`are ${status} where their results ${second ? 'agree' : 'differ'}`, async (test) => {
      const { client, network } = scripted(test, 'adk');
      network.stream(adkEvent([adkCall(ANA), adkCall(BEN)]), adkEvent([response(true), response(second)]));
      const reply = await client.send('Pay');
      assert.deepEqual(reply.statuses, [status, status]);
      assert.deepEqual(
        reply.of('outcome').map(({ callId }) => callId),
        reply.of('call').map(({ id }) => id),
      );
    });
  }

  it('are not those that use an id in turn, nor a call whose gate has other arguments', async (test) => {
    const { client, network } = scripted(test, 'adk');
    const parts = [adkCall(BEN), response(true), adkCall(ANA), adkGate({ ...ANA, fee: 1 })];
    network.stream(...parts.map((part) => adkEvent([part])));
    const reply = await client.send('Pay');
    assert.deepEqual([reply.of('call').length, reply.notices, client.request.calls[0]!.blocked], [2, [], undefined]);
  });
});

describe('an answer that ends early', () => {
  const finish = (finishReason: string) => ({ type: 'finish', finishReason });
  const cases: [Protocol, frames: object[], ...notices: string[]][] = [
    ['ai-sdk', [finish('stop')]],
    ['ai-sdk', [finish('other')], 'endedEarly'],
    ['ai-sdk', [finish('error')], 'endedEarly'],
    ['ai-sdk', [{ type: 'tool-input-start', toolCallId: 'a', toolName: 'pay' }, finish('stop')], 'callCutShort'],
    ['ai-sdk', [input(ANA), finish('tool-calls')], 'aiSdkNoSuchTool'],
    ['ag-ui', [{ ...FINISHED, outcome: { type: 'cancelled' } }], 'backendStopped'],
    ['ag-ui', [{ ...FINISHED, result: { finish_reason: 'max_tokens' } }], 'endedAtLimit'],
    ['ag-ui', [{ type: 'SUBAGENT_ERROR', message: 'No quota' }, FINISHED], 'backendError'],
    ['adk', [adkEvent([{ text: 'Hi' }], { finishReason: 'STOP', errorCode: 'STOP' })]],
    ['adk', [adkEvent([{ text: 'Hi' }], { partial: true }), { errorCode: 'MAX_TOKENS' }], 'endedAtLimit'],
    ['adk', [{ errorCode: 'PROHIBITED_CONTENT' }], 'endedByFilter'],
    ['adk', [adkEvent([{ text: 'Hi' }], { finishReason: 'MALFORMED_FUNCTION_CALL' })], 'endedEarly'],
    ['adk', [{ interrupted: true }], 'backendStopped'],
  ];
  for (const [protocol, frames, ...notices] of cases) {
    it(`in ${protocol}, ${JSON.stringify(frames).slice(-70)} gives ${notices.join() || 'no notice'}`, async (test) => {
      const { client, network } = scripted(test, protocol);
      network.stream(...frames);
      const reply = await client.send('Hi');
      assert.deepEqual([reply.error, reply.notices], [undefined, notices]);
    });
  }

  it('is not an AG-UI run that a decline has cancelled', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...agUiCall(ana), agUiPause(INTERRUPT));
    await client.send('Pay');
    network.stream({ ...FINISHED, outcome: { type: 'cancelled' } });
    assert.deepEqual((await client.decide([false])).notices, []);
  });

  const calls: [Protocol, how: string, frames: object[], blocked?: true][] = [
    ['ag-ui', 'has neither arguments nor an end', [agUiCall('')[0]!, agUiPause(INTERRUPT)], true],
    ['ag-ui', 'has an end, and takes no arguments', [...agUiCall(''), agUiPause(INTERRUPT)]],
    ['ag-ui', 'is only in a snapshot', [snapshot('{}'), { ...agUiPause(INTERRUPT), finishReason: 'length' }], true],
    ['adk', 'is only in its gate', [adkEvent([adkGate({})], { finishReason: 'MAX_TOKENS' })], true],
    ['ai-sdk', 'has no arguments, and an unclear ending', [input({}), approval('a'), finish('other')], true],
    ['ai-sdk', 'has arguments, and an unclear ending', [input(ANA), approval('a'), finish('other')]],
  ];
  for (const [protocol, how, frames, blocked] of calls) {
    it(`${blocked ? 'blocks' : 'does not block'} a call in ${protocol} that ${how}`, async (test) => {
      const { client, network } = scripted(test, protocol);
      network.stream(...frames);
      const { notices } = await client.send('Pay');
      assert.deepEqual([client.request.calls[0]!.blocked, notices.includes('callCutShort')], [blocked, !!blocked]);
    });
  }

  it('runs no page tool whose arguments break off', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.stream(...agUiCall('{"to": "A'), FINISHED);
    const reply = await client.send('Pay', { pageTools });
    assert.deepEqual([reply.of('page-call'), reply.notices], [[], ['callCutShort']]);
  });
});
