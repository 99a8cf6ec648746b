// Google's own ADK API server with a scripted model, whose transfer is wrapped in runOnce. It needs tsx.
import './lib/offline.js';
import { PGlite } from '@electric-sql/pglite';
import { runOnce, sqlLedger } from '../../src/server.js';
import * as bank from './lib/bank.js';
import { HOST, announce, handleLedger } from './lib/http.js';

const { FunctionTool, LlmAgent, LogLevel, setLogLevel } = await import('@google/adk');
const { AdkApiServer } = await import('@google/adk-devtools');
const { model } = await import('./models/adk.js');

const ledger = await sqlLedger(new PGlite());
const name = 'transfer_funds';

// An app that is not wrapped, to show what the wrapping prevents.
const executors = {
  plain: bank.transferFunds,
  once: (args, { functionCallId: id, userId: user, sessionId: conversationId }) =>
    runOnce(ledger, { user, conversationId, id, name, args }, () => bank.transferFunds(args)),
};

function agentOf(app) {
  const options = { name, description: 'Transfers money.', parameters: bank.transferSchema, requireConfirmation: true };
  return new LlmAgent({ name: app, model, tools: [new FunctionTool({ ...options, execute: executors[app] })] });
}

setLogLevel(LogLevel.ERROR);
const server = new AdkApiServer({
  host: HOST,
  port: 0,
  logLevel: LogLevel.ERROR,
  agentLoader: {
    listAgents: async () => Object.keys(executors),
    getAgentFile: async (app) => ({ load: async () => agentOf(app), async [Symbol.asyncDispose]() {} }),
  },
});
server.app.use((req, res, next) => handleLedger(req, res) || next());
await server.start();
announce(server.url);
