import { FunctionTool, LlmAgent } from '@google/adk';
import { AdkApiServer } from '@google/adk-devtools';
import { z } from 'zod';
import { closeAccount, transferFunds } from '../lib/bank.js'; // Your tools.
import { model } from '../models/adk.js'; // Your model.

const transfer = new FunctionTool({
  name: 'transfer_funds',
  description: 'Transfers money to a recipient.',
  parameters: z.object({ amount: z.number().positive(), recipient: z.string() }),
  requireConfirmation: ({ amount }) => amount >= 100,
  execute: transferFunds,
});
const close = new FunctionTool({
  name: 'close_account',
  description: 'Closes an account.',
  parameters: z.object({ account_id: z.string() }),
  requireConfirmation: true,
  execute: closeAccount,
});
const agent = new LlmAgent({ name: 'bank', model, tools: [transfer, close] });

await new AdkApiServer({
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 8000),
  allowOrigins: process.env.PAGE_ORIGIN,
  agentLoader: {
    listAgents: async () => ['bank'],
    getAgentFile: async () => ({ load: async () => agent, async [Symbol.asyncDispose]() {} }),
  },
}).start();
