// The AG-UI project's own Strands adapter (POST /agent) with a scripted model.
//   node strands/server.js <port>
// It has its own package.json because this adapter cannot load @ag-ui/core 1.x.
// Keeps each thread in memory. The adapter sends no toolCallId or responseSchema; the
// { approved, editedArgs, reason } payload is read by the approval hook below.
import '../lib/offline.js';
import * as bank from '../lib/bank.js';
import { HOST, announce, handleLedger, readArgs } from '../lib/http.js';

const { Agent, BeforeToolCallEvent, tool } = await import('@strands-agents/sdk');
const { StrandsAgent } = await import('@ag-ui/aws-strands');
const { createStrandsApp } = await import('@ag-ui/aws-strands/server');
const { model } = await import('./model.js');

function askFirst(event) {
  const { name, input } = event.toolUse;
  const gated = name === 'close_account' || (name === 'transfer_funds' && input.amount >= bank.CONFIRM_FROM);
  if (!gated) return;
  const answer = event.interrupt({ name: 'approval', reason: `Run ${name} with ${JSON.stringify(input)}?` });
  if (answer?.approved !== true) event.cancel = `Rejected by user. ${answer?.reason ?? ''}`.trim();
  else if (answer.editedArgs) event.toolUse.input = answer.editedArgs;
}

const agent = new Agent({
  model,
  printer: false,
  tools: [
    tool({
      name: 'transfer_funds',
      description: 'Transfers money to a recipient.',
      inputSchema: bank.transferSchema,
      callback: bank.transferFunds,
    }),
    tool({
      name: 'close_account',
      description: 'Closes an account.',
      inputSchema: bank.closeSchema,
      callback: bank.closeAccount,
    }),
  ],
});
const approvals = {
  name: 'approvals',
  initAgent: (threadAgent) => void threadAgent.addHook(BeforeToolCallEvent, askFirst),
};

const app = await createStrandsApp(new StrandsAgent({ agent, name: 'bank', plugins: [approvals] }), {
  path: '/agent',
  corsOrigin: '*',
});
app.use((req, res, next) => handleLedger(req, res) || next());
const server = app.listen(readArgs().port, HOST, () => announce(`http://${HOST}:${server.address().port}`));
