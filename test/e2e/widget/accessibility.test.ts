import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { axeFindings, launch, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';
import { showStates } from './states.js';

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), startSite()])));
after(() => Promise.all([browser.close(), site.close()]));

const phone = { viewport: { width: 320, height: 640 } };
const launcher = { mode: 'launcher', open: '' };

/** The elements that stick out of the viewport's sides. */
function overflowing(page) {
  return page
    .locator('[part]')
    .evaluateAll((parts) =>
      parts
        .filter((part) => part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 4)
        .map((part) => part.getAttribute('part')),
    );
}

for (const [name, context, attributes, lang] of [
  ['light', {}, {}],
  ['dark', { colorScheme: 'dark' }, {}],
  ['forced colours', { forcedColors: 'active' }, {}],
  ['320 px', phone, {}],
  ['right to left at 320 px', phone, {}, 'ar'],
  ['the launcher', {}, launcher],
  ['the launcher on a dark phone', { ...phone, colorScheme: 'dark' }, launcher],
]) {
  test(`axe finds nothing, and nothing overflows: ${name}`, async (t) => {
    const page = await visit(t, browser, site.add(pageWith('', { lang })), { reducedMotion: 'reduce', ...context });
    await showStates(page, attributes);
    assert.deepEqual(await axeFindings(page), []);
    assert.deepEqual(await overflowing(page), []);
  });
}

test('axe finds nothing in an empty chat, or on a closed launcher', async (t) => {
  const chats =
    '<assistant-chat greeting="Hello" suggestions="One|Two"></assistant-chat><assistant-chat mode="launcher"></assistant-chat>';
  const page = await visit(t, browser, site.add(pageWith(chats)));
  await page.getByRole('button', { name: 'Open the chat' }).waitFor();
  assert.deepEqual(await axeFindings(page), []);
});

test('on a phone the launcher fills the screen and keeps Tab inside', async (t) => {
  const page = await visit(
    t,
    browser,
    site.add(pageWith('<a href="#">Host link</a><assistant-chat mode="launcher"></assistant-chat>')),
    phone,
  );
  await page.getByRole('button', { name: 'Open the chat' }).click();
  assert.deepEqual(await page.getByRole('dialog').boundingBox(), { x: 0, y: 0, width: 320, height: 640 });
  for (const key of [...Array(7).fill('Tab'), ...Array(7).fill('Shift+Tab')]) {
    await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement.localName), 'assistant-chat');
  }
});
