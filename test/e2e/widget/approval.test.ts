// The chat of a person whose call needs a second approver. The model is scripted.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { axeFindings, idle, say, statusOf } from '../support/browser.js';
import { lookAt, propertyOf, startDevices } from '../support/devices.js';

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
  }
  assert.deepEqual(ann.paid, [900]);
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
