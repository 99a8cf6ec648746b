import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { latch } from '../../node/assistant/support/fixtures.js';
import { origin, visitAs } from '../support/next-site.js';

const SCREENS = { wide: { width: 1280, height: 1000 }, narrow: { width: 360, height: 1000 } };

/** Runs in the page. A shift counts even after input, which a reload by a test is taken for. */
const WATCH_SHIFTS = `
  window.shifted = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shifted += value)))
    .observe({ type: 'layout-shift', buffered: true });`;

const painted = (page) =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

/** Loads a page as on a slow line, where each script comes after a paint. Gives its layout shift and its complaints. */
async function loadSlowly(page, drawn: string, css = '') {
  const complaints: string[] = [];
  page.on('console', (message) => {
    const isIcon = message.location().url.endsWith('favicon.ico');
    if (['warning', 'error'].includes(message.type()) && !isIcon) complaints.push(message.text());
  });
  await page.addInitScript(WATCH_SHIFTS);
  await page.route('**/*.css', async (route) =>
    route.fulfill({ contentType: 'text/css', body: (await (await route.fetch()).text()) + css }),
  );
  const html = latch();
  await page.route('**/_next/**/*.js', async (route) => {
    await html.reached;
    await painted(page).then(
      () => route.continue(),
      () => {},
    );
  });
  await page.reload({ waitUntil: 'commit' });
  await page.locator('footer').waitFor();
  html.open();
  await page.locator(drawn).waitFor();
  await page.waitForLoadState('networkidle');
  await painted(page);
  return { shifted: await page.evaluate('window.shifted'), complaints };
}

describe('The first paint of a page that Next.js renders', () => {
  const STILL = { shifted: 0, complaints: [] };
  const CONFIRM = '#alone [data-testid="confirm-tools"]';

  it('has the primitive props as attributes, but no headers', async () => {
    const htmlOf = async (route: string) => (await fetch(origin + route, { headers: { cookie: 'user=ann' } })).text();
    const [launcher] = (await htmlOf('/')).match(/<assistant-chat[^>]*>/);
    for (const each of ['mode="launcher"', 'endpoint="/api/agent"', 'user-id="ann"'])
      assert.ok(launcher.includes(each), launcher);
    assert.doesNotMatch(launcher, /catalog|object/);
    assert.doesNotMatch(await htmlOf('/wrappers'), /token-0/);
  });

  for (const [screen, viewport] of Object.entries(SCREENS)) {
    it(`stays still, with no warning, while the launcher loads on a ${screen} screen`, async (t) => {
      const page = await visitAs(t, 'ann', '/', { viewport });
      assert.deepEqual(await loadSlowly(page, '[part="launcher"]'), STILL);
    });

    it(`stays still while an inline chat and a card of known height load on a ${screen} screen`, async (t) => {
      const page = await visitAs(t, 'ann', '/wrappers', { viewport });
      await page.locator(CONFIRM).waitFor();
      const { height } = await page.locator('#alone').boundingBox();
      assert.deepEqual(await loadSlowly(page, CONFIRM, `#alone { --tc-placeholder-height: ${height}px }`), STILL);
    });
  }

  it('stays still on the page with useChat', async (t) => {
    assert.deepEqual(await loadSlowly(await visitAs(t, 'ann', '/use-chat'), 'input'), STILL);
  });

  it("moves little for a card of the default height, and much without the stylesheet's sizes", async (t) => {
    const shiftWith = async (css?: string) =>
      (await loadSlowly(await visitAs(t, 'ann', '/wrappers', { viewport: SCREENS.narrow }), CONFIRM, css)).shifted;
    const kept = await shiftWith();
    const lost = await shiftWith('#alone { --tc-placeholder-height: 0 } assistant-chat:not(:defined) { height: auto }');
    t.diagnostic(`Layout shift: ${kept.toFixed(4)} with the sizes, ${lost.toFixed(4)} without`);
    assert.ok(kept < 0.02 && lost > 0.05);
  });
});
