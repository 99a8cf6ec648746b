// The server whose turns are measured. A script stands in for the model.
import { randomUUID } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import { MemoryLedger } from '../../src/assistant/calls/memory-ledger.js';
import { aiSdkTransport, createAssistant, scriptedProvider, type AssistantOptions } from '../../src/core.js';
import { createHandler, remoteAssistant, type Ledger } from '../../src/server.js';
import { payTool } from '../node/assistant/support/fixtures.js';

/** It gets a card. */
export const ASK = 'Please pay Bob 200 for the invoice that came this morning.';
/** It gets a result of 100 kB, without a card. */
export const ASK_FOR_MUCH = 'List my orders.';
/** Under load, the model never ends its answer to it. */
export const ASK_AND_WAIT = 'Think it over.';
export const ANSWER = 'That is done. The payment should reach Bob within two working days.';

const ORDERS = Array.from({ length: 1700 }, (_, id) => ({ id, name: 'Ann Lee', total: 12.5, status: 'shipped' }));

export const script = scriptedProvider(({ text, results }) => {
  const amount = { [ASK]: 200, [ASK_FOR_MUCH]: 1 }[text];
  if (results.length) return ANSWER;
  return amount ? { text: 'One moment.', calls: [{ name: 'pay', args: { amount, to: 'Bob' } }] } : 'Hello.';
});

export function paymentHandler(ledger: Ledger = new MemoryLedger(), options: Partial<AssistantOptions> = {}) {
  const { tool } = payTool({
    suggestConfirmation: ({ amount }) => amount > 1,
    handler: ({ amount }) => (amount > 1 ? { paid: amount } : ORDERS),
  });
  const assistant = createAssistant({ tools: [tool], provider: script, ...options });
  return createHandler({ assistant, ledger, identify: () => 'ann' });
}

const said = (id: string, delta: string): object[] => [
  { type: 'text-start', id },
  { type: 'text-delta', id, delta },
  { type: 'text-end', id },
];

/** The same turn from a scripted agent that speaks the AI SDK's protocol. */
export const paymentAgent: RequestListener = async (request, response) => {
  const { role, parts } = (await json(request)).messages.at(-1);
  const toolCallId = role === 'user' ? randomUUID() : parts.find((part) => part.toolCallId).toolCallId;
  const asks = [
    ...said('asking', 'One moment.'),
    { type: 'tool-input-available', toolCallId, toolName: 'pay', input: { amount: 200, to: 'Bob' } },
    { type: 'tool-approval-request', toolCallId, approvalId: randomUUID() },
  ];
  const pays = [{ type: 'tool-output-available', toolCallId, output: { paid: 200 } }, ...said('answer', ANSWER)];
  const frames = [...(role === 'user' ? asks : pays), { type: 'finish' }].map((frame) => JSON.stringify(frame));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end([...frames, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
};

export function agentHandler(ledger: Ledger, endpoint: string, historyLimit: number) {
  const assistant = remoteAssistant({ transport: aiSdkTransport({ endpoint }), historyLimit });
  return createHandler({ assistant, ledger, identify: () => 'ann' });
}
