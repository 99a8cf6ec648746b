// An amount in cents is never shown or spoken bare, however late the code for its format comes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdScripts, statusOf } from '../support/browser.js';
import { alone, ask, INLINE, request, scriptedPages } from './scripted-page.js';

const open = scriptedPages();
const CENTS = { currency: 'EUR', scale: 2 };
const PAY = { name: 'pay', title: 'Pay {amount} to {to}', config: { amount: 12345, to: 'Bob' } };
const FORMATTED = { ...PAY, formats: { amount: CENTS } };
const total = (value, format = {}) => ({ type: 'card', fields: [{ label: 'Total', value, ...format }] });

/** Keeps what an element says to screen readers, since each line leaves the page after a while. */
const listen = (page, tag) =>
  page.locator(`${tag} [aria-live=polite]`).evaluate((region) => {
    window.said = '';
    new MutationObserver(() => (window.said += region.textContent)).observe(region, { childList: true });
  });

async function openChat(t) {
  const page = await open(t, INLINE);
  await listen(page, 'assistant-chat');
  return page;
}

const setTools = (page, ...tools) =>
  page.locator('tool-confirmation').evaluate((card, tools) => void (card.request = { tools }), tools);
const allSaid = (page) => page.evaluate(() => window.said);
const hear = (page, text) => page.waitForFunction((text) => window.said.includes(text), text);

for (const [source, part, given, drawn = 'Pay … to Bob'] of [
  ['formats', 'formats', { tools: [{ ...FORMATTED, confirmLabel: 'Send {amount}', ui: total('{amount}') }] }, 'Total'],
  ['formats, for text', 'formats', { tools: [{ ...FORMATTED, config: { amount: '12345', to: 'Bob' } }] }],
  ['formats, on the request’s card', 'formats', { tools: [FORMATTED], ui: total('{pay.amount}') }, 'Total'],
  ['a card’s field', 'formats', { tools: [{ ...PAY, ui: total('{amount}', CENTS) }] }],
  ['a card’s field', 'blocks', { tools: [{ ...PAY, ui: total('{amount}', CENTS) }] }],
]) {
  test(`a waiting card has no bare amount while ${part} loads, and is then spoken with it: ${source}`, async (t) => {
    const page = await openChat(t);
    const release = await holdScripts(page, `${part}-*`);
    await ask(page, { type: 'request', request: given });
    const card = page.getByTestId('tool-confirmation');
    await card.getByText(drawn).first().waitFor();
    assert.doesNotMatch(await card.innerText(), /12,?345/);
    release();
    await hear(page, 'Your OK is needed: Pay €123.45 to Bob');
    assert.doesNotMatch(await allSaid(page), /12,?345|…/);
    assert.doesNotMatch(await card.innerText(), /…/);
  });
}

test('Markdown that was drawn before the formats gets its numbers, though none of them has a format', async (t) => {
  const page = await open(t, INLINE);
  const release = await holdScripts(page, 'formats-*');
  const table = { type: 'table', columns: [{ label: 'Fee', ...CENTS }], rows: [[150]] };
  const tools = [{ name: 'order', config: { count: 7 }, ui: table }];
  await ask(page, { type: 'request', request: { tools, ui: { type: 'text', content: '**{order.count} boxes**' } } });
  const boxes = page.getByTestId('tool-confirmation').locator('.markdown strong');
  await boxes.getByText('…').waitFor();
  release();
  await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
  assert.equal(await boxes.innerText(), '7 boxes');
});

test('a receipt whose formats cannot be fetched gives the status, the exact call and a retry', async (t) => {
  const page = await open(t, INLINE);
  await ask(page, request(FORMATTED));
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'succeeded');
  await page.route('**/widget/formats-*', (route) => route.abort());
  await page.reload();
  await statusOf(page, 'pay', 'succeeded');
  const receipt = page.getByTestId('call-pay');
  const retry = page.getByRole('button', { name: 'Try again' });
  await retry.waitFor();
  assert.doesNotMatch(await receipt.innerText(), /12,?345/);
  await page.getByRole('button', { name: 'Technical details' }).click();
  await receipt.getByText('"amount": 12345').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await retry.click();
  await receipt.getByText('Pay €123.45 to Bob').waitFor();
});

test('an amount in whole units is shown at once', async (t) => {
  const page = await open(t, INLINE);
  await holdScripts(page, 'formats-*');
  await ask(page, request({ ...PAY, formats: { amount: { currency: 'EUR' } } }));
  assert.match(await page.getByTestId('call-pay').innerText(), /Pay 12,?345 to Bob/);
});

for (const [part, isDrawn] of [
  ['formats', true],
  ['presenter', false],
]) {
  test(`one user's card is not spoken to the next while ${part} loads`, async (t) => {
    const page = await openChat(t);
    const release = await holdScripts(page, `${part}-*`);
    await ask(page, request(FORMATTED));
    if (isDrawn) await statusOf(page, 'pay', 'pending');
    await page.locator('assistant-chat').evaluate((chat) => ((chat.userId = 'eve'), chat.updateComplete));
    await page.getByTestId('call-pay').waitFor({ state: 'detached' });
    release();
    await ask(page, request({ ...FORMATTED, config: { amount: 500, to: 'Ann' } }));
    await hear(page, '€5.00');
    assert.doesNotMatch(await allSaid(page), /Bob/);
  });
}

test('a card that was declined before its formats came is not said to wait', async (t) => {
  const page = await openChat(t);
  const release = await holdScripts(page, 'formats-*');
  await ask(page, request(FORMATTED));
  await page.getByTestId('cancel-tools').click();
  await statusOf(page, 'pay', 'declined');
  release();
  await page.getByTestId('call-pay').getByText('Pay €123.45 to Bob').waitFor();
  assert.doesNotMatch(await allSaid(page), /Your OK is needed/);
});

for (const [fate, change, drawn] of [
  ['replaced', (page) => setTools(page, { ...FORMATTED, config: { amount: 500, to: 'Ann' } }), 'Pay €5.00 to Ann'],
  ['declined', (page) => page.getByTestId('cancel-tools').click(), 'Pay €123.45 to Bob'],
]) {
  test(`a card on its own that was ${fate} before its formats came is not said to wait`, async (t) => {
    const page = await open(t, alone({ name: 'look' }));
    await listen(page, 'tool-confirmation');
    const release = await holdScripts(page, 'formats-*');
    await setTools(page, FORMATTED);
    await page.getByTestId('call-pay').waitFor();
    await change(page);
    release();
    await page.getByTestId('call-pay').getByText(drawn).waitFor();
    assert.doesNotMatch(await allSaid(page), /needed: Pay €123.45/);
  });
}

test('a card of several calls is spoken at once, since its heading has no amount', async (t) => {
  const page = await openChat(t);
  await holdScripts(page, 'formats-*');
  await ask(page, request({ ...FORMATTED, key: 'a' }, { ...FORMATTED, key: 'b' }));
  await hear(page, '2 actions');
});

test('a long card whose formats failed gives every amount once another card has fetched them', async (t) => {
  const page = await open(t, alone({ name: 'look' }));
  await page.route('**/widget/formats-*', (route) => route.abort());
  // A long card is drawn over several frames, and the formats are to come between two of them.
  await page.evaluate(() => {
    const [onFrame, held] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (work) => held.push(work);
    window.releaseFrames = () => {
      window.requestAnimationFrame = onFrame;
      for (const work of held) requestAnimationFrame(work);
    };
  });
  await setTools(page, ...Array.from({ length: 60 }, (_, n) => ({ ...FORMATTED, key: `pay${n}` })));
  const card = page.locator('tool-confirmation').first();
  await card.getByRole('button', { name: 'Try again' }).waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await card.evaluate((card, markup) => card.insertAdjacentHTML('afterend', markup), alone(FORMATTED));
  await page.getByTestId('call-pay').getByText('Pay €123.45 to Bob').waitFor();
  await page.evaluate('releaseFrames()');
  await card.locator('[data-testid=confirm-tools]:enabled').waitFor();
  assert.equal(await card.locator('[data-testid^=call-]', { hasText: 'Pay €123.45 to Bob' }).count(), 60);
});
