import { StrandsAgent } from '@ag-ui/aws-strands';
import { createStrandsApp } from '@ag-ui/aws-strands/server';
import { Agent, BeforeToolCallEvent, tool } from '@strands-agents/sdk';
import { z } from 'zod';
import { closeAccount, model, transferFunds } from './app.js'; // Your model and your tools.

const tools = [
  tool({
    name: 'transfer_funds',
    description: 'Transfers money to a recipient.',
    inputSchema: z.object({ amount: z.number().positive(), recipient: z.string() }),
    callback: transferFunds,
  }),
  tool({
    name: 'close_account',
    description: 'Closes an account.',
    inputSchema: z.object({ account_id: z.string() }),
    callback: closeAccount,
  }),
];

function askFirst(event) {
  const { name, input } = event.toolUse;
  const needsApproval = name === 'close_account' || (name === 'transfer_funds' && input.amount >= 100);
  if (!needsApproval) return;
  const answer = event.interrupt({ name: 'approval', reason: 'Go ahead with this?' });
  if (answer?.approved !== true) event.cancel = 'Rejected by user.';
  else if (answer.editedArgs) event.toolUse.input = answer.editedArgs;
}

const agent = new StrandsAgent({
  name: 'bank',
  agent: new Agent({ model, tools, printer: false }),
  plugins: [{ name: 'approvals', initAgent: (each) => void each.addHook(BeforeToolCallEvent, askFirst) }],
});
export const app = await createStrandsApp(agent, { path: '/agent', corsOrigin: process.env.PAGE_ORIGIN ?? '*' });
const server = app.listen(process.env.PORT ?? 8000, '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
});
