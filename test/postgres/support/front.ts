// A server process in front of an AI SDK agent. Told "die", it is killed just before its next request to the agent.
import { aiSdkTransport } from '../../../src/core.js';
import { createHandler, remoteAssistant, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { serve } from '../../node/server/support/serve.js';
import { connect } from './database.js';

const [place, endpoint] = process.argv.slice(2) as [string, string];
let dies = false;
process.on('message', () => process.send!((dies = true)));

function headers() {
  if (dies) process.kill(process.pid, 'SIGKILL');
  return {};
}

const handler = createHandler({
  assistant: remoteAssistant({ transport: aiSdkTransport({ endpoint, headers }) }),
  ledger: await sqlLedger((await connect(place)).client),
  identify: () => 'ann',
  lease: 5000,
});
process.on('disconnect', () => process.exit());
process.send!((await serve(toNodeHandler(handler))).url);
