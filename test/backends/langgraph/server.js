// LangGraph's own server, as `langgraphjs dev` starts it, with the graphs of langgraph.json.
//   node langgraph/server.js <port>
import '../lib/offline.js';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { HOST, announce, readArgs } from '../lib/http.js';

const { startServer } = await import('@langchain/langgraph-api/server');

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const { graphs } = JSON.parse(readFileSync(here('langgraph.json'), 'utf8'));

// The server keeps its threads in its working folder.
const cwd = mkdtempSync(path.join(tmpdir(), 'langgraph-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));
process.on('SIGTERM', () => process.exit());

const { host } = await startServer({
  host: HOST,
  port: readArgs().port,
  nWorkers: 10,
  cwd,
  graphs: Object.fromEntries(Object.entries(graphs).map(([name, file]) => [name, here(file)])),
  http: { app: here('ledger.js') },
});
announce(`http://${host}`);
