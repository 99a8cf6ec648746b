import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { chromiumFlags, findChromium } from '../../../scripts/chromium.js';
import { withSlowPages } from './slow-pages.js';

export async function launch(flags = []) {
  const browser = await chromium.launch({ executablePath: await findChromium(), args: [...chromiumFlags, ...flags] });
  return process.env.LATENCY ? withSlowPages(browser, Number(process.env.LATENCY)) : browser;
}

/** Opens a page as a new visitor. When the test ends, it fails if the page threw. */
export async function visit(t, browser, url, options = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(30_000);
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Types a message and sends it by the keys that do so on a touch screen too. */
export async function say(page, text) {
  await page.getByTestId('chat-input').fill(text);
  await page.getByTestId('chat-input').press('Control+Enter');
}

/** Waits until a call's row has a status. */
export function statusOf(page, key, status) {
  return page.locator(`[data-testid="call-${key}"][data-status="${status}"]`).last().waitFor();
}

/**
 * Waits until no turn is running, and a stored conversation has its runtime. That conversation may still be hidden
 * until its server has vouched for it. This fails on a page where no chat says that it is idle.
 */
export async function idle(page) {
  await page.locator('assistant-chat [data-turn="idle"]').first().waitFor({ state: 'attached' });
  await page.locator('assistant-chat [data-turn]:not([data-turn="idle"])').waitFor({ state: 'detached' });
  await page.locator('assistant-chat .working').waitFor({ state: 'detached' });
}

/** What axe finds on a page, as `rule: element` lines. */
export async function axeFindings(page) {
  await page.evaluate(await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  // Confirm fades in, and a colour on its way has less contrast.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const { violations } = await page.evaluate('axe.run()');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Leaves the widget's further scripts, or those that match, unanswered until the returned function is called. */
export async function holdScripts(page, files = '*') {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/widget/${files}`, (route) => released.then(() => route.continue()));
  return release;
}
