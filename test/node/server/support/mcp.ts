import { fileURLToPath } from 'node:url';
import { agUiTransport } from '../../../../src/core.js';
import { mcpTools } from '../../../../src/mcp.js';
import { toNodeHandler } from '../../../../src/server.js';
import { shop } from '../../../backends/mcp/shop.js';
import { Client } from '../../assistant/support/client.js';
import { bank } from './bank.js';
import { serve } from './serve.js';

/** The message that makes the scripted model call a tool. */
export const calling = (name, args = {}) => JSON.stringify([{ name, args }]);

/** How one of the MCP project's own servers is started. */
export function official(name, ...args) {
  const file = `../../../backends/mcp/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`;
  return { command: process.execPath, args: [fileURLToPath(new URL(file, import.meta.url)), ...args] };
}

/** Our own MCP server on loopback. With `state.status` it answers only that. A restart drops its connections and sessions. */
export async function serveShop(t, options) {
  const server = shop(options);
  const sockets = new Set();
  const listener = toNodeHandler(server.fetch);
  const { url, close } = await serve((request, response) => {
    sockets.add(request.socket);
    return server.state.status ? response.writeHead(server.state.status).end() : listener(request, response);
  });
  t.after(() => (restart(), close()));
  function restart() {
    for (const socket of sockets) socket.destroy();
    for (const session of server.sessions.values()) session.close();
    server.sessions.clear();
  }
  return { ...server, url: `${url}/mcp`, close, restart };
}

/** Our handler on loopback, with a server's tools and a scripted model. `chat` opens a conversation as someone. */
export async function assistantOn(t, server, options, assistant, ledger) {
  const { tools, close } = await mcpTools(server, options);
  const made = bank({ assistant: { tools, ...assistant }, ledger });
  const served = await serve(toNodeHandler(made.handler));
  t.after(() => (served.close(), close()));
  const chat = (user = 'ann') => new Client(agUiTransport({ endpoint: served.url, headers: { 'x-user': user } }));
  return { ...made, tools, close, chat };
}
