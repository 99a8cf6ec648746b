// The built inbox on this package's server and PGlite. The model is scripted.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, it } from 'node:test';
import { sqlLedger, toNodeHandler } from '../../../src/server.js';
import { pay } from '../../node/assistant/support/fixtures.js';
import { identify } from '../../node/server/support/approvers.js';
import { awaitingCall, stored } from '../../node/server/support/awaiting.js';
import { office } from '../../node/server/support/office.js';
import { axeFindings, launch, say, statusOf, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

const db = new PGlite();
const ledger = await sqlLedger(db);
const mounts = new Map();
const [browser, site] = await Promise.all([
  launch(),
  startSite((request, response) => mounts.get(request.url.split('/')[1])(request, response)),
]);
after(() => Promise.all([browser.close(), site.close(), db.close()]));

/** As `identify`, but a bearer token may name the user, and "guest" has no role. */
function signIn(request) {
  const user = request.headers.get('authorization')?.replace('Bearer ', '') ?? request.headers.get('x-user') ?? '';
  return user === 'guest' ? user : identify({ headers: new Headers({ 'x-user': user }) });
}

/** An office with a role of its own, in which calls for these amounts await approval. */
async function officeWith(amounts, tool = {}) {
  const role = randomUUID().replace(/[^a-f]/g, '') + 'role';
  const presentation = { title: 'Pay {amount}', formats: { amount: { currency: 'EUR' } } };
  const shop = office({ ledger, identify: signIn, tool: { ...presentation, approval: () => ({ by: role }), ...tool } });
  mounts.set(role, toNodeHandler(shop.handler));
  for (const amount of amounts) await shop.ask(pay(amount));
  const inbox = (user = `${role}-dana`) =>
    `<approval-inbox endpoint="/${role}" headers='{"x-user": "${user}"}'></approval-inbox>`;
  return { ...shop, role, inbox, eli: `${role}-eli` };
}

const open = (t, body, { lang = 'en', ...options } = {}) =>
  visit(t, browser, site.add(pageWith(body, { script: 'approval-inbox.js', lang })), options);
const cardOf = (page, amount) => page.getByTestId('tool-confirmation').filter({ hasText: `Pay €${amount}.00` });
const blankOf = (page, state) => page.locator(`[data-testid=inbox-blank][data-state=${state}]`).waitFor();
/** Spares a test the seconds until the next reading. */
const readNow = (page) => page.evaluate(() => dispatchEvent(new Event('online')));
const amountsOf = ({ paid }) => paid.map(({ amount }) => amount);

it("brings a handler's question after approval to the open chat, and its answer to the approver", async (t) => {
  const handler = (_, call) => ({ fee: call.ask({ hint: 'Which fee?', payload: { fee: 3 } }).fee });
  const shop = await officeWith([], { handler });
  const chat = `<assistant-chat endpoint="/${shop.role}" headers='{"x-user": "ann"}'></assistant-chat>`;
  const page = await visit(t, browser, site.add(pageWith(chat)));
  await say(page, pay(900));
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'awaiting');
  const inbox = await open(t, shop.inbox());
  await inbox.getByRole('button', { name: 'Approve' }).click();
  await page.getByText('Which fee?').waitFor();
  await page.getByTestId('confirm-tools').click();
  await page.getByTestId('withdraw-pay').waitFor();
  await readNow(inbox);
  await inbox.getByText('Which fee? → {"fee":3}').waitFor();
  await inbox.getByRole('button', { name: 'Approve' }).click();
  await page.locator('[data-testid=call-pay]').last().getByText('Done').waitFor();
});

for (const scripts of [
  ['assistant-chat.js', 'approval-inbox.js'],
  ['approval-inbox.js', 'assistant-chat.js'],
]) {
  it(`takes an edited call from the chat to its receipt, on a page with ${scripts.join(' and ')}`, async (t) => {
    const shop = await officeWith([]);
    const chat = `<assistant-chat endpoint="/${shop.role}" headers='{"x-user": "ann"}'></assistant-chat>`;
    const second = `<script type="module" src="/widget/${scripts[1]}"></script>`;
    const page = await visit(t, browser, site.add(pageWith(chat + shop.inbox() + second, { script: scripts[0] })));
    const [customer, manager] = [page.locator('assistant-chat'), page.locator('approval-inbox')];
    await blankOf(page, 'empty');
    await say(page, pay(100));
    await customer.getByTestId('edit-pay').click();
    await customer.getByLabel('Amount').fill('900');
    await customer.getByTestId('confirm-tools').click();
    await statusOf(customer, 'pay', 'awaiting');

    const card = cardOf(manager, 900);
    await card.getByText('The requester changed Amount from €100.00 to €900.00').waitFor();
    assert.match(await card.getByTestId('asked-by').innerText(), /Requested by Ann/);
    assert.equal(await card.getByTestId('edit-pay').count(), 0);
    assert.deepEqual(shop.paid, []);
    await card.getByRole('button', { name: 'Approve' }).dblclick();
    await statusOf(manager, 'pay', 'succeeded');
    assert.match(await card.getByTestId('resolution').innerText(), /^Approved by .*dana/);
    assert.deepEqual(amountsOf(shop), [900]);
  });
}

it('keeps the card under the pointer, the focus and a typed reason while others come and go', async (t) => {
  const shop = await officeWith([601, 602, 603]);
  const page = await open(t, shop.inbox(), { viewport: { width: 800, height: 1200 } });
  const card = cardOf(page, 602);
  await card.getByText('Add a reason').click();
  await page.keyboard.type('No rec');
  const place = await card.getByTestId('cancel-tools').boundingBox();

  await shop.decide(shop.eli, false, 'Too much', 0);
  await shop.ask(pay(604));
  await readNow(page);
  await cardOf(page, 601).getByText('Reason: Too much').waitFor();
  await cardOf(page, 604).waitFor();
  assert.deepEqual(await card.getByTestId('cancel-tools').boundingBox(), place);
  await page.keyboard.type('eipt');
  assert.deepEqual(await axeFindings(page), []);

  const next = await cardOf(page, 603).boundingBox();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await card.getByText('Reason: No receipt').waitFor();
  assert.deepEqual(await cardOf(page, 603).boundingBox(), next);
  assert.ok(await page.locator('approval-inbox').evaluate((inbox) => inbox.matches(':focus-within')));

  await page.getByTestId('inbox-refresh').click();
  await page.getByTestId('inbox-decided').getByText('Reason: No receipt').waitFor();
  assert.equal(await page.getByTestId('inbox-queue').getByRole('listitem').count(), 2);
  assert.deepEqual(shop.paid, []);
});

it('says calmly what became of a call that was withdrawn, decided or erased before the click', async (t) => {
  const shop = await officeWith([601, 602, 603]);
  const page = await open(t, shop.inbox());
  await cardOf(page, 603).waitFor();
  await page.route('**/approvals', () => {});
  await shop.withdraw();
  await shop.decide(shop.eli, true, undefined, 1);
  await shop.ended(1);

  await cardOf(page, 601).getByTestId('confirm-tools').click();
  await cardOf(page, 601).getByText('Withdrawn by the requester').waitFor();
  assert.equal(await cardOf(page, 601).locator('[part=status]').innerText(), 'Withdrawn');
  await cardOf(page, 602).getByText('Add a reason').click();
  await page.keyboard.type('Not this one');
  await cardOf(page, 602).getByTestId('cancel-tools').click();
  await statusOf(cardOf(page, 602), 'pay', 'succeeded');
  const said = await cardOf(page, 602).getByTestId('resolution').innerText();
  assert.match(said, /Approved by .*eli\s+.*yours changed nothing\.\s+Your reason was not recorded: Not this one/);
  assert.deepEqual([amountsOf(shop), await page.getByTestId('error').count()], [[602], 0]);

  await shop.handler.erase({ user: shop.user });
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await readNow(page);
  await page.getByText('This request is no longer in your inbox.').waitFor();
  assert.equal(await page.getByTestId('confirm-tools').count(), 0);
});

it('claims nothing while a decision has no answer, and then finds out', async (t) => {
  const shop = await officeWith([601, 602]);
  const page = await open(t, shop.inbox());
  const [unsent, unanswered] = [cardOf(page, 601), cardOf(page, 602)];
  await unanswered.waitFor();
  await page.route('**/approval{,s}', (route) => route.abort());
  await unsent.getByTestId('cancel-tools').click();
  await unsent.getByText('may or may not have arrived').waitFor();
  await page.route('**/approval', (route) => route.fetch().then(() => route.abort()));
  await unanswered.getByTestId('confirm-tools').click();
  await unanswered.getByText('may or may not have arrived').waitFor();
  await page.getByTestId('inbox-stale').waitFor();
  assert.equal(await page.getByTestId('resolution').count(), 0);

  await page.unrouteAll();
  await readNow(page);
  await unsent.getByText('Your decision has not arrived').waitFor();
  await statusOf(unanswered, 'pay', 'succeeded');
  assert.deepEqual([amountsOf(shop), await page.getByTestId('inbox-stale').count()], [[602], 0]);
});

it('holds a new call back while the pointer is on a recent decision, and says that it has come', async (t) => {
  const shop = await officeWith([]);
  await stored(ledger, awaitingCall([shop.role], Date.now(), { deadline: Date.now() - 1 }));
  const page = await open(t, shop.inbox());
  const expired = page.getByText('Nobody decided in time');
  await expired.hover();
  const place = await expired.boundingBox();
  await shop.ask(pay(601));
  await readNow(page);
  await blankOf(page, 'arrived');
  assert.deepEqual(await expired.boundingBox(), place);
  await page.getByRole('button', { name: 'Show them' }).click();
  await cardOf(page, 601).waitFor();
});

it('shows more on request, in order, and moves the focus to the first new card', async (t) => {
  const shop = await officeWith([]);
  for (let amount = 1; amount <= 22; amount++)
    await stored(ledger, awaitingCall([shop.role], 1e12 + amount, { args: { amount }, proposed: { amount } }));
  const page = await open(t, shop.inbox());
  await page.getByText('20+ waiting').waitFor();
  await page.getByTestId('inbox-more').press('Enter');
  await page.locator('li:nth-child(21):focus').waitFor();
  assert.deepEqual(
    (await page.locator('dd').allInnerTexts()).map(Number),
    Array.from({ length: 22 }, (_, index) => index + 1),
  );
  assert.equal(await page.getByTestId('inbox-more').count(), 0);
});

it('shows nothing of the last user once they are signed out, and says what is missing', async (t) => {
  const shop = await officeWith([601], { risk: 'high' });
  const page = await open(t, shop.inbox(), { lang: 'ar', colorScheme: 'dark', viewport: { width: 360, height: 640 } });
  const set = (values) =>
    page.locator('approval-inbox').evaluate((inbox, given) => void Object.assign(inbox, given), values);
  await page.getByRole('button', { name: 'موافقة' }).and(page.locator('.danger:enabled')).waitFor();
  assert.deepEqual(await axeFindings(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await set({ lang: 'en', headers: {} });
  await blankOf(page, 'signed-out');
  assert.equal(await page.getByTestId('tool-confirmation').count(), 0);
  await set({ headers: { 'x-user': 'clerk' } });
  await blankOf(page, 'empty');
  await set({ headers: { 'x-user': 'guest' } });
  await blankOf(page, 'no-role');
  await page.route('**/token', (route) => route.fulfill({ json: { token: shop.eli } }));
  await set({ tokenUrl: '/token' });
  await cardOf(page, 601).waitFor();
  await page.route('**/no-token', (route) => route.fulfill({ status: 401 }));
  await set({ tokenUrl: '/no-token' });
  await blankOf(page, 'signed-out');
  await set({ tokenUrl: '', credentials: 'sometimes' });
  await page.getByTestId('error').getByText('credentials must be one of').waitFor();
  await set({ credentials: '', endpoint: '' });
  await page.getByTestId('error').getByText('endpoint is missing').waitFor();
  assert.deepEqual(await axeFindings(page), []);
});

it("offers Approve only below a call's values, on a card that has just begun to come into view", async (t) => {
  const shop = await officeWith([900, 901]);
  const page = await open(t, shop.inbox());
  const card = cardOf(page, 901);
  await card.getByTestId('confirm-tools').waitFor();
  const { y } = await card.boundingBox();
  await page.locator('approval-inbox').evaluate((inbox, end) => {
    inbox.style.height = `${end - inbox.getBoundingClientRect().top}px`;
  }, y + 90);
  const [value, button] = [
    await card.getByText('Bob').first().boundingBox(),
    await card.getByTestId('confirm-tools').boundingBox(),
  ];
  assert.ok(button.y > value.y + value.height, `Approve is at ${button.y}, and the last value at ${value.y}.`);
});
