import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** Starts the demo as `npm start` does, on a free port and with a ledger of its own. */
export async function startDemo() {
  const folder = await mkdtemp(path.join(tmpdir(), 'demo-'));
  const env = {
    ...process.env,
    PORT: '0',
    DEMO_DATA: path.join(folder, 'ledger'),
    DEMO_CACHE: path.join(folder, 'vite'),
  };
  const child = spawn(process.execPath, ['node_modules/vite/bin/vite.js'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (data) => {
      const address = stripVTControlCharacters(String(data)).match(/http:\/\/127\.0\.0\.1:\d+/);
      if (address) resolve(address[0]);
    });
    exited.then(() => reject(new Error('The demo ended before it listened.')));
  });
  return {
    url,
    async close() {
      child.kill();
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
