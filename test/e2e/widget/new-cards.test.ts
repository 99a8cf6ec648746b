// A new card comes into view from its top, unless the person has scrolled away to read.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { idle } from '../support/browser.js';
import { confirm, decline, isSeen, press, see, seeCard } from '../support/sight.js';
import {
  alone,
  ask,
  DESKTOP,
  frames,
  gap,
  INLINE,
  LAUNCHER,
  payments,
  PHONE,
  plan,
  request,
  scriptedPages,
  text,
} from './scripted-page.js';

const open = scriptedPages();
const LONG_ANSWER = text('Line\n\n'.repeat(40));
const positionOf = (page) => page.getByRole('log').evaluate((box) => box.scrollTop);
const goOn = (page) => page.waitForFunction(() => window.goOn).then(() => page.evaluate(() => window.goOn()));

async function wheel(page, distance) {
  const { x, y } = await page.getByRole('log').boundingBox();
  const before = await positionOf(page);
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.wheel(0, distance);
  while (Math.abs((await positionOf(page)) - before - distance) > 1) await frames(page);
  await frames(page);
}

for (const [name, markup, device] of [
  ['a launcher on a phone', LAUNCHER, PHONE],
  ["a chat that holds the host's own card", INLINE.replace('><', '><tool-confirmation></tool-confirmation><'), DESKTOP],
]) {
  test(`short and long cards come into view, past the first page of entries: ${name}`, async (t) => {
    const page = await open(t, markup, device);
    for (const count of [1, 4, 1, 2, 9, 1, 3, 1, 5]) {
      await ask(page, text('Sure.'), request(...payments(count)));
      await seeCard(page);
      await plan(page, [text('As you wish.')]);
      await decline(page);
      await idle(page);
      await see(page.locator('.assistant').last());
    }
  });
}

test('the chat follows on when content shrinks and grows again within one frame', async (t) => {
  const page = await open(t, INLINE.replace('><', `>${gap(300)}<`), DESKTOP);
  await ask(page, LONG_ANSWER, 'wait', request(...payments(1)));
  await see(page.locator('.markdown p').last());
  await page.locator('[style="height: 300px"]').evaluate((block) => {
    block.style.height = '0';
    block.getBoundingClientRect();
    block.style.height = '400px';
  });
  await frames(page);
  await goOn(page);
  await seeCard(page);
});

test('a card that follows a decision, or a message typed over a card, comes into view', async (t) => {
  const page = await open(t, LAUNCHER, DESKTOP);
  await ask(page, request(...payments(6)));
  await seeCard(page);
  await wheel(page, 200);
  await plan(page, [request(...payments(5))]);
  await confirm(page);
  await page.getByText('5 actions need your OK').first().waitFor();
  await seeCard(page);
  await wheel(page, 200);
  await plan(page, []);
  await ask(page, request(...payments(4)));
  await seeCard(page);
});

test('someone who has scrolled away stays there, and the way back leads to the top of the card', async (t) => {
  const page = await open(t, INLINE, DESKTOP);
  await ask(page, LONG_ANSWER, 'wait', request(...payments(6)));
  await see(page.locator('.markdown p').nth(39));
  await wheel(page, -300);
  const position = await positionOf(page);
  await goOn(page);
  await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
  assert.equal(await positionOf(page), position);
  await press(page.getByRole('button', { name: 'Jump to latest' }));
  await seeCard(page);
});

test('someone at the end of a long card is not taken back to its top', async (t) => {
  const page = await open(t, INLINE, DESKTOP);
  await ask(page, request(...payments(6)));
  await seeCard(page);
  await page.getByRole('log').evaluate((box) => (box.scrollTop = box.scrollHeight));
  await press(page.getByRole('button', { name: 'Add a reason' }));
  await see(page.getByLabel('Reason for declining'));
  await frames(page);
  await see(page.getByRole('checkbox').last());
});

test('a waiting card is shown from its top after a reload, and when the launcher opens', async (t) => {
  const page = await open(t, LAUNCHER, PHONE);
  await ask(page, LONG_ANSWER, 'wait', request(...payments(6)));
  await page.keyboard.press('Escape');
  await goOn(page);
  await page.locator('.badge').waitFor();
  await press(page.locator('.launcher'));
  await seeCard(page);
  await page.reload();
  await seeCard(page);
});

test('the page scrolls to a card below the fold, but not once the person has scrolled it', async (t) => {
  const page = await open(t, gap(400) + INLINE + gap(2000), DESKTOP);
  await page.evaluate(() => scrollTo(0, 800));
  await ask(page, LONG_ANSWER, request(...payments(6)));
  await seeCard(page);

  await decline(page);
  await idle(page);
  await ask(page, 'wait', request(...payments(2)));
  await frames(page);
  await page.evaluate(() => scrollTo(0, 1500));
  await goOn(page);
  await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
  assert.equal(await page.evaluate(() => scrollY), 1500);
});

test('a page stays where it is for a message that a script sent', async (t) => {
  const page = await open(t, gap(500) + INLINE, DESKTOP);
  await plan(page, [request(...payments(2))]);
  await page.locator('assistant-chat').evaluate((chat) => chat.send('Please'));
  await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('a card alone shows its next request from the top', async (t) => {
  const page = await open(t, alone(...payments(8)) + gap(600), PHONE);
  await page.evaluate(() => scrollTo(0, 700));
  assert.equal(await isSeen(page.locator('h2')), false);
  await page.locator('tool-confirmation').evaluate((card, tools) => {
    card.addEventListener('cancel', () => (card.request = { tools }));
  }, payments(7));
  await decline(page);
  await page.getByRole('heading', { name: '7 actions' }).waitFor();
  await seeCard(page);
});
