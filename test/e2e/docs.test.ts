import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { marked } from 'marked';
import { startBackend } from '../backends/start.js';
import { snippet } from '../support/docs.js';
import { transfer } from './backends/stage.js';
import { idle, launch, say, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';
import { confirm } from './support/sight.js';
import { startSite } from './support/site.js';

const AsyncFunction = (async () => {}).constructor;

describe("the manual's snippets", () => {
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

  /** Opens the HTML snippet under a heading, with only its two addresses changed. */
  function openSnippet(t, page, heading) {
    const html = snippet(page, heading, 'html');
    return visit(
      t,
      browser,
      site.add(html.replace('/tool-confirmation/', '/widget/').replace('/api/chat', backend.endpoint)),
    );
  }

  test("the README's first call runs once it is confirmed, and not before", async (t) => {
    // Not hello.html, which a reader of the README may have saved.
    const file = `readme-${process.pid}.html`;
    writeFileSync(`demo/${file}`, snippet('../README.md', 'Your first confirmed call', 'html'));
    t.after(() => rmSync(`demo/${file}`));
    const demo = await startDemo();
    t.after(demo.close);
    const page = await visit(t, browser, `${demo.url}/${file}`);

    await say(page, 'Spring sale');
    await statusOf(page, 'rename_page', 'pending');
    await idle(page);
    assert.equal(await page.locator('h1').textContent(), 'Untitled');
    await confirm(page);
    await statusOf(page, 'rename_page', 'succeeded');
    await page.getByTestId('call-rename_page').getByText('Done', { exact: true }).waitFor();
    assert.equal(await page.locator('h1').textContent(), 'Spring sale');
  });

  test("the README's script tag gives a card without edits, and a chat that runs a call", async (t) => {
    const page = await openSnippet(t, '../README.md', 'Add it to your site');
    await statusOf(page, 'refund', 'pending');
    assert.equal(await page.getByTestId('edit-refund').count(), 0);
    await confirm(page);
    await statusOf(page, 'refund', 'confirmed');
    await say(page, 'Transfer $200 to Bob');
    await confirm(page);
    await statusOf(page, 'transfer_funds', 'succeeded');
    assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
  });

  test("the chat's snippet runs", async (t) => {
    const page = await openSnippet(t, 'chat.md', 'The chat');
    await page.getByRole('button', { name: 'Transfer $200 to Bob' }).click();
    await page.getByRole('heading', { name: 'Send $200 to Bob' }).waitFor();
    await page.getByRole('button', { name: 'Send it' }).click();
    await statusOf(page, 'transfer_funds', 'succeeded');
    assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
  });

  test("the standalone card's snippet runs, through a refusal", async (t) => {
    const page = await openSnippet(t, 'confirmation.md', 'A standalone confirmation card');
    await confirm(page);
    await page.getByText('The till is closed.').waitFor();
    await confirm(page);
    await statusOf(page, 'refund', 'succeeded');
    assert.deepEqual(refunds, Array(2).fill('{"refund":{"order":"A-1042","amount":120}}'));
  });

  test('the snippet of card content shows its blocks, and offers no edit', async (t) => {
    const page = await openSnippet(t, 'cards.md', 'Card content');
    for (const shown of ['Refund order A-1042', '€120.00', 'A refund cannot be undone.']) {
      await page.getByText(shown).first().waitFor();
    }
    assert.equal(await page.getByTestId('edit-refund').count(), 0);
  });

  test("the safety page's catalog blocks its tool", async (t) => {
    const page = await openSnippet(t, 'safety.md', 'Safety');
    await say(page, 'Close account ACC123');
    await statusOf(page, 'close_account', 'blocked');
  });

  test("the storage page's chat keeps its card for a new tab", async (t) => {
    const first = await openSnippet(t, 'storage.md', 'Browser storage');
    await say(first, 'Transfer $200 to Bob');
    await statusOf(first, 'transfer_funds', 'pending');
    await idle(first);
    const url = first.url();
    // With the first tab gone, the card can only come from storage.
    await first.goto('about:blank');
    const second = await first.context().newPage();
    await second.goto(url);
    await statusOf(second, 'transfer_funds', 'pending');
  });

  test('the Playwright steps for test ids confirm a call in the chat of the page on backends', async (t) => {
    const page = await openSnippet(t, 'backends/README.md', 'Backends');
    await AsyncFunction('page', snippet('test-ids.md', 'Test ids', 'js'))(page);
    assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
  });
});

/** The tokens of some types in a Markdown file, at any depth. */
function tokensOf(file, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** The anchor that GitHub gives to a heading. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function leadsSomewhere(page, href) {
  const [target, anchor] = href.split('#');
  const file = target ? path.join(path.dirname(page), target) : page;
  return existsSync(file) && (!anchor || tokensOf(file, 'heading').map(anchorOf).includes(anchor));
}

test('every link between pages leads to a file, and to a heading if it has an anchor', () => {
  const manual = readdirSync('docs', { recursive: true }).filter((file) => file.endsWith('.md'));
  const broken = ['README.md', ...manual.map((file) => `docs/${file}`)].flatMap((page) =>
    tokensOf(page, 'link', 'image')
      .filter(({ href }) => !URL.canParse(href) && !leadsSomewhere(page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test('the README links to every page of the manual', () => {
  const linked = tokensOf('README.md', 'link').map(({ href }) => href);
  const pages = readdirSync('docs', { recursive: true }).filter((file) => file.endsWith('.md'));
  assert.deepEqual(
    pages.filter((file) => !linked.includes(`docs/${file}`)),
    [],
  );
});
