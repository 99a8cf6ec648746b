import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, it } from 'node:test';
import { chromiumFlags, findChromium } from '../../../scripts/chromium.js';
import { readPage, snippet } from '../../support/docs.js';
import { app, origin, watchLog } from '../support/next-site.js';
import { run } from '../support/packages.js';

it("docs/nextjs.md is made of the shop's files", async () => {
  const page = readPage('nextjs.md');
  const blocks = [...page.matchAll(/^`([^`\n]+)`:\n\n```\w+\n(.*?)^```/gms)];
  assert.equal(blocks.length, page.match(/^```(?!sh)\w/gm).length);
  for (const [, file, code] of blocks) {
    assert.equal(code, await readFile(new URL(`../shop/${file}`, import.meta.url), 'utf8'), file);
  }
});

it("docs/use-chat.md shows the shop's card", async () => {
  const transcript = await readFile(new URL('../shop/app/use-chat/transcript.tsx', import.meta.url), 'utf8');
  assert.ok(transcript.includes(snippet('use-chat.md', 'The card inside `useChat`', 'tsx')));
});

describe('docs/testing.md', () => {
  async function save(file: string, text: string): Promise<void> {
    await mkdir(path.dirname(path.join(app, file)), { recursive: true });
    await writeFile(path.join(app, file), text);
  }

  it('has Playwright tests that pass against the shop', async () => {
    const use = { baseURL: origin, launchOptions: { executablePath: await findChromium(), args: chromiumFlags } };
    await save(
      'playwright.config.js',
      `export default ${JSON.stringify({ testDir: 'e2e', expect: { timeout: 30_000 }, timeout: 90_000, use })}`,
    );
    await save('e2e/refund.spec.ts', snippet('testing.md', 'Playwright', 'ts'));
    const log = watchLog();
    assert.match(await run(app, 'npx', '--no', 'playwright', 'test'), /2 passed/);
    assert.deepEqual(log.lines(/^Refunded/), ['Refunded 80 EUR to cus_2 on A-1042, for ann']);
  });

  it('has Vitest tests that pass', async () => {
    await save('vitest.config.js', snippet('testing.md', 'Vitest', 'js'));
    await save('tests/chat.test.tsx', snippet('testing.md', 'Vitest', 'tsx'));
    assert.match(await run(app, 'npx', '--no', 'vitest', 'run'), /Tests +1 passed/);
  });
});
