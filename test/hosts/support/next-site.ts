import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { axeFindings, launch, visit } from '../../e2e/support/browser.js';
import { copyOut, env, installTarball, pack, run } from './packages.js';

/** The shop, with the pages of test/hosts/next added, so that one build serves every test. */
async function build(): Promise<string> {
  const app = await copyOut('shop');
  await cp(await copyOut('next'), app, { recursive: true });
  await installTarball(app, await pack());
  await run(app, 'npm', 'run', 'build');
  return app;
}

/** Set NEXT_APP to test a copy that is already built. */
export const app = process.env.NEXT_APP ?? (await build());

const next = path.join(app, 'node_modules/next/dist/bin/next');
const server = spawn(process.execPath, ['--liftoff-only', next, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
  cwd: app,
  env: { ...env, NO_COLOR: '1', APPROVAL_SECRET: randomUUID() },
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.once('exit', () => server.kill());

const log: string[] = [];
const output = createInterface(server.stdout).on('line', (line) => log.push(line));

/** Starts to collect the server's log. Each function takes a pattern for the lines that it wants. */
export function watchLog(start = log.length) {
  const lines = (pattern: RegExp): string[] => log.slice(start).filter((line) => pattern.test(line));
  async function first(pattern: RegExp): Promise<string> {
    while (!lines(pattern).length) await once(output, 'line', { signal: AbortSignal.timeout(60_000) });
    return lines(pattern)[0];
  }
  return { lines, first };
}

export const [origin] = (await watchLog(0).first(/Local:/)).match(/http:\S+/);
export const browser = await launch();

after(async () => {
  await browser.close();
  server.kill();
  await once(server, 'exit');
});

/** Opens a page of the shop as a member of its staff. */
export function visitAs(t, user: string, route: string, options = {}) {
  const cookies = [{ name: 'user', value: user, domain: '127.0.0.1', path: '/' }];
  return visit(t, browser, origin + route, { storageState: { cookies }, ...options });
}

/** What axe finds once Confirm has faded in, since a colour on its way has less contrast. */
export async function findingsWithCard(page): Promise<string[]> {
  const confirm = page.locator('[data-testid="confirm-tools"]:enabled');
  await confirm.evaluate((button) => button.getAnimations().forEach((animation) => animation.finish()));
  return axeFindings(page);
}
