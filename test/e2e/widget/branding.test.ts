// A host's colours, measured by axe for text and from the pixels for icons.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { axeFindings } from '../support/browser.js';
import { ask, DESKTOP, frames, payment, request, scriptedPages, text } from './scripted-page.js';

const open = scriptedPages();
const CHAT = '<assistant-chat style="width: 420px; height: 900px"></assistant-chat>';
const brand = (rule) => `assistant-chat { ${rule} }`;

/** The contrast between the lightest and the darkest pixel of an element. */
async function pixelContrast(locator) {
  const picture = (await locator.screenshot()).toString('base64');
  return locator.evaluate(async (_, picture) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const channels = [...canvas.getImageData(0, 0, image.width, image.height).data];
    const linear = channels.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    const lights = linear.flatMap((red, at) =>
      at % 4 ? [] : 0.2126 * red + 0.7152 * linear[at + 1] + 0.0722 * linear[at + 2],
    );
    return (Math.max(...lights) + 0.05) / (Math.min(...lights) + 0.05);
  }, picture);
}

async function assertReadable(page) {
  await page.getByTestId('confirm-tools').click({ trial: true });
  await page.mouse.move(0, 0);
  await page.waitForLoadState('networkidle');
  await page.waitForFunction(() => !document.querySelector('assistant-chat').getAnimations({ subtree: true }).length);
  await frames(page);
  assert.deepEqual(
    (await axeFindings(page)).filter((line) => line.startsWith('color-contrast')),
    [],
  );
  for (const icon of await page.locator('.bar svg, .send svg').all()) assert.ok((await pixelContrast(icon)) >= 3);
}

async function converse(t, css, colorScheme) {
  const device = { viewport: { ...DESKTOP.viewport, height: 1000 }, colorScheme, reducedMotion: 'reduce' };
  const page = await open(t, `<style>${css}</style>${CHAT}`, device);
  const calls = [payment(500, 'Ana', { risk: 'medium' }), payment(5, 'Ben')];
  await ask(page, text('See [the terms](/terms) and `code`.'), request(...calls));
  return page;
}

for (const [name, css, scheme] of [
  ['a light background in dark mode', brand('--tc-background: #fffdf5'), 'dark'],
  ['a dark background in light mode', brand('--tc-background: oklch(0.25 0.05 260)'), 'light'],
  ['a background of middle tone', brand('--tc-background: #d9534f'), 'light'],
  ['a clear background on a light page, in dark mode', brand('--tc-background: transparent'), 'dark'],
  ['a light accent', brand('--tc-accent: #ffd400'), 'light'],
  ['faint text and a dark surface', brand('--tc-text: #ccc; --tc-text-muted: #ddd; --tc-surface: #222'), 'light'],
  [
    'dark headers',
    'assistant-chat::part(header), assistant-chat::part(card-header) { background: #10254a; color: #fff }',
    'light',
  ],
  [
    'a white card and a pale button in dark mode',
    '::part(card) { background: #fff } ::part(confirm-button) { background: #fcd }',
    'dark',
  ],
]) {
  test(`everything can be read with ${name}`, async (t) => {
    const page = await converse(t, css, scheme);
    await assertReadable(page);
    if (process.env.SHOTS)
      await page
        .locator('assistant-chat')
        .screenshot({ path: `${process.env.SHOTS}/prose-${name.replace(/\W+/g, '-')}.png` });
  });
}

test('a page without colours of its own is left alone, until its theme changes', async (t) => {
  const page = await converse(t, `.night ${brand('--tc-background: #000; --tc-accent: #ffd400')}`, 'light');
  await assertReadable(page);
  assert.equal(await page.locator('[part=panel][style], [part=card][style]').count(), 0);
  await page.evaluate(() => document.body.classList.add('night'));
  await page.locator('[part=card][style]').waitFor();
  await assertReadable(page);
  const fill = await page.getByTestId('confirm-tools').evaluate((button) => getComputedStyle(button).backgroundColor);
  assert.equal(fill, 'rgb(255, 212, 0)');
  await page.evaluate(() => document.body.classList.remove('night'));
  await assertReadable(page);
});
