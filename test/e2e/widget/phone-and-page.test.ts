// The chat among a host's layout, scrolling and printing, and under a phone's keyboard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { idle } from '../support/browser.js';
import {
  ask,
  DESKTOP,
  frames,
  gap,
  heard,
  INLINE,
  LAUNCHER,
  PHONE,
  plan,
  scriptedPages,
  text,
} from './scripted-page.js';

const open = scriptedPages();
const panelOf = (page) => page.locator('[part=panel]').boundingBox();
const lines = (count) => Array.from({ length: count }, (_, n) => text(`Line ${n}.`));

/** No test can open a real keyboard. This reports what a phone does when it opens one. */
const showKeyboard = (page, height, offsetTop) =>
  page.evaluate(
    (view) => {
      for (const [name, value] of Object.entries(view))
        Object.defineProperty(visualViewport, name, { value, configurable: true });
      visualViewport.dispatchEvent(new Event('resize'));
    },
    { height, offsetTop },
  );

test('on a touch screen, Return makes a new line and the button sends', async (t) => {
  const page = await open(t, INLINE, PHONE);
  await page.getByTestId('chat-input').pressSequentially('Flat 4\n12 Mill Lane');
  assert.deepEqual(await heard(page), []);
  await page.getByTestId('send-button').tap();
  await idle(page);
  assert.deepEqual(await heard(page), ['Flat 4\n12 Mill Lane']);
});

test('the panel fits what a keyboard leaves of the screen', async (t) => {
  const phone = await open(t, LAUNCHER, PHONE);
  await showKeyboard(phone, 340, 120);
  assert.deepEqual(await panelOf(phone), { x: 0, y: 120, width: 360, height: 340 });
  await showKeyboard(phone, 640, 0);
  assert.deepEqual(await panelOf(phone), { x: 0, y: 0, width: 360, height: 640 });

  const tablet = await open(t, LAUNCHER, DESKTOP);
  await showKeyboard(tablet, 400, 0);
  const { y, height } = await panelOf(tablet);
  assert.deepEqual([y, y + height], [20, 312]);
});

test('a chat in the page fits too, and its message field stays where it is', async (t) => {
  const page = await open(t, INLINE, PHONE);
  const before = await panelOf(page);
  await showKeyboard(page, 340, 0);
  assert.deepEqual(await panelOf(page), before);
  await page.getByTestId('chat-input').focus();
  assert.deepEqual(await panelOf(page), { ...before, y: before.y + 180, height: 340 });
});

test('a launcher stays in its corner, whatever its ancestors do', async (t) => {
  const page = await open(t, gap(3000) + '<assistant-chat mode="launcher"></assistant-chat>', DESKTOP);
  for (const style of [
    'filter: grayscale(1)',
    'transform: translateZ(0)',
    'contain: paint',
    'will-change: transform',
  ]) {
    await page.evaluate((style) => document.body.setAttribute('style', style), style);
    assert.deepEqual(await page.locator('[part=launcher]').boundingBox(), { x: 1204, y: 644, width: 56, height: 56 });
  }
  await page.mouse.click(1230, 670);
  await page.getByTestId('chat-input').waitFor();
  assert.deepEqual(await panelOf(page), { x: 860, y: 20, width: 400, height: 612 });
});

test('a launcher with --tc-z-index stays under what the page puts above it', async (t) => {
  const banner = '<div id="banner" style="position: fixed; inset: auto 0 0; height: 100px; z-index: 6"></div>';
  const page = await open(
    t,
    `<assistant-chat mode="launcher" style="--tc-z-index: 5"></assistant-chat>${banner}`,
    DESKTOP,
  );
  assert.equal(await page.evaluate(() => document.elementFromPoint(1230, 670).id), 'banner');
});

test('the transcript scrolls on a page that takes over the wheel', async (t) => {
  const page = await open(t, LAUNCHER, DESKTOP);
  await page.evaluate(() => addEventListener('wheel', (event) => event.preventDefault(), { passive: false }));
  await ask(page, ...lines(20));
  await page.getByRole('log').hover();
  await page.mouse.wheel(0, -200);
  await page.getByRole('button', { name: /latest/i }).waitFor();
});

for (const [name, markup] of Object.entries({ 'an inline chat': INLINE, 'an open launcher': LAUNCHER })) {
  test(`all of ${name} prints, and it is then as it was`, async (t) => {
    const page = await open(t, markup, DESKTOP);
    await ask(page, ...lines(100));
    const pages = (await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g).length;
    assert.ok(pages >= 3, `${pages} pages`);
    await frames(page);
    assert.equal(await page.getByRole('log').getByText('Line 0.').count(), 0);
    const [last, panel] = [await page.getByRole('log').getByText('Line 99.').boundingBox(), await panelOf(page)];
    assert.ok(last.y > panel.y && last.y < panel.y + panel.height);
  });
}

test('at 360 px, a long word for Retry leaves the error its width', async (t) => {
  const page = await open(t, INLINE.replace('style', 'lang="de" style'), PHONE);
  await page.getByPlaceholder(/Nachricht/).waitFor();
  await plan(page, ['fail']);
  await ask(page);
  const error = page.getByTestId('error');
  const [whole, words] = [await error.boundingBox(), await error.locator('> span').boundingBox()];
  assert.ok(words.width > whole.width * 0.9);
});
