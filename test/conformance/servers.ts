// Installs and starts a described backend.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { install, root } from '../../scripts/install.js';
import { installPython } from '../../scripts/python.js';
import type { Execution } from '../backends/start.js';
import { freePort } from '../support/free-port.js';
import type { Description } from './descriptions.js';

const HOST = '127.0.0.1';
const BACKENDS = path.join(root, 'test/backends');
const START_WITHIN_MS = 180_000;

/** All that the suite knows of a started backend. A server that stands in front of one gives another of these. */
export interface Target extends Pick<Description, 'protocol' | 'attributes' | 'catalog' | 'asksTwice'> {
  endpoint: string;
  /** The executions since the last call of this. */
  takeLedger(): Execution[];
  /** What the server has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** Installs the backend's packages if need be, and gives the program that runs it. */
export function installBackend({ runtime, folder, needs }: Description): string {
  if (runtime === 'python') return installPython(path.join('test/backends', folder));
  install('test/backends');
  for (const each of [folder, ...needs]) install(path.join('test/backends', each));
  return process.execPath;
}

/** The version of each of the backend's named packages, as installed. */
export function installedVersions(description: Description): Record<string, string> {
  const { runtime, folder, packages } = description;
  if (runtime === 'python') {
    const code = 'import sys, importlib.metadata as m; print(*map(m.version, sys.argv[1:]))';
    const versions = execFileSync(installBackend(description), ['-c', code, ...packages], { encoding: 'utf8' });
    return Object.fromEntries(packages.map((name, index) => [name, versions.trim().split(' ')[index]!]));
  }
  const manifests = packages.map((name) => path.join(BACKENDS, folder, 'node_modules', name, 'package.json'));
  return Object.fromEntries(
    manifests.map((file) => JSON.parse(readFileSync(file, 'utf8'))).map(({ name, version }) => [name, version]),
  );
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  return once(socket, 'connect')
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

/** Starts the backend on a free port of the loopback address, cut off from everything else. */
export async function startServer(description: Description, pageOrigin = `http://${HOST}`): Promise<Target> {
  const { name, folder, command, protocol, attributes, catalog, asksTwice } = description;
  const program = installBackend(description);
  const port = await freePort();
  const scratch = mkdtempSync(path.join(tmpdir(), 'conformance-'));
  const ledger = path.join(scratch, 'ledger.jsonl');
  writeFileSync(ledger, '');

  const fill = (text: string): string => text.replaceAll('{port}', `${port}`).replaceAll('{scratch}', scratch);
  const child = spawn(program, command.map(fill), {
    cwd: path.join(BACKENDS, folder),
    // Nothing else is inherited, so no server finds a key, a proxy or a cloud account.
    env: {
      PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
      HOME: scratch,
      PORT: `${port}`,
      PAGE_ORIGIN: pageOrigin,
      BANK_LEDGER: ledger,
      NODE_OPTIONS: `--import ${pathToFileURL(path.join(BACKENDS, 'lib/offline.js'))}`,
      PYTHONPATH: path.join(BACKENDS, 'python/lib'),
      PYTHONUNBUFFERED: '1',
      ...Object.fromEntries(Object.entries(description.env).map(([key, value]) => [key, fill(value)])),
    },
  });
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));

  async function stop(): Promise<void> {
    child.kill();
    const timer = setTimeout(() => child.kill('SIGKILL'), 2000);
    await exited;
    clearTimeout(timer);
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    rmSync(scratch, { recursive: true, force: true });
  }

  for (const deadline = Date.now() + START_WITHIN_MS; !(await isListening(port)); await sleep(50)) {
    if (child.exitCode === null && !child.signalCode && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${name} did not listen on port ${port}:\n${output}`);
  }

  let taken = 0;
  return {
    protocol,
    attributes,
    catalog,
    asksTwice,
    endpoint: `http://${HOST}:${port}${description.path}`,
    takeLedger() {
      const lines = readFileSync(ledger, 'utf8').split('\n').slice(taken, -1);
      taken += lines.length;
      return lines.map((line) => JSON.parse(line));
    },
    output: () => output,
    stop,
  };
}
