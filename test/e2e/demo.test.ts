import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { axeFindings, idle, launch, say, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';
import { confirm, decline, pointAt, see } from './support/sight.js';

let browser, demo;
before(async () => ([browser, demo] = await Promise.all([launch(), startDemo()])));
after(() => Promise.all([browser.close(), demo.close()]));

test('the four samples work in one click each, with no outside request', async (t) => {
  const page = await visit(t, browser, 'about:blank', { reducedMotion: 'reduce' });
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(demo.url);
  await page.getByText('model is scripted').waitFor();

  for (const [sample, decide, key, status] of [
    ['Transfer $50 to Alice', undefined, 'transfer_funds', 'succeeded'],
    ['Close account ACC123', decline, 'close_account', 'declined'],
    ['Transfer $200 to Bob', decline, 'transfer_funds', 'declined'],
    ['Transfer $500 to Charlie and close account ACC123', confirm, 'transfer_funds', 'succeeded'],
  ]) {
    await page.getByRole('button', { name: sample, exact: true }).click();
    await decide?.(page);
    await statusOf(page, key, status);
    await idle(page);
  }

  await page.locator('#statement li').nth(1).waitFor();
  assert.deepEqual(await page.locator('#statement li').allTextContents(), [
    'transfer_funds amount: 500, recipient: Charlie',
    'transfer_funds amount: 50, recipient: Alice',
  ]);
  const events = await page.locator('#events b').allTextContents();
  assert.deepEqual(
    events.filter((name) => !name.startsWith('assistant-')),
    ['confirm', 'cancel', 'cancel'],
  );
  assert.deepEqual([...origins], [demo.url]);
  assert.deepEqual(await axeFindings(page), []);
});

test('a conversation that was left is in the history, where its card still waits', async (t) => {
  const page = await visit(t, browser, demo.url, { reducedMotion: 'reduce' });
  await say(page, 'Transfer $200 to Bob');
  await statusOf(page, 'transfer_funds', 'pending');
  await page.getByRole('button', { name: 'New conversation' }).click();
  await page.getByTestId('history-button').click();
  await page.getByRole('button', { name: /^Transfer \$200 to Bob.*Needs your OK/ }).click();
  await confirm(page);
  await statusOf(page, 'transfer_funds', 'succeeded');
});

test('an edit from 100 to 900 waits for the manager, and no other visitor sees it', async (t) => {
  const page = await visit(t, browser, demo.url, { reducedMotion: 'reduce' });
  await page.getByRole('link', { name: 'Approvals' }).click();
  await page.getByRole('button', { name: 'Refund €100 for order A-1042' }).click();
  await page.getByTestId('edit-issue_refund').click();
  await page.getByLabel('Amount').fill('900');
  await confirm(page);
  await statusOf(page, 'issue_refund', 'awaiting');
  const elsewhere = await fetch(`${demo.url}/api/shop/approvals`, { headers: { 'x-demo-person': 'manager' } });
  assert.deepEqual((await elsewhere.json()).waiting, []);

  await page.getByRole('button', { name: 'Approve' }).click();
  await page.locator('assistant-chat').getByText('Approved by Dana').waitFor();
  await page.locator('#statement').getByText('order: A-1042, amount: 900').waitFor();
  assert.deepEqual(await axeFindings(page), []);
});

test('the recipient is picked from a search, and the bank gets its value', async (t) => {
  const page = await visit(t, browser, demo.url, { reducedMotion: 'reduce' });
  await say(page, 'Transfer $200 to Bob');
  await page.getByRole('heading', { name: 'Send $200.00 to Bob Okafor (Bob)' }).waitFor();
  await page.getByTestId('edit-transfer_funds').click();
  await page.getByRole('combobox', { name: 'Recipient' }).fill('harb');
  await page.getByRole('option', { name: 'Harbour Street Lettings' }).click();
  await page.getByTestId('confirm-tools').click();
  await page.locator('#statement li', { hasText: 'recipient: Landlord' }).waitFor();
});

const statement = (page) => page.locator('#statement li');

test('the statement has a payment whose answer was lost, and its newest line is in view', async (t) => {
  const page = await visit(t, browser, demo.url);
  await page.route('**/api/agent', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await say(page, 'Transfer $1 to Alice');
  await see(statement(page).filter({ hasText: 'amount: 1,' }));

  for (let amount = 2; amount <= 8; amount++) {
    await say(page, `Transfer $${amount} to Alice`);
    await see(statement(page).filter({ hasText: `amount: ${amount},` }));
    await idle(page);
  }
  await page.reload();
  await see(statement(page).filter({ hasText: 'amount: 8,' }));
  assert.equal(await statement(page).count(), 8);
});

test('the statement follows another tab, and says when the bank cannot be reached', async (t) => {
  const page = await visit(t, browser, demo.url);
  const other = await page.context().newPage();
  await other.goto(demo.url);
  await say(other, 'Transfer $5 to Ann');
  await statement(page).waitFor();

  await page.route('**/api/statement', (route) => route.abort());
  await page.getByText('The bank cannot be reached').waitFor();
  assert.equal(await statement(page).count(), 1);
});

test('a question or a correction moves no money', async (t) => {
  const page = await visit(t, browser, demo.url);
  const messages = ['Did you send $50 to Alice?', 'Cancel the transfer $50 to Alice', 'Send $50 to Bob instead'];
  for (const [at, message] of messages.entries()) {
    await say(page, message);
    await page.getByRole('paragraph').filter({ hasText: 'Should I send money now?' }).nth(at).waitFor();
    await idle(page);
  }
  assert.deepEqual(await (await page.request.get(`${demo.url}/api/statement`)).json(), []);
});

test('the second click of a double click on a sample sends nothing', async (t) => {
  const page = await visit(t, browser, demo.url, { viewport: { width: 1280, height: 900 } });
  const sample = page.getByRole('button', { name: 'Transfer $50 to Alice' });
  await sample.click();
  await statusOf(page, 'transfer_funds', 'succeeded');
  await page.mouse.move(...(await pointAt(sample)));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await say(page, 'Thanks');
  await page.getByText('You are welcome.').first().waitFor();
  assert.equal(await page.getByTestId('call-transfer_funds').count(), 1);
});

test('the sample photo is sent and shown', async (t) => {
  const page = await visit(t, browser, demo.url);
  await page.getByRole('button', { name: 'Send a photo of a receipt' }).click();
  await page.locator('[part=assistant-message]', { hasText: 'I have received receipt.png' }).waitFor();
  assert.equal(await page.getByAltText('receipt.png').evaluate((image) => image.naturalWidth), 480);
});

test("the page's own chart stands in the row of a review, also after a reload", async (t) => {
  const page = await visit(t, browser, demo.url, { reducedMotion: 'reduce' });
  await page.getByRole('button', { name: 'Review my spending' }).click();
  await page.locator('.spending li').nth(2).waitFor();
  await idle(page);
  assert.deepEqual(await axeFindings(page), []);
  await page.reload();
  await page.locator('.spending li').nth(2).waitFor();
  assert.equal(await page.locator('.spending').count(), 1);
});

test("a message's text is found once while the live region speaks it", async (t) => {
  const page = await visit(t, browser, demo.url);
  await page.clock.install();
  await page.getByTestId('chat-input').waitFor();
  await page.clock.pauseAt(Date.now() + 5000);
  await page.locator('assistant-chat').evaluate((chat) => chat.send('Thank you'));
  const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
  const heard = nodes.filter(({ role, name }) => role?.value === 'StaticText' && name.value === 'You are welcome.');
  assert.equal(heard.length, 2, 'the message, and its copy in the live region');
  const inChat = page.locator('assistant-chat').getByText('You are welcome.');
  assert.equal(await inChat.count(), 1);
  await page.getByTestId('message-assistant').getByText('You are welcome.').waitFor();
  await page.getByTestId('message-user').getByText('Thank you').waitFor();
});
