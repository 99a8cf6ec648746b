import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

const PHONE = { width: 320, height: 568 };
const LONG_PAGE = '<p>Text</p>'.repeat(100);

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), startSite()])));
after(() => Promise.all([browser.close(), site.close()]));

/** A launcher that starts open, on a transport of the host's own whose scripted model answers with `events`. */
async function openChat(t, viewport, events = []) {
  const markup = `${LONG_PAGE}<assistant-chat mode="launcher" open></assistant-chat>`;
  const page = await visit(t, browser, site.add(pageWith(markup, { lang: 'de' })), { viewport });
  await page.getByTestId('chat-input').waitFor();
  await page.locator('assistant-chat').evaluate((chat, events) => {
    chat.transport = {
      capabilities: { edits: true, reasons: true },
      async *send() {
        yield* events;
      },
      async *decide() {},
    };
    return events.length && chat.send('Los');
  }, events);
  return page;
}

const payments = (count) => [
  { type: 'request', request: { tools: Array(count).fill({ name: 'pay', config: { amount: 1, to: 'Bob' } }) } },
];

async function overlap(...locators) {
  const [a, b] = await Promise.all(locators.map((locator) => locator.boundingBox()));
  return a.y < b.y + b.height && b.y < a.y + a.height;
}

test('the button that leads to the end stays clear of a footer with stacked buttons', async (t) => {
  const page = await openChat(t, PHONE, payments(8));
  await page.getByTestId('confirm-tools').waitFor();
  await page.getByRole('log').evaluate((log) => log.scrollBy(0, -200));
  assert.equal(await overlap(page.locator('.jump button'), page.locator('[part=footer]')), false);
});

test('at 400% zoom, the footer leaves room to read the arguments', async (t) => {
  const page = await openChat(t, { width: 320, height: 256 }, payments(2));
  const value = page.locator('dd').first();
  await value.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  assert.equal(await overlap(value, page.locator('[part=footer]')), false);
});

test("Copy does not cover an answer's last line", async (t) => {
  const page = await openChat(t, PHONE, [{ type: 'text-end', id: 't', text: 'Wort '.repeat(40) }]);
  assert.equal(await overlap(page.locator('.markdown p'), page.locator('.tools button')), false);
});

test('a panel that starts over the page has focus, and keeps it after a press on its heading', async (t) => {
  const page = await openChat(t, PHONE);
  await page.getByTestId('chat-input').and(page.locator(':focus')).waitFor();
  await page.locator('#heading').click();
  await page.keyboard.press('Shift+Tab');
  await page.locator('.send:focus').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
});

test('a panel that starts beside the page leaves focus alone', async (t) => {
  const page = await openChat(t, { width: 900, height: 700 });
  assert.equal(await page.evaluate(() => document.activeElement.localName), 'body');
});

test('closing and opening keeps the reading position', async (t) => {
  const page = await openChat(t, PHONE, [{ type: 'text-end', id: 't', text: 'Zeile\n\n'.repeat(60) }]);
  const log = page.getByRole('log');
  await page.locator('.markdown p').last().waitFor();
  await page.waitForTimeout(200);
  await log.evaluate((box) => (box.scrollTop = 300));
  await page.locator('.jump button').waitFor();
  await page.keyboard.press('Escape');
  await page.locator('.launcher').click();
  await page.waitForTimeout(200);
  assert.equal(await log.evaluate((box) => box.scrollTop), 300);
});

test("the error of a launcher that failed to load stands in the launcher's corner", async (t) => {
  const page = await visit(t, browser, 'about:blank', { viewport: PHONE });
  await page.route('**/launcher-*.js*', (route) => route.abort());
  await page.goto(site.add(pageWith(`${LONG_PAGE}<assistant-chat mode="launcher"></assistant-chat>`)));
  const { y, height } = await page.getByTestId('error').boundingBox();
  assert.equal(Math.round(y + height), PHONE.height - 20);
});
