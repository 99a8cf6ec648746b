import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, before, describe, it, type TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { build } from 'vite';
import { createHandler, sqlLedger, toNodeHandler, type Ledger } from '../../../src/server.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { confirm, decline } from '../support/sight.js';
import { pageWith, startSite } from '../support/site.js';
import { assistantWith, toolsFor } from './tools.js';

const inPage = (statement: string) => `<script type="module">
  import { assistantWith, toolsFor } from '/tools.js';
  const tools = toolsFor((what) => fetch('/ran?' + encodeURIComponent(what), { method: 'POST' }));
  const chat = document.querySelector('assistant-chat');
  ${statement}
</script>`;

const HOMES = {
  'an assistant in the page': `<assistant-chat></assistant-chat>${inPage('chat.transport = assistantWith(tools);')}`,
  'an assistant on a server': '<assistant-chat endpoint="/agent"></assistant-chat>',
  'page tools and a server': `<assistant-chat endpoint="/toolless"></assistant-chat>${inPage('chat.pageTools = tools;')}`,
};

const ran: string[] = [];
const db = new PGlite();
let ledger: Ledger;
let browser: Browser;
let site: Awaited<ReturnType<typeof startSite>>;

before(async () => {
  const lib = { entry: fileURLToPath(new URL('tools.ts', import.meta.url)), formats: ['es' as const] };
  const [bundle] = [await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } })].flat();
  const code = 'output' in bundle! ? bundle.output[0].code : assert.fail('Nothing was built.');
  ledger = await sqlLedger(db);
  const mount = (tools: ReturnType<typeof toolsFor>) =>
    toNodeHandler(createHandler({ assistant: assistantWith(tools), ledger, identify: () => 'ann' }));
  const [agent, toolless] = [mount(toolsFor((what) => ran.push(what))), mount([])];
  site = await startSite((request, response) => {
    const [route, what] = request.url.split('?');
    if (route === '/agent') return agent(request, response);
    if (route === '/toolless') return toolless(request, response);
    if (route === '/ran') ran.push(decodeURIComponent(what));
    return response.writeHead(200, { 'content-type': 'text/javascript' }).end(route === '/tools.js' ? code : '');
  });
  browser = await launch();
});
after(() => Promise.all([browser.close(), site.close(), db.close()]));

const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

for (const [home, body] of Object.entries(HOMES)) {
  describe(`The widget, with ${home}`, () => {
    async function ask(t: TestContext, message: string): Promise<Page> {
      ran.length = 0;
      const page = await visit(t, browser, site.add(pageWith(body)));
      await say(page, message);
      return page;
    }

    it('shows the card, keeps it over a reload, and runs the edit once', async (t) => {
      const page = await ask(t, 'pay 200');
      await shows(page, 'Confirm payment');
      await idle(page);
      await page.reload();
      await page.getByTestId('edit-pay').click();
      await page.getByTestId('field-pay-amount').fill('150');
      assert.deepEqual(ran, []);
      await confirm(page);
      await shows(page, 'Receipt for 150');
      await shows(page, 'Model heard: succeeded');
      await page.reload();
      await statusOf(page, 'pay', 'succeeded');
      assert.deepEqual(ran, ['pay 150']);
    });

    it('shows what the hooks give for a result, an error and a no, and runs nothing invalid or denied', async (t) => {
      const page = await ask(t, 'pay 1, pay 7, pay ten, pay 13, pay 200');
      await shows(page, 'Try on Monday');
      await shows(page, /amount: .*number/);
      await decline(page);
      await shows(page, 'Model heard: succeeded, failed, failed');
      assert.equal(await page.getByText('Nothing was paid').count(), 2);
      assert.deepEqual([await page.getByText('secret receipt').count(), ran], [0, ['pay 1']]);
    });

    it('blocks a call whose card fails or throws', async (t) => {
      const page = await ask(t, 'pay 900, pay 9999');
      await shows(page, 'Over the limit');
      await shows(page, 'No exchange rate');
      await statusOf(page, 'pay', 'blocked');
      await decline(page);
      await shows(page, 'Model heard');
      assert.deepEqual(ran, []);
    });

    it('puts a handler’s question on one card with a parallel call', async (t) => {
      const page = await ask(t, 'leave 5, pay 200');
      await shows(page, 'How many days do you grant?');
      await page.getByTestId('tool-pay').uncheck();
      await page.getByTestId('edit-leave').click();
      await page.getByTestId('field-leave-days').fill('3');
      await confirm(page);
      await shows(page, 'Model heard: succeeded');
      await statusOf(page, 'pay', 'declined');
      assert.deepEqual(ran, ['leave 3']);
    });

    it('gives a gated call that asks one end, and keeps neither of its secrets', async (t) => {
      const page = await ask(t, 'unlock 1');
      await page.getByTestId('edit-unlock').click();
      await page.getByTestId('field-unlock-password').fill('hunter2');
      await confirm(page);
      await page.getByTestId('field-unlock-pin').fill('zq71');
      await confirm(page);
      await shows(page, 'Model heard: succeeded');
      const statuses = await page
        .getByTestId('call-unlock')
        .evaluateAll((all) => all.map(({ dataset }) => dataset.status));
      assert.deepEqual([ran, statuses], [['unlock hunter2 zq71'], ['succeeded', 'succeeded']]);
      assert.equal(await page.getByText(/hunter2|zq71/).count(), 0);
      await page.reload();
      await shows(page, 'Model heard: succeeded');
      const storage = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
      assert.match(storage, /Unlocked with/);
      assert.doesNotMatch(storage + JSON.stringify(await ledger.listCalls({ user: 'ann' })), /hunter2|zq71/);
    });

    it('shows a result that comes after the time limit', async (t) => {
      const page = await ask(t, 'dawdle 700');
      await confirm(page);
      await shows(page, 'Model heard');
      await shows(page, 'Late receipt');
      await statusOf(page, 'dawdle', 'succeeded');
    });

    it('shows the queue and the progress, and stops', async (t) => {
      const page = await ask(t, 'wait 1, wait 2, wait 3, wait 4, wait 5');
      await confirm(page);
      await shows(page, 'Next in line');
      await shows(page, 'Baking 50%');
      await page.getByRole('progressbar').first().waitFor();
      await page.getByRole('button', { name: 'Stop' }).first().click();
      await statusOf(page, 'wait', 'stopped');
      await statusOf(page, 'wait#5', 'stopped');
    });
  });
}
