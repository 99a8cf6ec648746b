import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { startBackend } from '../backends/start.js';
import { transfer } from './backends/stage.js';
import { launch, say, statusOf, visit } from './support/browser.js';
import { confirm } from './support/sight.js';
import { startSite } from './support/site.js';

let browser, backend, site;
const refunds = [];
before(async () => {
  [browser, backend] = await Promise.all([launch(), startBackend('ai-sdk-7')]);
  site = await startSite(async (request, response) => {
    if (request.url !== '/api/refund') return response.writeHead(404).end();
    const isFirst = refunds.push(await text(request)) === 1;
    response.writeHead(isFirst ? 422 : 200).end('The till is closed.');
  });
});
after(() => Promise.all([browser.close(), backend.stop(), site.close()]));

/** Opens a page's first HTML snippet, with only its two addresses changed. */
function openSnippet(t, file) {
  const [, snippet] = readFileSync(file, 'utf8').match(/```html\n(.*?)```/s);
  return visit(
    t,
    browser,
    site.add(snippet.replace('/tool-confirmation/', '/widget/').replace('/api/chat', backend.endpoint)),
  );
}

test("the README's snippet runs", async (t) => {
  const page = await openSnippet(t, 'README.md');
  await confirm(page);
  await statusOf(page, 'refund', 'confirmed');
  await say(page, 'Transfer $200 to Bob');
  await confirm(page);
  await statusOf(page, 'transfer_funds', 'succeeded');
  assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
});

test("the chat's snippet runs", async (t) => {
  const page = await openSnippet(t, 'docs/chat.md');
  await page.getByRole('button', { name: 'Transfer $200 to Bob' }).click();
  await page.getByRole('heading', { name: 'Send $200 to Bob' }).waitFor();
  await page.getByRole('button', { name: 'Send it' }).click();
  await statusOf(page, 'transfer_funds', 'succeeded');
  assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
});

test("the card's snippet runs, through a refusal", async (t) => {
  const page = await openSnippet(t, 'docs/confirmation.md');
  await confirm(page);
  await page.getByText('The till is closed.').waitFor();
  await confirm(page);
  await statusOf(page, 'refund', 'succeeded');
  assert.deepEqual(refunds, Array(2).fill('{"refund":{"order":"A-1042","amount":120}}'));
});

test('every link between pages leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs', { recursive: true })
      .filter((file) => file.endsWith('.md'))
      .map((file) => `docs/${file}`),
  ];
  const broken = pages.flatMap((page) => {
    const prose = readFileSync(page, 'utf8').replace(/```.*?```|`[^`\n]*`/gs, '');
    const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    return targets
      .filter((target) => !existsSync(path.join(path.dirname(page), target)))
      .map((target) => `${page}: ${target}`);
  });
  assert.deepEqual(broken, []);
});
