// Nobody scrolls here: not the test, and so not the person either.
import path from 'node:path';
import { after, before, test } from 'node:test';
import { idle, launch, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';
import { confirm, decline, press, see, seeCard } from './support/sight.js';

const SAMPLES = ['Transfer $200 to Bob', 'Transfer $500 to Charlie and close account ACC123', 'Close account ACC123'];

let browser, demo;
before(async () => ([browser, demo] = await Promise.all([launch(), startDemo()])));
after(() => Promise.all([browser.close(), demo.close()]));

for (const [name, device] of Object.entries({
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 720 } },
})) {
  test(`twelve cards in a row each come into view on a ${name}`, async (t) => {
    const page = await visit(t, browser, demo.url, device);
    for (let n = 0; n < 12; n++) {
      if (n % 4 === 3) {
        await press(page.getByTestId('chat-input'));
        await page.keyboard.insertText(`Transfer $${100 + n} to Dana`);
        await page.keyboard.press('Control+Enter');
      } else await press(page.getByRole('button', { name: SAMPLES[n % 4], exact: true }));
      await seeCard(page);
      await idle(page);
      await seeCard(page);
      // With SCREENSHOTS set to a folder, there is a picture of each card to look at.
      for (const colorScheme of process.env.SCREENSHOTS ? ['dark', 'light'] : []) {
        await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${colorScheme}-${n + 1}.png`) });
      }
      await (n % 4 === 2 ? decline(page) : confirm(page));
      await page.getByTestId('confirm-tools').waitFor({ state: 'detached' });
      await idle(page);
      await see(page.locator('.assistant').last());
    }
  });
}
