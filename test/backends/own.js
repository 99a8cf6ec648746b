// This package's own server, from its built files, with a scripted model and a database in memory.
import { createServer } from 'node:http';
import { PGlite } from '@electric-sql/pglite';
import { createAssistant, defineTool, scriptedProvider } from '../../dist/lib/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../dist/lib/server.js';
import * as bank from './lib/bank.js';

const tools = [
  defineTool({
    name: 'transfer_funds',
    description: 'Transfers money to a recipient.',
    input: bank.transferSchema,
    suggestConfirmation: ({ amount }) => amount >= bank.CONFIRM_FROM,
    handler: bank.transferFunds,
  }),
  defineTool({
    name: 'close_account',
    description: 'Closes an account.',
    input: bank.closeSchema,
    suggestConfirmation: true,
    handler: bank.closeAccount,
  }),
];

const provider = scriptedProvider(({ text, results }) => {
  const told = results.map(({ name, block }) => ({ tool: name, output: block.content }));
  const step = bank.scriptedStep(text, told);
  return { text: step.text, calls: step.calls };
});

const handler = createHandler({
  assistant: createAssistant({ tools, provider }),
  ledger: await sqlLedger(new PGlite()),
  identify: () => 'ann',
  allowedOrigins: [process.env.PAGE_ORIGIN],
});
createServer(toNodeHandler(handler)).listen(process.env.PORT, '127.0.0.1');
