// Google's own ADK API server with a scripted model.
//   node adk.js <port>
// Apps:
//   bank           plain yes or no, with the framework's own hint.
//   bank_editable  transfers carry a hint and a payload, and use the payload that comes back.
//   bank_dynamic   asks only from inside the tool; 2.0.0 refuses every answer to it.
//   office         has the tools of adk-office.js, which pause in ADK's other ways.
//   pipeline       a SequentialAgent, whose second step is the bank. So is resumable_pipeline, in a resumable app.
import './lib/offline.js';
import * as bank from './lib/bank.js';
import { HOST, announce, handleLedger, readArgs } from './lib/http.js';

const { App, FunctionTool, InMemorySessionService, LlmAgent, LogLevel, setLogLevel } = await import('@google/adk');
const { AdkApiServer } = await import('@google/adk-devtools');
const { model } = await import('./models/adk.js');
const { officeTools } = await import('./adk-office.js');
const { pipelineOf } = await import('./adk-pipeline.js');

const transferOptions = {
  name: 'transfer_funds',
  description: 'Transfers money to a recipient.',
  parameters: bank.transferSchema,
};
const isLarge = ({ amount }) => amount >= bank.CONFIRM_FROM;

// Asks from inside the tool, which is the only way to send a custom hint and payload.
function transferAfterAsking(args, context) {
  if (!isLarge(args)) return bank.transferFunds(args);
  const decision = context.toolConfirmation;
  if (!decision) {
    context.requestConfirmation({ hint: `Confirm transfer of $${args.amount} to ${args.recipient}.`, payload: args });
    return { error: 'Waiting for confirmation.' };
  }
  if (!decision.confirmed) return { error: 'Transfer rejected by user.', reason: decision.payload?.reason };
  return bank.transferFunds(bank.transferSchema.parse(decision.payload ?? args));
}

// Declares the gate as well, which @google/adk 2.0.0 needs before it accepts the answer.
class DeclaredGateTool extends FunctionTool {
  async checkRequireConfirmation(args) {
    return isLarge(args);
  }
}

const transferTools = {
  bank: new FunctionTool({ ...transferOptions, requireConfirmation: isLarge, execute: bank.transferFunds }),
  bank_editable: new DeclaredGateTool({ ...transferOptions, execute: transferAfterAsking }),
  bank_dynamic: new FunctionTool({ ...transferOptions, execute: transferAfterAsking }),
};
const closeTool = new FunctionTool({
  name: 'close_account',
  description: 'Closes an account.',
  parameters: bank.closeSchema,
  requireConfirmation: true,
  execute: bank.closeAccount,
});

const agents = new Map(
  Object.entries(transferTools).map(([name, transferTool]) => [
    name,
    new LlmAgent({ name, model, tools: [transferTool, closeTool] }),
  ]),
);
agents.set('office', new LlmAgent({ name: 'office', model, tools: officeTools(closeTool) }));
agents.set('pipeline', pipelineOf([transferTools.bank, closeTool]));
const resumable = { name: 'resumable_pipeline', resumabilityConfig: { isResumable: true } };
agents.set(resumable.name, new App({ ...resumable, rootAgent: pipelineOf([transferTools.bank, closeTool]) }));

// Hands the server these in-memory agents instead of compiling agent files from a folder.
const agentLoader = {
  listAgents: async () => [...agents.keys()],
  async getAgentFile(name) {
    if (!agents.has(name)) throw new Error(`No such app: ${name}`);
    return { load: async () => agents.get(name), async [Symbol.asyncDispose]() {} };
  },
};

// A server that keeps its sessions across a restart: ADK_SESSION is one, as its API gave it.
const sessionService = new InMemorySessionService();
if (process.env.ADK_SESSION) {
  const { appName, userId, id: sessionId, state, events } = JSON.parse(process.env.ADK_SESSION);
  const session = await sessionService.createSession({ appName, userId, sessionId, state });
  for (const event of events) await sessionService.appendEvent({ session, event });
}

setLogLevel(LogLevel.ERROR);
const server = new AdkApiServer({
  host: HOST,
  port: readArgs().port,
  allowOrigins: '*',
  logLevel: LogLevel.ERROR,
  agentLoader,
  sessionService,
});
server.app.use((req, res, next) => handleLedger(req, res) || next());
await server.start();
announce(server.url);
