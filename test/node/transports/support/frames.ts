import { isObject, type Json } from '../../../../src/model/json/json.js';
import { asText } from '../../../../src/transports/wire.js';
import type { Protocol } from './client.js';
import { sse } from './network.js';

export const adkEvent = (parts: object[], more = {}) => ({
  author: 'bank',
  content: { role: 'model', parts },
  ...more,
});

export const adkGate = (args: Json, toolConfirmation = {}, id = 'call') => ({
  functionCall: {
    id: `gate-${id}`,
    name: 'adk_request_confirmation',
    args: { originalFunctionCall: { id, name: 'pay', args }, toolConfirmation },
  },
});

export const agUiCall = (delta: string, toolCallId = 'call') => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'pay' },
  { type: 'TOOL_CALL_ARGS', toolCallId, delta },
  { type: 'TOOL_CALL_END', toolCallId },
];

export const FINISHED = { type: 'RUN_FINISHED' };
export const agUiPause = (...interrupts: object[]) => ({ ...FINISHED, outcome: { type: 'interrupt', interrupts } });
export const INTERRUPT = { id: 'gate', reason: 'tool_call', toolCallId: 'call' };

const repeat = (times: number, ...frames: object[]): object[] => Array<object[]>(times).fill(frames).flat();
const parsed = (template: string, args: string): string => template.replace('"ARGS"', () => args);

/** The same replies in each protocol, as response bodies. `args` is JSON text. */
export const SCRIPTS: Record<
  Protocol,
  {
    says(text: string): string;
    asks(args: string, times?: number): string;
    succeeds(times?: number): string;
    answers(result: Json): string;
  }
> = {
  emissary: {
    says: (text) => text,
    asks: (args) => `TOOL_CONFIRMATION: {"tools": ["pay"], "configs": {"pay": ${args}}}`,
    succeeds: () => '{"answer": "", "tools_used": ["pay"], "metadata": {"tool_results": {"pay": "paid"}}}',
    answers: (pay) => JSON.stringify({ answer: '', tools_used: ['pay'], metadata: { tool_results: { pay } } }),
  },
  adk: {
    says: (text) => sse(adkEvent([{ text }], { partial: true }), adkEvent([{ text }])),
    asks: (args, times = 1) => parsed(sse(adkEvent([adkGate('ARGS')])), args).repeat(times),
    succeeds: (times = 1) => sse(...repeat(times, adkEvent([{ functionResponse: { id: 'call', response: 'paid' } }]))),
    answers: (result) =>
      sse(adkEvent([{ functionResponse: { id: 'call', response: isObject(result) ? result : { result } } }])),
  },
  'ai-sdk': {
    says: (delta) => sse({ type: 'text-delta', id: 't', delta }, { type: 'finish' }),
    asks(args, times = 1) {
      const input = { type: 'tool-input-available', toolCallId: 'call', toolName: 'pay', input: 'ARGS' };
      const approval = { type: 'tool-approval-request', toolCallId: 'call', approvalId: 'gate' };
      return parsed(sse(input, approval), args).repeat(times) + sse('[DONE]');
    },
    succeeds: (times = 1) =>
      sse(...repeat(times, { type: 'tool-output-available', toolCallId: 'call', output: 'paid' }), '[DONE]'),
    answers: (output) => sse({ type: 'tool-output-available', toolCallId: 'call', output }, '[DONE]'),
  },
  'ag-ui': {
    says: (delta) => sse({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta }, FINISHED),
    asks: (args, times = 1) => sse(...repeat(times, ...agUiCall(args), agUiPause(INTERRUPT))),
    succeeds: (times = 1) =>
      sse(...repeat(times, { type: 'TOOL_CALL_RESULT', toolCallId: 'call', content: 'paid' }), FINISHED),
    answers: (result) => sse({ type: 'TOOL_CALL_RESULT', toolCallId: 'call', content: asText(result) }, FINISHED),
  },
};
