// Runs the built command as a user does. A script stands in for the language model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { root } from '../../../../scripts/install.js';
import { completion } from '../../providers/support.js';
import { serve } from '../../server/support/serve.js';

export const BIN = path.resolve(root, process.env.DIST ?? 'dist', 'lib/cli/bin.js');
/** Optimising PGlite's WebAssembly costs a short run more time than it saves. */
const PROGRAM = [process.execPath, '--liftoff-only', BIN];
export const SECRET = 'a secret for tests, of more than 32 characters';

const scratch = mkdtempSync(path.join(tmpdir(), 'command-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files. An object is written as JSON. */
export function folderWith(files = {}): string {
  const folder = mkdtempSync(path.join(scratch, 'a folder '));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(path.join(folder, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** Starts a program in a process group of its own, so that `stop` reaches whatever a shell or npx starts. */
export function launchProgram([program, ...args], { cwd = scratch, env = {} } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, PORT: '0', HOST: '', ...env }, detached: true });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (printed[name] += chunk));
  let hasEnded = false;
  const ended = once(child, 'close').then(([code]) => ((hasEnded = true), { code, ...printed }));
  return {
    printed,
    ended,
    pid: child.pid,
    stop: (signal = 'SIGTERM') => (hasEnded || process.kill(-child.pid, signal), ended),
    /** Waits until it prints a match, and gives the first group. */
    prints: (pattern: RegExp) =>
      new Promise<string>((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(`${printed.stdout}\n${printed.stderr}`);
          if (match) resolve(match[1]);
        };
        for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
        look();
        void ended.then(() => reject(new Error(`It never printed ${pattern}:\n${printed.stdout}${printed.stderr}`)));
      }),
  };
}

/** Runs the command to its end, and gives `{code, stdout, stderr}`. */
export const command = (args: string[], options?) => launchProgram([...PROGRAM, ...args], options).ended;

/** Starts `serve`, and waits until it listens. `t` is a test, or `{after}`. */
export async function startServe(t, file: string, options?) {
  const server = launchProgram([...PROGRAM, 'serve', file], options);
  t.after(() => server.stop('SIGKILL'));
  return { ...server, url: await server.prints(/^listening on (\S+)\n/m) };
}

/** An OpenAI-compatible API that answers the message `TOOL {json}` with that call, and anything else with text. */
export async function scriptedModel(t, key?: string) {
  const requests = [];
  const server = await serve(async (request, response) => {
    if (key && request.headers.authorization !== `Bearer ${key}`) {
      return void response.writeHead(401).end(`Incorrect key: ${request.headers.authorization}`);
    }
    if (request.url === '/v1/models') return void response.end(JSON.stringify({ data: [{ id: 'scripted' }] }));
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    const { role, content } = body.messages.at(-1);
    const [, wanted, args] = (role === 'user' && /^(\S+) (\{.*\})$/s.exec(content)) || [];
    const names = body.tools?.map((tool) => tool.function.name) ?? [];
    const name = names.find((each) => wanted && each.startsWith(wanted.replace('.', '_')));
    const reply = completion([name ? { id: `call_${requests.length}`, name, args } : 'Anything else?']);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  t.after(server.close);
  return { url: `${server.url}/v1`, requests };
}
