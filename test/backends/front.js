// This package's server in front of another backend, from its built files. AGENTS gives the one behind each path.
import { createServer } from 'node:http';
import { PGlite } from '@electric-sql/pglite';
import { adkTransport, agUiTransport, aiSdkTransport, langGraphTransport } from '../../dist/lib/core.js';
import { createHandler, remoteAssistant, sqlLedger, toNodeHandler } from '../../dist/lib/server.js';

const TRANSPORTS = {
  adk: adkTransport,
  'ag-ui': agUiTransport,
  'ai-sdk': aiSdkTransport,
  langgraph: langGraphTransport,
};
const ledger = await sqlLedger(new PGlite());

const listeners = new Map(
  Object.entries(JSON.parse(process.env.AGENTS)).map(([path, { protocol, tools, ...options }]) => {
    const assistant = remoteAssistant({ transport: TRANSPORTS[protocol](options), tools });
    const allowedOrigins = [process.env.PAGE_ORIGIN];
    return [path, toNodeHandler(createHandler({ assistant, ledger, identify: () => 'ann', allowedOrigins }))];
  }),
);
createServer((request, response) => listeners.get(request.url.split(/[/?]/)[1])(request, response)).listen(
  process.env.PORT,
  '127.0.0.1',
);
