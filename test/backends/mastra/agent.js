import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { closeAccount, model, transferFunds } from './app.js'; // Your model and your tools.

const transfer_funds = createTool({
  id: 'transfer_funds',
  description: 'Transfers money to a recipient.',
  inputSchema: z.object({ amount: z.number().positive(), recipient: z.string() }),
  requireApproval: true,
  execute: transferFunds,
});

const close_account = createTool({
  id: 'close_account',
  description: 'Closes an account.',
  inputSchema: z.object({ account_id: z.string() }),
  suspendSchema: z.object({ message: z.string() }),
  resumeSchema: z.object({ approved: z.boolean() }),
  execute(input, { agent: { resumeData, suspend } }) {
    if (!resumeData) return suspend({ message: 'This cannot be undone.' });
    return resumeData.approved ? closeAccount(input) : { status: 'declined' };
  },
});

const bank = new Agent({
  id: 'bank',
  name: 'Bank',
  instructions: 'You help with bank accounts.',
  model,
  tools: { transfer_funds, close_account },
});

// A paused run waits in this storage. In production, use one that outlasts the process.
export const agent = new Mastra({ agents: { bank }, storage: new InMemoryStore() }).getAgent('bank');
