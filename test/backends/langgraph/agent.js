import { createAgent, humanInTheLoopMiddleware } from 'langchain';
import { model } from './model.js';
import { closeAccount, transferFunds } from './tools.js';

export const interruptOn = {
  transfer_funds: {
    allowedDecisions: ['approve', 'edit', 'reject'],
    when: ({ toolCall }) => toolCall.args.amount >= 100,
  },
  close_account: { allowedDecisions: ['approve', 'reject'], description: 'This cannot be undone.' },
};

export const agent = createAgent({
  model,
  tools: [transferFunds, closeAccount],
  middleware: [humanInTheLoopMiddleware({ interruptOn })],
});
