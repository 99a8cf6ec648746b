// The built `serve` command before a real MCP server. A script stands in for the language model.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { SignJWT } from 'jose';
import { toNodeHandler } from '../../src/server.js';
import { shop } from '../backends/mcp/shop.js';
import { BIN, command, folderWith, launchProgram, SECRET } from '../node/cli/support/command.js';
import { modelServer } from '../node/server/support/model-server.js';
import { serve } from '../node/server/support/serve.js';

export { SECRET };

export const tokenFor = (claims, key = SECRET, alg = 'HS256') =>
  new SignJWT({ exp: Math.floor(Date.now() / 1000) + 600, ...claims })
    .setProtectedHeader({ alg })
    .sign(typeof key === 'string' ? new TextEncoder().encode(key) : key);

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** "Refund 20" proposes that call, "Fail" fails, and anything else gets a few words. */
function script({ messages, tools }) {
  const { role, content } = messages.at(-1);
  const text = JSON.stringify(content);
  const amount = /Refund (\d+)/.exec(text)?.[1];
  if (role !== 'user') return 'That is settled.';
  if (text.includes('Fail')) return 400;
  const { name } = tools.find((tool) => tool.function.name.includes('refund')).function;
  return amount ? { name, args: `{"amount":${amount}}` } : 'How can I help?';
}

export async function servedShop() {
  const mcp = shop();
  const mcpServer = await serve(toNodeHandler((request) => mcp.fetch(request)));
  const model = await modelServer(script);
  const folder = folderWith();
  const file = path.join(folder, 'assistant.jsonc');
  const started = [];

  function configure(more = {}) {
    const config = {
      model: { url: `${model.url}/v1`, name: 'scripted' },
      mcpServers: { shop: { url: `${mcpServer.url}/mcp`, headers: { 'X-User': '{user}' } } },
      tools: { 'orders.refund': { title: 'Refund {amount}', formats: { amount: { currency: 'EUR' } } } },
      auth: { secret: SECRET },
      ...more,
    };
    writeFileSync(file, JSON.stringify(config));
  }

  /** Starts a process with the latest configuration, and waits until it listens. */
  async function start(env = {}) {
    const server = launchProgram([process.execPath, '--liftoff-only', BIN, 'serve', file], { cwd: folder, env });
    started.push(server);
    const { printed } = server;
    return {
      url: await server.prints(/^listening on (\S+)\n/m),
      kill: async () => (await server.stop()).code,
      printed: server.prints,
      output: () => printed.stdout + printed.stderr,
      lines: () =>
        printed.stdout
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => JSON.parse(line)),
    };
  }

  const run = async (name, ...flags) => (await command([name, file, ...flags])).stdout;

  /** Runs a snippet of the manual, in which `npx --no -- tool-confirmation` is the built command. */
  async function shell(code, env = {}) {
    const script = code.replaceAll('npx --no -- tool-confirmation', '"$0" --liftoff-only "$1"');
    const options = { cwd: folder, env: { ...process.env, ...env } };
    return (await promisify(execFile)('sh', ['-ec', script, process.execPath, BIN], options)).stdout;
  }

  async function close() {
    await Promise.all(started.map((server) => server.stop('SIGKILL')));
    mcpServer.close();
    model.close();
  }

  return { mcp, folder, configure, start, run, shell, close };
}
