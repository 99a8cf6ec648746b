import assert from 'node:assert/strict';
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, it } from 'node:test';
import { say, statusOf } from '../e2e/support/browser.js';
import { snippet } from '../support/docs.js';
import { testComponents } from './support/components.js';
import { openSite, toolsRun } from './support/host-site.js';
import { attempt, copyOut, installTarball, pack, run } from './support/packages.js';

/** A file and line, as tsc, ngc and svelte-check each print them. */
const ERROR_PLACE = /([\w./-]+\.\w+)(?:\(|:|" )(\d+)[,:]\d+/g;

/** Each app's heading in docs/frameworks.md. */
const HEADINGS = { angular: 'Angular', 'react-18': 'React 18', 'react-19': 'React 19', svelte: 'Svelte', vue: 'Vue' };

const tarball = await pack();
const apps = await copyOut('apps');
const misuses = await copyOut('misuse');

for (const misuse of await readdir(misuses)) {
  const { name, ext } = path.parse(misuse);
  const app = path.join(apps, name);

  describe(name, () => {
    it('installs the tarball', async () => {
      await installTarball(app, tarball);
      // Copied in, so that it finds the package in this app's node_modules.
      await cp(path.join(apps, 'shared/refund.ts'), path.join(app, 'src/refund.ts'));
    });

    it("type-checks with the manual's snippet, and fails on each wrong use", async (t) => {
      const file = `src/misuse${ext}`;
      const source = await readFile(path.join(misuses, misuse), 'utf8');
      await writeFile(path.join(app, file), source);
      t.after(() => rm(path.join(app, file)));
      if (name in HEADINGS)
        await writeFile(path.join(app, `src/docs${ext}`), snippet('frameworks.md', HEADINGS[name], ext.slice(1)));

      const { ok, output } = await attempt(app, 'npm', 'run', '--silent', 'check');
      const errors = output.split('\n').filter((line) => /\berror\b/i.test(line));
      const found = errors.flatMap((line) => [...line.matchAll(ERROR_PLACE)].map(([, at, row]) => `${at}:${row}`));
      const marked = source.split('\n').flatMap((line, index) => (/ wrong/.test(line) ? `${file}:${index + 1}` : []));
      assert.deepEqual([...new Set(found)].sort(), marked.sort(), output);
      assert.equal(ok, false);
    });

    it('builds', async () => void (await run(app, 'npm', 'run', 'build')));

    it('confirms a card that stands alone, and shows the outcome', async (t) => {
      const page = await openSite(t, path.join(app, 'dist'));
      await page.locator('#refund').getByTestId('confirm-tools').click();
      await statusOf(page, 'refund', 'succeeded');
      await page.getByText('Ran {"refund":{"amount":25}}').waitFor();
    });

    it('hears a decline', async (t) => {
      const page = await openSite(t, path.join(app, 'dist'));
      await page.locator('#refund').getByTestId('cancel-tools').click();
      await page.locator('output', { hasText: 'refund-1 declined' }).waitFor();
    });

    it('confirms a call in the chat, which the server runs once', async (t) => {
      const page = await openSite(t, path.join(app, 'dist'));
      const chat = page.locator('assistant-chat');
      await say(page, 'Transfer $200 to Bob');
      await chat.getByTestId('tool-confirmation').getByText('Pay a friend').first().waitFor();
      await chat.getByTestId('confirm-tools').click();
      await page.locator('output', { hasText: 'transfer_funds succeeded' }).waitFor();
      assert.deepEqual(await toolsRun(page), ['transfer_funds']);
    });

    testComponents(name, app);
  });
}
