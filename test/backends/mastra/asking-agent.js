// An agent whose tools suspend in the other ways: with a form, and with no schema at all.
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import * as bank from '../lib/bank.js';
import { model } from './app.js';

const transfer_funds = createTool({
  id: 'transfer_funds',
  description: 'Transfers money to a recipient.',
  inputSchema: bank.transferSchema,
  resumeSchema: z.object({ speed: z.enum(['normal', 'instant']) }),
  async execute(input, { agent: { resumeData, suspend } }) {
    if (!resumeData) return suspend({ message: 'How fast?', fee: 2 });
    return { ...(await bank.transferFunds(input)), ...resumeData };
  },
});

const close_account = createTool({
  id: 'close_account',
  description: 'Closes an account.',
  inputSchema: bank.closeSchema,
  execute: (input, { agent: { resumeData, suspend } }) => (resumeData ? bank.closeAccount(input) : suspend({})),
});

const tools = { transfer_funds, close_account };
const asking = new Agent({ id: 'asking', name: 'Asking', instructions: 'You help with bank accounts.', model, tools });

export const askingAgent = new Mastra({ agents: { asking }, storage: new InMemoryStore() }).getAgent('asking');
