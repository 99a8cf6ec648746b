// Whenever Confirm is visible, the ticked calls are named on screen too.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { axeFindings } from '../support/browser.js';
import { isSeen, press, see, seeCard, unnamedCalls } from '../support/sight.js';
import {
  alone,
  ask,
  DESKTOP,
  frames,
  gap,
  INLINE,
  LAUNCHER,
  payment,
  payments,
  PHONE,
  request,
  scriptedPages,
} from './scripted-page.js';

const open = scriptedPages();
const CLOSING = { name: 'close_account', risk: 'high', config: { account: 'ACC123' } };
const LONG = payment(500, 'Charlie', {
  config: { amount: 500, to: 'Charlie', lines: Array(10).fill({ a: 1, b: 2, c: 3 }) },
});
const strip = (page) => page.locator('[part=footer] .names');
const namesOn = async (page) => (await strip(page).innerText()).split('\n');

/** Scrolls from end to end, and checks each position at which Confirm can be seen. */
async function checkEachPosition(page, scroller) {
  await page.getByTestId('confirm-tools').waitFor();
  let checked = 0;
  for (let top = 0; top <= (await scroller.evaluate((box) => box.scrollHeight - box.clientHeight)); top += 71) {
    await scroller.evaluate((box, top) => (box.scrollTop = top), top);
    await frames(page);
    if (!(await isSeen(page.getByTestId('confirm-tools')))) continue;
    assert.equal(await unnamedCalls(page), undefined, `at ${top}`);
    checked++;
  }
  assert.ok(checked > 3);
}

for (const [name, markup] of [
  ['a chat', INLINE],
  ['a launcher', LAUNCHER],
]) {
  test(`at each scroll position in ${name}`, async (t) => {
    const page = await open(t, markup, PHONE);
    await ask(page, request(LONG, CLOSING, payment(7, 'Di')));
    await checkEachPosition(page, page.getByRole('log'));
  });
}

test('at each scroll position of a page with a card alone, and a bar over its top', async (t) => {
  const bar = '<nav style="position: fixed; inset: 0 0 auto; height: 30px; z-index: 9; background: gray"></nav>';
  const page = await open(t, bar + gap(500) + alone(LONG), PHONE);
  await checkEachPosition(page, page.locator('html'));
});

test('a footer that leaves by the top never shows Confirm alone', async (t) => {
  const page = await open(t, alone(payment(500, 'Charlie')) + gap(900), PHONE);
  await page.evaluate(() => scrollTo(0, 150));
  await see(strip(page));
  await page.getByTestId('confirm-tools').evaluate((button) => scrollBy(0, button.getBoundingClientRect().top - 2));
  await frames(page);
  await see(strip(page));
});

test('nothing is named while each heading is in view', async (t) => {
  const page = await open(t, alone(...payments(2)), DESKTOP);
  await seeCard(page);
  await frames(page);
  assert.equal(await strip(page).isVisible(), false);
  await page.setViewportSize({ width: 1280, height: 300 });
  await page.evaluate(() => scrollTo(0, 1000));
  await see(strip(page));
});

test('the first few that are out of view are named, and the rest counted', async (t) => {
  const page = await open(t, LAUNCHER, { ...PHONE, reducedMotion: 'reduce' });
  await ask(page, request(...payments(12)));
  await seeCard(page);
  await page.getByRole('log').evaluate((box) => (box.scrollTop = box.scrollHeight));
  await frames(page);
  const first = ['Send $100 to Person 0', 'Send $101 to Person 1', 'Send $102 to Person 2'];
  assert.deepEqual(await namesOn(page), [...first, '+9 more']);
  await press(page.getByRole('checkbox').last());
  assert.deepEqual(await namesOn(page), [...first, '+8 more']);
  assert.deepEqual(await axeFindings(page), []);
});

test('in a low chat, long names leave room to read the arguments', async (t) => {
  const page = await open(t, INLINE.replace('520', '300'), PHONE);
  await ask(page, request(...Array(5).fill(payment(5, 'The Royal Society for the Protection of Birds, Scotland'))));
  const value = page.getByText('Checking').nth(2);
  await value.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await frames(page);
  await see(value);
});

test('a name follows an edit, and an unticked call is not named', async (t) => {
  const page = await open(t, LAUNCHER, PHONE);
  await ask(page, request(LONG, CLOSING));
  await page.getByTestId('edit-pay').click();
  await page.getByTestId('field-pay-amount').fill('900');
  await page.getByRole('log').evaluate((box) => (box.scrollTop = box.scrollHeight));
  await see(strip(page));
  assert.deepEqual(await namesOn(page), ['Send $900 to Charlie']);
});
