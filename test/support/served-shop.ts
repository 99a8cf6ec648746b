// The built `serve` command before a real MCP server. A script stands in for the language model.
import { spawn, execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { SignJWT } from 'jose';
import { toNodeHandler } from '../../src/server.js';
import { shop } from '../backends/mcp/shop.js';
import { modelServer } from '../node/server/support/model-server.js';
import { serve } from '../node/server/support/serve.js';

const BIN = path.resolve(Object.values(JSON.parse(readFileSync('package.json', 'utf8')).bin)[0]);

export const SECRET = 'a secret for tests, of 32 characters or more';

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
  const folder = mkdtempSync(path.join(tmpdir(), 'served-shop-'));
  const file = path.join(folder, 'assistant.jsonc');
  const running = new Set();
  const command = (...args) => [process.execPath, ['--liftoff-only', BIN, ...args]];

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
    const child = spawn(...command('serve', file), { cwd: folder, env: { ...process.env, PORT: '0', ...env } });
    const exited = once(child, 'close').then(([code]) => (running.delete(kill), code));
    const kill = (signal = 'SIGTERM') => (child.kill(signal), exited);
    running.add(kill);
    let output = '';
    const heard = new EventTarget();
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => ((output += data), heard.dispatchEvent(new Event('data'))));
    }
    const ended = exited.then(() => Promise.reject(new Error(output)));
    ended.catch(() => {});
    async function printed(pattern) {
      while (!pattern.test(output)) await Promise.race([once(heard, 'data'), ended]);
      return pattern.exec(output);
    }
    const [, url] = await printed(/listening on (\S+)\n/);
    const lines = () => (output.match(/^\{.*/gm) ?? []).map((line) => JSON.parse(line));
    return { url, kill, printed, lines, output: () => output };
  }

  const run = async (name, ...flags) =>
    (await promisify(execFile)(...command(name, file, ...flags), { cwd: folder })).stdout;

  /** Runs a snippet of the manual, in which `npx tool-confirmation` is the built command. */
  async function shell(code, env = {}) {
    const script = code.replaceAll('npx tool-confirmation', '"$0" --liftoff-only "$1"');
    const options = { cwd: folder, env: { ...process.env, ...env } };
    return (await promisify(execFile)('sh', ['-ec', script, process.execPath, BIN], options)).stdout;
  }

  async function close() {
    await Promise.all([...running].map((kill) => kill('SIGKILL')));
    mcpServer.close();
    model.close();
    rmSync(folder, { recursive: true });
  }

  return { mcp, folder, configure, start, run, shell, close };
}
