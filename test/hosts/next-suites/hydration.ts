import assert from 'node:assert/strict';
import { get } from 'node:http';
import path from 'node:path';
import { describe, it } from 'node:test';
import express from 'express';
import * as z from 'zod';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { idle, say, statusOf, visit } from '../../e2e/support/browser.js';
import { latch } from '../../node/assistant/support/fixtures.js';
import { serve } from '../../node/server/support/serve.js';
import { app, browser, origin } from '../support/next-site.js';

function forwardToNext(request, response): void {
  const forwarded = get(origin + request.url, { headers: request.headers }, (reply) =>
    reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
  );
  forwarded.on('error', () => response.destroy());
}

/** Opens a page of the app, beside an assistant whose scripted model calls the tool that a message names. */
async function open(t, route: string) {
  const ran: string[] = [];
  const tokens: (string | null)[] = [];
  const tools = ['refund', 'pay'].map((name) =>
    defineTool({
      name,
      description: name,
      input: z.object({}),
      suggestConfirmation: true,
      handler: () => ran.push(name),
    }),
  );
  const provider = scriptedProvider(({ text, results }) => (results.length ? 'Over.' : { calls: [{ name: text }] }));
  const handler = createHandler({
    assistant: createAssistant({ tools, provider }),
    ledger: new MemoryLedger(),
    identify: ({ headers }) => (tokens.push(headers.get('x-token')), 'ann'),
  });
  const site = express()
    .use('/agent', toNodeHandler(handler))
    .use('/widget', express.static(path.join(app, 'node_modules/tool-confirmation/dist/browser')))
    .use(forwardToNext);
  const server = await serve(site);
  t.after(server.close);
  const page = await visit(t, browser, server.url + route);
  return { page, chat: page.locator('assistant-chat'), ran, tokens };
}

async function assertBlocked({ page, chat, ran, tokens }): Promise<void> {
  await statusOf(chat, 'refund', 'blocked');
  await idle(page);
  await chat.getByTestId('confirm-tools').evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await idle(page);
  await statusOf(chat, 'refund', 'blocked');
  assert.deepEqual(ran, []);
  assert.deepEqual([...new Set(tokens)], ['token-0']);
}

async function assertPropsHold(opened): Promise<void> {
  const { page, chat, ran, tokens } = opened;
  await page.locator('#alone').getByTestId('call-refund').waitFor();
  await say(page, 'refund');
  await assertBlocked(opened);
  assert.equal(await chat.evaluate(({ userId }) => userId), 'ann');

  await page.locator('#alone').getByTestId('confirm-tools').click();
  await page.locator('output', { hasText: /^refund$/ }).waitFor();
  await say(page, 'pay');
  await statusOf(chat, 'pay', 'pending');
  assert.equal(tokens.at(-1), 'token-1');
  await chat.getByTestId('confirm-tools').last().click();
  await statusOf(chat, 'pay', 'succeeded');
  assert.equal(await page.locator('output').textContent(), 'refund,pay');
  assert.deepEqual(ran, ['pay']);
}

describe('A page that Next.js renders on the server keeps its catalog, headers, request and listeners', () => {
  for (const [when, route] of [
    ['with the tags defined during hydration', '/during'],
    ['with the tags defined after it', '/late'],
    ['with the tags defined before it', '/early'],
    ['with the main entry', '/main-entry'],
  ]) {
    it(when, async (t) => assertPropsHold(await open(t, route)));
  }

  it('in a part that hydrates late, which offers nothing until then', async (t) => {
    const opened = await open(t, '/suspense');
    const { page } = opened;
    await page.waitForFunction(() => window.hydrate && customElements.get('assistant-chat'));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await page.getByTestId('chat-input').count(), 0);
    await page.evaluate(() => window.hydrate());
    await assertPropsHold(opened);
  });

  it("in a server component, with a script tag that loads before the app's scripts", async (t) => {
    const opened = await open(t, '/server');
    const { page } = opened;
    const scripts = latch();
    await page.route('**/_next/**/*.js', (route) => scripts.reached.then(() => route.continue()));
    await page.reload({ waitUntil: 'domcontentloaded' });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok(await page.evaluate(() => !!customElements.get('assistant-chat')));
    assert.equal(await page.getByTestId('chat-input').count(), 0);
    scripts.open();
    await say(page, 'refund');
    await assertBlocked(opened);
  });

  it('in the wrapper components, whose tags are defined first and have an endpoint in the HTML', async (t) => {
    const opened = await open(t, '/wrappers');
    const { page } = opened;
    const scripts = latch();
    await page.route('**/_next/**/*.js', (route) => scripts.reached.then(() => route.continue()));
    // The page's own last scripts push to `__next_f`, so they must have run before it is taken away.
    await page.reload({ waitUntil: 'domcontentloaded' });
    // Without these, nothing but the element's own attribute says that React is coming.
    await page.evaluate(`(async () => {
      const { __next_f } = window;
      delete window.__next_f;
      await import('/widget/assistant-chat.js');
      await new Promise(requestAnimationFrame);
      window.__next_f = __next_f;
    })()`);
    assert.equal(await page.getByTestId('chat-input').count(), 0);
    scripts.open();
    await say(page, 'refund');
    await assertBlocked(opened);
  });

  for (const route of ['/during', '/early', '/main-entry']) {
    it(`for a message that an effect sends, and after a reload, on ${route}`, async (t) => {
      const opened = await open(t, `${route}?ask`);
      await assertBlocked(opened);
      await opened.page.goto(opened.page.url().replace('?ask', ''));
      await assertBlocked(opened);
    });
  }
});

it('shows an error, and no chat, while hydration is overdue', async (t) => {
  const { page, chat } = await open(t, '/suspense');
  await page.clock.install();
  await page.reload();
  await page.waitForFunction(() => window.hydrate && customElements.get('assistant-chat'));
  await page.clock.fastForward(10_000);
  await chat.getByTestId('error').getByText('nothing can be confirmed').waitFor();
  assert.equal(await page.getByTestId('chat-input').count(), 0);
  await page.evaluate(() => window.hydrate());
  await page.getByTestId('chat-input').waitFor();
  assert.equal(await page.getByTestId('error').count(), 0);
});
