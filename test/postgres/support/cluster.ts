import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { freePort } from '../../support/free-port.js';

const DEBIAN = '/usr/lib/postgresql';

function findProgram(name: string): string | undefined {
  const newest = existsSync(DEBIAN) && Math.max(...readdirSync(DEBIAN).map(Number));
  const folders = [
    process.env.PG_BIN,
    newest && `${DEBIAN}/${newest}/bin`,
    ...(process.env.PATH ?? '').split(path.delimiter),
  ];
  return folders.flatMap((folder) => (folder ? path.join(folder, name) : [])).find((file) => existsSync(file));
}

export const hasPostgres = (): boolean => !!findProgram('initdb');

function program(name: string): string {
  const found = findProgram(name);
  if (!found)
    throw new Error(`${name} was not found. Install PostgreSQL, or set PG_BIN to the folder of its programs.`);
  return found;
}

/** PostgreSQL refuses to run as root. */
function account(): { uid: number; gid: number } | undefined {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
}

export interface Cluster {
  url: string;
  restart(whileDown?: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

/** Starts a throw-away PostgreSQL on a free port of the loopback address. */
export async function startCluster(): Promise<Cluster> {
  const owner = account();
  const cwd = mkdtempSync(path.join(tmpdir(), 'ledger-postgres-'));
  if (owner) chownSync(cwd, owner.uid, owner.gid);
  const password = randomUUID();
  writeFileSync(path.join(cwd, 'password'), password);
  const init = [
    '-D',
    'data',
    '-U',
    'test',
    '-A',
    'scram-sha-256',
    '--pwfile=password',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ];
  execFileSync(program('initdb'), init, { cwd, ...owner });

  const port = await freePort();
  const settings = ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-c', 'lc_messages=C'];
  async function start(): Promise<() => Promise<unknown>> {
    const server = spawn(program('postgres'), settings, { cwd, ...owner, stdio: ['ignore', 'ignore', 'pipe'] });
    const exited = once(server, 'exit');
    await new Promise<void>((resolve, reject) => {
      let log = '';
      server.stderr.on('data', (data) => (log += data).includes('ready to accept connections') && resolve());
      void exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
    return () => (server.kill('SIGINT'), exited);
  }

  let halt = await start();
  return {
    url: `postgres://test:${password}@127.0.0.1:${port}/postgres`,
    async restart(whileDown) {
      await halt();
      await whileDown?.();
      halt = await start();
    },
    async stop() {
      await halt();
      rmSync(cwd, { recursive: true });
    },
  };
}
