// A server process set up as the docs say. Its tool ends a moment after SIGTERM.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { sqlLedger, toNodeHandler } from '../../../src/server.js';
import { bank } from '../../node/server/support/bank.js';
import { serve } from '../../node/server/support/serve.js';
import { snippet } from '../../support/docs.js';

const pool = new pg.Pool({ connectionString: process.argv[2] });
const { handler } = bank({
  ledger: await sqlLedger(pool),
  tool: {
    async handler() {
      process.send!('started');
      await once(process, 'SIGTERM');
      return sleep(300, 'Paid.');
    },
  },
});
const server = await serve(toNodeHandler(handler));
const { stopOnSigterm } = await import(
  `data:text/javascript,${encodeURIComponent(snippet('server.md', 'Shutting down', 'js'))}`
);
stopOnSigterm(handler, server, pool);
process.send!(server.url);
