// The chat of a person whose call needs a second approver. The model is scripted.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { createAssistant, scriptedProvider } from '../../../src/core.js';
import { createHandler, remoteAssistant, settle, toNodeHandler } from '../../../src/server.js';
import { latch, payTool, until } from '../../node/assistant/support/fixtures.js';
import { identify, over500, verdictOn } from '../../node/server/support/approvers.js';
import { moved } from '../../node/server/support/awaiting.js';
import { post } from '../../node/server/support/wire.js';
import { axeFindings, idle, say, statusOf, visit } from '../support/browser.js';
import { lookAt, propertyOf, startDevices } from '../support/devices.js';
import { pageWith, startSite } from '../support/site.js';

let devices;
before(async () => (devices = await startDevices()));
after(() => devices.close());

const PHONE = { viewport: { width: 360, height: 720 } };
const rowOf = (page) => page.getByTestId('call-pay').last();

async function askFor(page, amount) {
  await say(page, `Pay ${amount}`);
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'awaiting');
  await idle(page);
}

test('an edit needs a manager, two approve while the person is away, and the receipt names who did', async (t) => {
  const ann = devices.person(t);
  const page = await ann.device('history persist="local"', PHONE);
  await say(page, 'Pay 100');
  await page.getByTestId('edit-pay').click();
  await page.getByTestId('field-pay-amount').fill('900');
  await page.getByTestId('confirm-tools').click();
  await rowOf(page).getByText('It waits for approval by: manager').waitFor();
  await idle(page);
  assert.deepEqual(await axeFindings(page), []);

  await say(page, 'Hello');
  await page.getByText('You said: Hello').waitFor();
  await page.reload();
  await page.getByTestId('withdraw-pay').waitFor();
  const [id, url] = [await propertyOf(page, 'conversationId'), page.url()];
  const laptop = await ann.device(`conversation-id="${id}"`);
  await laptop.getByTestId('withdraw-pay').waitFor();
  await page.goto('about:blank');
  assert.deepEqual(ann.paid, []);

  const [{ approval }] = await Promise.all(['manager-dana', 'manager-eli'].map((who) => ann.decidedBy(who)));
  await page.goto(url);
  for (const each of [page, laptop, await ann.device(`conversation-id="${id}"`)]) {
    await statusOf(each, 'pay', 'succeeded');
    await rowOf(each).getByText(`Approved by ${approval.decision.by.name}`).waitFor();
    assert.match(await rowOf(each).innerText(), /You changed Amount from 100 to 900/);
    assert.equal(await each.getByTestId('withdraw-pay').count(), 0);
    await each.getByTestId('approval-update').waitFor();
    assert.match(await each.getByRole('log').innerText(), /not been made.*Update: Pay 900\s*Done/s);
  }
  assert.match(await page.getByRole('log').innerText(), /You said: Hello.*Update: Pay 900/s);
  assert.deepEqual(ann.paid, [900]);
});

test("the line about an edited call's approval waits for the card's code, whichever comes first", async (t) => {
  const ann = devices.person(t);
  const page = await ann.device('');
  await say(page, 'Pay 100');
  await page.getByTestId('edit-pay').click();
  await page.getByTestId('field-pay-amount').fill('900');
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'awaiting');
  await idle(page);
  await ann.decidedBy('manager-dana');
  await until(() => ann.paid.length);

  const laptop = await ann.device('');
  const update = laptop.waitForResponse('**/approval-updates-*').then((response) => response.finished());
  await laptop.route('**/presenter-*', (route) => update.then(() => route.continue()));
  const id = await propertyOf(page, 'conversationId');
  await laptop.locator('assistant-chat').evaluate((chat, wanted) => (chat.conversationId = wanted), id);
  await laptop.getByTestId('approval-update').waitFor();
  assert.match(await laptop.getByTestId('approval-update').innerText(), /^Update: Pay 900\s*Done$/);
});

test('an open chat learns of a decline, with its reason as text, though the line was down', async (t) => {
  const ann = devices.person(t);
  const page = await ann.device('', { lang: 'de' });
  await askFor(page, 900);
  await page.route('**/agent', (route) => route.abort());
  await Promise.all([page.waitForEvent('requestfailed'), lookAt(page)]);
  await page.unroute('**/agent');
  await ann.decidedBy('manager-dana', false, '<b>Zu viel</b> {name}');
  await rowOf(page).getByText('Abgelehnt von Manager-dana: <b>Zu viel</b> {name}').waitFor();
  await statusOf(page, 'pay', 'declined');
  assert.deepEqual(ann.paid, []);
});

test('a withdrawal that is lost says so, and one that arrives is final', async (t) => {
  const ann = devices.person(t);
  const page = await ann.device();
  await askFor(page, 900);
  await page.route('**/agent', (route) => route.abort());
  await page.getByTestId('withdraw-pay').click();
  await rowOf(page).getByText('It may not have been withdrawn').waitFor();
  await page.unroute('**/agent');
  await page.getByTestId('withdraw-pay').press('Enter');
  await statusOf(page, 'pay', 'declined');
  assert.match(await rowOf(page).innerText(), /Withdrawn/);
  assert.equal(await page.getByTestId('error').count(), 0);
  assert.deepEqual([(await ann.decidedBy('manager-dana')).status, ann.paid], ['declined', []]);
});

test('a message from a device whose card was still open leaves the call awaiting', async (t) => {
  const ann = devices.person(t);
  const phone = await ann.device('');
  await say(phone, 'Pay 900');
  await statusOf(phone, 'pay', 'pending');
  const laptop = await ann.device(`conversation-id="${await propertyOf(phone, 'conversationId')}"`);
  await laptop.getByTestId('confirm-tools').click();
  await statusOf(laptop, 'pay', 'awaiting');
  await say(phone, 'Hello');
  await phone.getByText('You said: Hello').waitFor();
  await statusOf(phone, 'pay', 'awaiting');
  assert.doesNotMatch(await phone.getByTestId('tool-confirmation').innerText(), /Declined/);
  await ann.decidedBy('manager-dana');
  await statusOf(phone, 'pay', 'succeeded');
  assert.deepEqual([await phone.getByTestId('error').count(), ann.paid], [0, [900]]);
});

test("an operator's word replaces an approved call's unknown outcome, until its own result comes", async (t) => {
  const ann = devices.person(t);
  const result = latch();
  ann.hold = result.reached;
  t.after(() => result.open());
  const page = await ann.device('', PHONE);
  await askFor(page, 900);
  await ann.decidedBy('manager-dana');
  await until(() => ann.paid.length > 0);
  const [running] = await devices.ledger.listCalls({ user: ann.user });
  await moved(devices.ledger, running, 'unknown');
  await lookAt(page);
  await statusOf(page, 'pay', 'unknown');

  await settle(devices.ledger, running, { status: 'failed', by: 'olga', note: 'Not on the statement' });
  await page.reload();
  await rowOf(page).getByText('An operator checked, and recorded that it did not take effect.').waitFor();
  assert.doesNotMatch(await page.getByRole('log').innerText(), /olga|statement|unknown/i);
  result.open();
  await until(async () => (await devices.ledger.findCall(running, running.id)).status === 'succeeded');
  await page.reload();
  await statusOf(page, 'pay', 'succeeded');
  assert.deepEqual(ann.paid, [900]);
});

test('an open chat shows what an agent says and asks once its pause is approved', async (t) => {
  const { ledger, browser } = devices;
  const { tool, paid } = payTool();
  const paying = (amount, text) => ({ text, calls: [{ name: 'pay', args: { amount, to: 'Bob' } }] });
  const replies = [paying(900, 'First the bill.'), paying(5, 'Now the tip.'), 'All paid.'];
  const transport = createAssistant({ tools: [tool], provider: scriptedProvider(() => replies.shift()) });
  const assistant = remoteAssistant({ transport, tools: { pay: { approval: over500 } } });
  const handler = createHandler({ assistant, ledger, identify });
  const site = await startSite(toNodeHandler(handler));
  t.after(() => Promise.all([site.close(), handler.close()]));
  const chat = `<assistant-chat endpoint="/agent" headers='{"x-user":"held"}'></assistant-chat>`;
  const page = await visit(t, browser, site.add(pageWith(chat)));
  await askFor(page, 900);

  const [record] = await ledger.listCalls({ user: 'held' });
  await handler(post(`${site.url}/approval`, await verdictOn(record, 'manager-dana'), { 'x-user': 'manager-dana' }));
  await page.getByTestId('message-assistant').getByText('Now the tip.').waitFor();
  assert.equal(await page.locator('tool-confirmation:last-of-type ~ .update').count(), 0);
  await page.getByTestId('confirm-tools').click();
  await page.getByTestId('message-assistant').getByText('All paid.').waitFor();
  assert.deepEqual(
    paid.map(({ amount }) => amount),
    [900, 5],
  );
});
