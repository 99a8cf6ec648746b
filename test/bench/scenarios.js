// Each does what comes before the clock starts, and gives the work to time with the text that it must draw.
import { setTimeout as sleep } from 'node:timers/promises';
import { answer, history } from './fixtures.js';
import { installProbes } from './probes.js';

/** A subject may draw only the recent messages. */
const RECENT_MESSAGES = 20;
const TYPED = 'quickbrownfoxjumpsoverthelazydog';

const probe = (page, name, argument) =>
  page.evaluate(([method, value]) => window.probe[method](value), [name, argument]);

async function until(page, name, argument) {
  while (!(await probe(page, name, argument))) await sleep(100);
  await probe(page, 'frame');
}

/** The data goes to the page now, so that only the returned function is on the clock. */
async function stageSubject(page, subject, properties, messages = []) {
  const setup = { ...subject, src: subject.src ?? `/${subject.entry}`, properties, messages };
  await page.evaluate(`(${installProbes})(${JSON.stringify(setup)})`);
  return () => probe(page, 'mount');
}

/** From adding the script until the subject takes input, with this many earlier messages. */
export const opening = (count) => async (page, subject) => {
  const messages = history(count);
  const mount = await stageSubject(page, subject, {}, messages);
  const texts = messages.slice(-RECENT_MESSAGES).map(({ text }) => text);
  return { markdown: texts.join('\n'), work: () => mount().then(() => count && until(page, 'has', 'endofhistory')) };
};

/** From Send until the last word of an answer, which comes as `burst` deltas every `interval` ms. */
export const streaming =
  (shape, kB, { burst = 8, interval = 4 } = {}) =>
  async (page, subject, stage) => {
    const markdown = answer(shape, kB * 1000);
    const sent = stage.prepare({ text: markdown, burst, interval });
    const mount = await stageSubject(page, subject);
    await mount();
    await probe(page, 'focus', subject.input);
    await page.keyboard.type('hi', { delay: 150 });
    const button = await probe(page, 'centre', subject.send);
    async function work() {
      await page.mouse.click(...button);
      await sent;
      await until(page, 'has', 'endofanswer');
    }
    return { markdown, work };
  };

/** From adding the script until Confirm can be pressed, on a card of this many calls. */
export const showingCalls = (count) => async (page, subject) => {
  const tools = Array.from({ length: count }, (_, n) => ({ name: 'pay', config: { amount: n, to: `payee${n}x` } }));
  const mount = await stageSubject(page, subject, { request: { tools } });
  return {
    markdown: tools.map(({ config }) => config.to).join(' '),
    work: () => mount().then(() => until(page, 'isUsable', '[data-testid=confirm-tools]')),
  };
};

function order(length) {
  const line = { sku: { type: 'string', maxLength: 80 }, quantity: { type: 'integer', minimum: 1 } };
  const lines = { type: 'array', items: { type: 'object', properties: line, required: ['sku', 'quantity'] } };
  return {
    name: 'order',
    schema: { type: 'object', properties: { note: { type: 'string' }, lines } },
    config: { note: 'Soon', lines: Array.from({ length }, (_, n) => ({ sku: `sku${n}`, quantity: n + 1 })) },
  };
}

/** Keys, one a frame, in a field of the form of an order with this many lines. */
export const typing = (length, path) => async (page, subject) => {
  const mount = await stageSubject(page, subject, { request: { tools: [order(length)] } });
  await mount();
  await page.getByTestId('edit-order').click();
  const field = page.getByTestId(`field-order-${path}`);
  await field.fill('');
  await until(page, 'isUsable', '[data-testid=confirm-tools]');
  async function work() {
    for (const key of TYPED) {
      await page.keyboard.press(key);
      await probe(page, 'frame');
    }
  }
  return { work, repeats: TYPED.length, check: async () => (await field.inputValue()) !== TYPED && 'keys were lost' };
};
