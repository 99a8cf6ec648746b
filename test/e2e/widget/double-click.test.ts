// The second click of a double click, or tap of a double tap, starts nothing.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { idle } from '../support/browser.js';
import { pointAt } from '../support/sight.js';
import {
  alone,
  ask,
  DESKTOP,
  frames,
  heard,
  INLINE,
  payment,
  payments,
  PHONE,
  plan,
  request,
  scriptedPages,
} from './scripted-page.js';

const open = scriptedPages();

/** The host's suggestion covers the whole chat once it shows, so that it lies under any pointer. */
const WITH_SUGGESTION = `<assistant-chat style="height: 520px">
  <button hidden style="position: fixed; inset: 0; width: 100%; height: 100%; z-index: 9"
    onclick="this.parentNode.send('Transfer $50')">Transfer $50</button>
</assistant-chat>`;

const mouse = {
  device: DESKTOP,
  async press(page, point, clickCount) {
    await page.mouse.move(...point);
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  },
};

/** Each tap counts as a first one, as in Safari. The page's clock is its own, so a slow machine changes nothing. */
const finger = {
  device: PHONE,
  async press(page, [x, y], count) {
    page.devtools ??= await page.context().newCDPSession(page);
    page.tappedAt = count === 1 ? Math.max(Date.now() / 1000, (page.tappedAt ?? 0) + 1) : page.tappedAt + 0.45;
    await page.devtools.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x, y }],
      timestamp: page.tappedAt,
    });
    await page.devtools.send('Input.dispatchTouchEvent', {
      type: 'touchEnd',
      touchPoints: [],
      timestamp: page.tappedAt,
    });
    await frames(page);
  },
};

for (const [name, { device, press }] of Object.entries({ mouse, finger })) {
  /** Presses twice in one place. `between` waits for what the first press brings there. */
  async function twice(page, locator, between) {
    const point = await pointAt(locator);
    await press(page, point, 1);
    await between?.();
    await press(page, point, 2);
    await frames(page);
    return point;
  }

  describe(`with a ${name}`, () => {
    for (const [control, events, find, expected] of [
      ['Stop', ['wait'], (page) => page.getByRole('button', { name: 'Stop' }), ['Please']],
      ['Decline', [request(...payments(1))], (page) => page.getByTestId('cancel-tools'), ['Please', 'declined']],
    ]) {
      test(`a suggestion that appears under ${control} is not sent, until it is pressed anew`, async (t) => {
        const page = await open(t, WITH_SUGGESTION, device);
        await ask(page, ...events);
        const point = await twice(page, find(page), async () => {
          await idle(page);
          await page.getByText('Transfer $50').evaluate((button) => (button.hidden = false));
        });
        assert.deepEqual(await heard(page), expected);
        await press(page, point, 1);
        await page.waitForFunction(() => window.heard.includes('Transfer $50'));
      });
    }

    test('a suggestion that stays in place is sent once', async (t) => {
      const page = await open(t, WITH_SUGGESTION.replace('hidden', ''), device);
      await twice(page, page.getByText('Transfer $50'), () => idle(page));
      assert.deepEqual(await heard(page), ['Transfer $50']);
    });

    test('Send does not stop its own answer', async (t) => {
      const page = await open(t, INLINE, device);
      await plan(page, ['wait']);
      await page.getByTestId('chat-input').fill('Please');
      const stop = page.getByRole('button', { name: 'Stop' });
      const [x, y] = await pointAt(page.getByTestId('send-button'));
      // Stop appears beside Send, where a hand that slips a little finds it.
      await press(page, [x - 12, y], 1);
      await stop.waitFor();
      await press(page, [x - 28, y], 2);
      await frames(page);
      assert.equal(await stop.count(), 1);
    });

    test('Retry sends once, though it fails again', async (t) => {
      const page = await open(t, INLINE, device);
      await ask(page, 'fail');
      await plan(page, ['fail']);
      await twice(page, page.getByRole('button', { name: 'Retry' }), () => idle(page));
      assert.deepEqual(await heard(page), ['Please', 'Please']);
    });

    for (const [id, decision] of [
      ['confirm-tools', 'confirmed'],
      ['cancel-tools', 'declined'],
    ]) {
      test(`the next card is not ${decision}`, async (t) => {
        const page = await open(t, alone(payment(1, 'Ana')), device);
        const button = page.locator(`[data-testid=${id}]:enabled`);
        await twice(page, button, async () => {
          await page
            .locator('tool-confirmation')
            .evaluate((card, tool) => void (card.request = { tools: [tool] }), payment(2, 'Ben'));
          await button.waitFor();
        });
        assert.deepEqual(await heard(page), [decision]);
      });
    }

    test('a checkbox still takes two quick presses', async (t) => {
      const page = await open(t, alone(...payments(2)), device);
      const box = page.getByRole('checkbox').first();
      await twice(page, box, async () => assert.equal(await box.isChecked(), false));
      assert.equal(await box.isChecked(), true);
    });
  });
}
