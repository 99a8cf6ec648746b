// The server whose turns are measured. A script stands in for the model.
import { MemoryLedger } from '../../src/assistant/calls/memory-ledger.js';
import { createAssistant, scriptedProvider, type AssistantOptions } from '../../src/core.js';
import { createHandler, type Ledger } from '../../src/server.js';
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
