// Mastra through its AG-UI adapter, at POST /agents/bank and /agents/asking.
//   node mastra/server.js <port>
import '../lib/offline.js';
import { readArgs, serve } from '../lib/http.js';

const { agent } = await import('./agent.js');
const { askingAgent } = await import('./asking-agent.js');
const { routeFor } = await import('./route.js');

const routes = { '/agents/bank': routeFor(agent), '/agents/asking': routeFor(askingAgent) };

serve(readArgs().port, '/agents/', (body, url) => routes[url](Response.json(body)));
