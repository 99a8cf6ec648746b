// Pages for the tests of what is on screen. The chat's transport is the host's own, with a scripted model.
import { after, before } from 'node:test';
import { idle, launch, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };

export const payment = (amount, to, more = {}) => ({
  name: 'pay',
  title: 'Send ${amount} to {to}',
  config: { amount, to, from: 'Checking', when: 'Today', reference: 'Rent' },
  ...more,
});
export const payments = (count) => Array.from({ length: count }, (_, n) => payment(100 + n, `Person ${n}`));
export const request = (...tools) => ({ type: 'request', request: { tools } });
export const text = (text) => ({ type: 'text-end', id: 't', text });

/** Each turn plays the next of `window.turns`. In a turn, 'wait' holds until `goOn()`, and 'fail' throws. */
const SCRIPT = `<script type="module">
  Object.assign(window, { turns: [], heard: [] });
  async function* play() {
    for (const step of turns.shift() ?? []) {
      if (step === 'fail') throw new Error('It broke');
      if (step === 'wait') await new Promise((resolve) => (window.goOn = resolve));
      else yield step;
    }
  }
  const chat = document.querySelector('assistant-chat');
  if (chat) chat.transport = {
    capabilities: { edits: true, reasons: true },
    send: (text) => (heard.push(text), play()),
    async *decide({ decisions }) {
      heard.push(decisions.some(({ approved }) => approved) ? 'confirmed' : 'declined');
      for (const { key, approved } of decisions) if (approved) yield { type: 'outcome', key, status: 'succeeded' };
      yield* play();
    },
  };
  else for (const type of ['confirm', 'cancel']) addEventListener(type, () => heard.push(type === 'confirm' ? 'confirmed' : 'declined'));
</script>`;

export const INLINE = '<assistant-chat style="height: 520px"></assistant-chat>';
export const LAUNCHER = '<assistant-chat mode="launcher" open></assistant-chat>';
export const gap = (height) => `<div style="height: ${height}px"></div>`;
export const alone = (...tools) => `<tool-confirmation request='${JSON.stringify({ tools })}'></tool-confirmation>`;

export const plan = (page, ...turns) => page.evaluate((turns) => window.turns.push(...turns), turns);
export const heard = (page) => page.evaluate(() => window.heard);

/** Types a message where the field is, and waits for the end of the turn that plays these events, or its start if it holds. */
export async function ask(page, ...events) {
  await plan(page, events);
  await page.locator('assistant-chat').evaluate((chat) => chat.focus({ preventScroll: true }));
  await page.keyboard.insertText('Please');
  // On a touch screen, Enter alone makes a new line.
  await page.keyboard.press('Control+Enter');
  // The first message goes only once the chat's runtime has loaded.
  await (events.includes('wait') ? page.waitForFunction(() => !window.turns.length) : idle(page));
}

/** Waits until the page has drawn and has answered its observers. */
export async function frames(page) {
  for (let n = 0; n < 3; n++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** For the enclosing file: gives a function that opens a page with some markup. */
export function scriptedPages() {
  let browser, site;
  before(async () => ([browser, site] = await Promise.all([launch(), startSite()])));
  after(() => Promise.all([browser.close(), site.close()]));
  return async (t, markup, device) => {
    const page = await visit(t, browser, site.add(pageWith(markup + SCRIPT)), device);
    page.setDefaultTimeout(15_000);
    await page
      .locator('[data-testid=chat-input], [part=card], [part=launcher]')
      .filter({ visible: true })
      .first()
      .waitFor();
    return page;
  };
}
