// A server process for the crash tests. Each run of its tool adds a line to a file, which a kill does not undo.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAssistant } from '../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { parrot, payTool } from '../../node/assistant/support/fixtures.js';
import { identify, over500 } from '../../node/server/support/approvers.js';
import { serve } from '../../node/server/support/serve.js';
import { connect } from './database.js';

const [place, runsFile] = process.argv.slice(2) as [string, string];
let runsLeft = Infinity;
process.on('message', (runs) => (runsLeft = Number(runs)));

const { tool } = payTool({
  approval: over500,
  async handler(_, { conversationId }) {
    appendFileSync(runsFile, `${conversationId}\n`);
    // Killed at the worst moment: the payment is made, and its result is not yet recorded.
    if (--runsLeft === 0) process.kill(process.pid, 'SIGKILL');
    await sleep(5);
  },
});
const handler = createHandler({
  assistant: createAssistant({ tools: [tool], provider: parrot, expiresIn: Infinity }),
  ledger: await sqlLedger((await connect(place)).client),
  identify,
  lease: 5000,
});
process.on('disconnect', () => process.exit());
process.send!((await serve(toNodeHandler(handler))).url);
