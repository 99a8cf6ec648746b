import express from 'express';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { serve } from '../../node/server/support/serve.js';

/** Builds the demo as `npm run build:demo` does, and serves its files from a subfolder. `missed` lists any other request. */
export async function startStaticDemo() {
  const folder = await mkdtemp(path.join(tmpdir(), 'static-demo-'));
  await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder]);
  const missed: string[] = [];
  const app = express()
    .use('/site', express.static(folder))
    .use((request, response) => response.sendStatus(missed.push(request.url) && 404));
  const server = await serve(app);
  return {
    url: `${server.url}/site`,
    missed,
    async close() {
      server.close();
      await rm(folder, { recursive: true });
    },
  };
}
