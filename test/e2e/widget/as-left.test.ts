// What a user finds on the next page of a site, on our real server. The model is scripted.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { openBank } from '../support/bank.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { eventually } from '../support/sight.js';
import { pageWith } from '../support/site.js';
import { frames } from './scripted-page.js';

let browser, bank;
let users = 0;
before(async () => ([browser, bank] = await Promise.all([launch(), openBank()])));
after(() => Promise.all([browser.close(), bank.close()]));

async function arrive(t, attributes = '') {
  const user = `user${users++}`;
  const account = bank.openAccount(user);
  const pageOf = (more) =>
    bank.site.add(pageWith(`<assistant-chat endpoint="/agent/${user}" ${more}></assistant-chat>`));
  const page = await visit(t, browser, pageOf(attributes));
  async function goOn(next = attributes) {
    await page.goto(pageOf(next), { waitUntil: 'networkidle' });
    await frames(page);
  }
  return { account, page, goOn, input: page.getByTestId('chat-input') };
}

/** What was left comes back only once the server has said whose conversation this is. */
const comesBack = (read, left) =>
  eventually(async () => (isDeepStrictEqual(await read(), left) ? undefined : `${JSON.stringify(left)} is not back.`));

async function pay(page) {
  await say(page, 'Pay payee1 50');
  await statusOf(page, 'pay', 'succeeded');
  await idle(page);
}

test('a draft follows to the next page until it is sent', async (t) => {
  const { page, input, goOn } = await arrive(t);
  await input.fill('Flat 4\n12 Mill Lane');
  await goOn();
  assert.equal(await input.inputValue(), 'Flat 4\n12 Mill Lane');
  await pay(page);
  await goOn();
  await statusOf(page, 'pay', 'succeeded');
  assert.equal(await input.inputValue(), '');
  await input.fill('And then');
  await goOn();
  await comesBack(() => input.inputValue(), 'And then');
  await page.getByRole('button', { name: 'New conversation' }).click();
  await goOn();
  await comesBack(() => input.inputValue(), 'And then');
});

test('a launcher stays open at the place where the user was reading, and stays closed once closed', async (t) => {
  const messages = Array.from({ length: 60 }, (_, n) => ({ role: 'assistant', text: `## Part ${n}\n\n- a\n- b` }));
  const { page, input, goOn } = await arrive(t, `mode="launcher" initial-messages='${JSON.stringify(messages)}'`);
  await page.locator('[part=launcher]').click();
  await page.getByRole('heading', { name: 'Part 59' }).hover();
  await page.mouse.wheel(0, -900);
  await page.getByRole('button', { name: /latest/i }).waitFor();
  await frames(page);
  const place = () => page.getByRole('heading', { name: 'Part 48' }).boundingBox();
  const left = await place();
  await goOn();
  await comesBack(place, left);
  await input.press('Escape');
  await goOn();
  assert.equal(await input.isVisible(), false);
});

for (const [name, ann, bob] of [
  ['user-id', 'user-id="ann"', 'user-id="bob"'],
  ['token', `headers='{"Authorization": "Bearer ann"}'`, `headers='{"Authorization": "Bearer bob"}'`],
  ['visit, with persist="none"', 'persist="none"', 'persist="none"'],
]) {
  test(`a draft is not shown under another ${name}`, async (t) => {
    const { input, goOn } = await arrive(t, ann);
    await input.fill('My salary');
    await goOn(bob);
    assert.equal(await input.inputValue(), '');
  });
}

for (const [attributes, left] of [
  ['', ''],
  ['user-id="ann"', 'My salary'],
]) {
  test(`after five minutes, a first message with${left ? '' : 'out'} a user is ${left ? 'kept' : 'dropped'}`, async (t) => {
    const { page, input, goOn } = await arrive(t, attributes);
    await input.fill('My salary');
    await goOn();
    await page.clock.setFixedTime(Date.now() + 5 * 60_000);
    await goOn();
    assert.equal(await input.inputValue(), left);
  });
}

test('a call whose answer was lost comes back with its title', async (t) => {
  const { page, account, goOn } = await arrive(t);
  await pay(page);
  account.fault = 'answer lost';
  await say(page, 'Pay payee2 60');
  await page.getByTestId('error').waitFor();
  account.fault = undefined;
  await goOn();
  assert.match(await page.getByTestId('call-pay').nth(1).innerText(), /^Pay payee2 60/);
});

test('a draft leaves the field when user-id changes', async (t) => {
  const { page, input } = await arrive(t, 'user-id="ann"');
  await input.fill('My salary');
  await page.locator('assistant-chat').evaluate((chat) => chat.setAttribute('user-id', 'bob'));
  assert.equal(await input.inputValue(), '');
});

for (const [name, comeBack] of Object.entries({
  'on the next page': ({ goOn }) => goOn(),
  'in the open page': ({ page }) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
})) {
  test(`a draft goes with its conversation when the server knows another user, ${name}`, async (t) => {
    const visitor = await arrive(t);
    const { page, input, account } = visitor;
    await pay(page);
    await input.fill('My salary');
    account.signedIn = 'bob';
    await comeBack(visitor);
    await page.waitForFunction(() => !JSON.stringify(sessionStorage).includes('salary'));
    await page.getByTestId('call-pay').waitFor({ state: 'detached' });
    assert.equal(await input.inputValue(), '');
  });
}
