import assert from 'node:assert/strict';
import { visit } from '../../e2e/support/browser.js';
import { transfer } from './bank.js';
import { readFixture } from './fixtures.js';
import { startHost } from './host.js';
import { confirm, decline, greet, receipts, request, settled, statuses } from './visitor.js';

const QUESTIONS = ['Transfer $50 to Alice', 'Transfer $200 to Bob', 'Close account ACC123', 'Transfer $300 to Carol'];

/** Opens the chat in a browser that holds what the first release stored there. */
async function returnTo(t, browser, url: string, { sessionStorage, localStorage, indexedDB }) {
  const storageState = { cookies: [], origins: [{ origin: url, localStorage, indexedDB }] };
  const page = await visit(t, browser, `${url}/blank`, { storageState });
  await page.evaluate((items) => Object.assign(window.sessionStorage, items), sessionStorage);
  await page.goto(url);
  return page;
}

/** Only what the first release had is compared, since a receipt may gain fields. */
const fieldsOf = (model, value) => Object.fromEntries(Object.keys(model).map((key) => [key, value?.[key]]));

/** Checks that a stored conversation opens whole, that its waiting card runs once, and that it goes on. */
export async function continueStored(t, browser, home, setup) {
  const { shown, adkSession, ...storage } = readFixture(`storage/${home}`);
  const backendEnv = adkSession && { ADK_SESSION: JSON.stringify(adkSession) };
  const host = await startHost(home, { ...setup, backendEnv });
  t.after(() => host.close());
  const page = await returnTo(t, browser, host.url, storage);

  await settled(page, 3, 'pending');
  assert.deepEqual(await statuses(page), ['succeeded', 'succeeded', 'declined', 'pending']);
  // The stock backends echo JSON, whose backslashes Markdown drops.
  for (const text of [...QUESTIONS, ...shown.answers]) await page.getByText(text.split('\\')[0]).first().waitFor();
  const kept = (await receipts(page)).map((receipt, at) => fieldsOf(shown.receipts[at], receipt));
  assert.deepEqual(kept, shown.receipts);
  assert.deepEqual(await host.ran(), []);

  await confirm(page);
  await settled(page, 3, 'succeeded');
  await page.reload();
  await settled(page, 3, 'succeeded');
  assert.equal(await page.getByTestId('confirm-tools').count(), 0);

  await request(page, 'Close account ACC9', 'pending');
  await decline(page);
  await settled(page, 4, 'declined');
  await greet(page);
  assert.deepEqual(await host.ran(), [transfer(275, 'Carol')]);
  assert.deepEqual(await page.getByTestId('error').allTextContents(), []);
}
