import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { axeFindings, idle, launch, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';

let browser, demo;
before(async () => ([browser, demo] = await Promise.all([launch(), startDemo()])));
after(() => Promise.all([browser.close(), demo.close()]));

test('the four samples work in one click each, with no outside request', async (t) => {
  const page = await visit(t, browser, 'about:blank', { reducedMotion: 'reduce' });
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(demo.url);
  await page.getByText('model is scripted').waitFor();

  for (const [sample, button, key, status] of [
    ['Transfer $50 to Alice', undefined, 'transfer_funds', 'succeeded'],
    ['Close account ACC123', 'cancel-tools', 'close_account', 'declined'],
    ['Transfer $200 to Bob', 'cancel-tools', 'transfer_funds', 'declined'],
    ['Transfer $500 to Charlie and close account ACC123', 'confirm-tools', 'transfer_funds', 'succeeded'],
  ]) {
    await page.getByRole('button', { name: sample, exact: true }).click();
    if (button) await page.getByTestId(button).click();
    await statusOf(page, key, status);
    await idle(page);
  }

  await page.locator('#statement li').nth(1).waitFor();
  assert.deepEqual(await page.locator('#statement li').allTextContents(), [
    'transfer_funds amount: 50, recipient: Alice',
    'transfer_funds amount: 500, recipient: Charlie',
  ]);
  const events = await page.locator('#events b').allTextContents();
  assert.deepEqual(
    events.filter((name) => !name.startsWith('assistant-')),
    ['confirm', 'cancel', 'cancel'],
  );
  assert.deepEqual([...origins], [demo.url]);
  assert.deepEqual(await axeFindings(page), []);
});
