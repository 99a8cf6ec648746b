// LangGraph's AG-UI adapter in front of the server in ../langgraph, at POST /graphs/<graph>. With `?outcome`, it also
// reports a pause in the standard way.
//   node langgraph-ag-ui/server.js <port>
import '../lib/offline.js';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { readArgs, serve } from '../lib/http.js';

const script = fileURLToPath(new URL('../langgraph/server.js', import.meta.url));
const graphs = spawn(process.execPath, [script, '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
graphs.on('exit', () => process.exit());
process.on('exit', () => graphs.kill());
process.on('SIGTERM', () => graphs.kill());

const listening = new Promise((resolve) => {
  createInterface(graphs.stdout).on('line', (line) => line.startsWith('listening on ') && resolve(line.split(' ')[2]));
});
const [deploymentUrl, { routeFor }] = await Promise.all([listening, import('./route.js')]);

serve(readArgs().port, '/graphs/', (body, url) => {
  const [graphId, mode] = url.slice('/graphs/'.length).split('?');
  return routeFor({ deploymentUrl, graphId, emitInterruptOutcome: mode === 'outcome' })(Response.json(body));
});
