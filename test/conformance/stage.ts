// What all backends share: one browser, and a site of another origin that serves the built chat.
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launch } from '../e2e/support/browser.js';
import { startSite } from '../e2e/support/site.js';

const CACHED = { 'cache-control': 'max-age=3600, immutable' };

async function bundle(file: string): Promise<string> {
  const lib = { entry: fileURLToPath(new URL(file, import.meta.url)), formats: ['es'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { lib, write: false, rolldownOptions: { output: { codeSplitting: false } } },
  });
  return output[0].code;
}

export async function openStage() {
  const deadline = await bundle('deadline.ts');
  const [browser, site] = await Promise.all([
    launch(),
    startSite(({ url }, response) => {
      if (url === '/deadline.js') response.writeHead(200, { 'content-type': 'text/javascript' }).end(deadline);
      else response.writeHead(404).end();
    }, CACHED),
  ]);
  return { browser, site, close: () => Promise.all([browser.close(), site.close()]) };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
