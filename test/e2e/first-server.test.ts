// Follows docs/first-server.md in an empty folder. Links to the checkout's packages stand in for `npm install`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { root } from '../../scripts/install.js';
import { snippet } from '../support/docs.js';
import { launch, say, statusOf, visit } from './support/browser.js';
import { confirm, press } from './support/sight.js';

const step = (heading: string, language: string) => snippet('first-server.md', heading, language);

const folder = mkdtempSync(path.join(tmpdir(), 'first-server-'));
let browser;
before(async () => void (browser = await launch()));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function install(): void {
  const { name, version } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  const [tarball, ...packages] = /^npm install (.*)$/m.exec(step('1. Install', 'sh'))[1].split(' ');
  assert.equal(tarball, `./${name}-${version}.tgz`);
  for (const each of [name, ...packages]) {
    const link = path.join(folder, 'node_modules', each);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(each === name ? root : path.join(root, 'node_modules', each), link);
  }
  writeFileSync(path.join(folder, 'package.json'), '{"type": "module"}');
}

/** Runs `node server.js`. `stop` gives what it printed after its address. */
async function startServer(t) {
  const options = { cwd: folder, env: { ...process.env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] };
  const child = spawn(process.execPath, ['server.js'], options);
  t.after(() => child.kill());
  const lines = [];
  const output = createInterface(child.stdout).on('line', (line) => lines.push(line));
  const closed = once(child, 'close');
  await Promise.race([once(output, 'line'), closed]);
  assert.match(String(lines[0]), /^Open http/);
  const stop = () => (child.kill('SIGINT'), closed.then(() => lines.slice(1)));
  return { url: lines[0].replace('Open ', ''), stop };
}

async function post(url: string, body: string): Promise<string> {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(`${url}/api/agent`, { method: 'POST', headers, body })).text();
}

test('the tutorial ends in a confirmed call that runs once, even across a restart', async (t) => {
  install();
  writeFileSync(path.join(folder, 'assistant.js'), step('2. Define a tool', 'js'));
  writeFileSync(path.join(folder, 'server.js'), step('3. Serve it', 'js'));
  writeFileSync(path.join(folder, 'index.html'), step('4. Add the page', 'html'));
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);

  await say(page, 'Refund me');
  await press(page.getByRole('button', { name: 'Edit' }));
  await page.getByTestId('field-refund-amount').fill('80');
  const approval = page.waitForRequest((request) => request.postData()?.includes('"resume"'));
  await confirm(page);
  await statusOf(page, 'refund', 'succeeded');
  await page.getByTestId('call-refund').getByText('Done').waitFor();
  await page.getByText('Anything else?').first().waitFor();

  const body = (await approval).postData();
  assert.match(await post(server.url, body), /Refunded 80 EUR\./);
  assert.deepEqual(await server.stop(), [step('5. Confirm a call', 'text').trim()]);

  const restarted = await startServer(t);
  assert.match(await post(restarted.url, body), /Refunded 80 EUR\./);
  const [, message] = /-d '(.*)'/.exec(snippet('server-protocol.md', 'Send a message', 'sh'));
  assert.match(await post(restarted.url, message), /"RUN_FINISHED".*"interrupts":\[\{.*\n*$/);
  assert.deepEqual(await restarted.stop(), []);
});
