// Nothing covers the caret, a focused control or a field's message, and nothing moves under a pressed pointer.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { confirm, eventually, pointAt, see } from '../support/sight.js';
import {
  alone,
  ask,
  DESKTOP,
  frames,
  gap,
  heard,
  LAUNCHER,
  payments,
  PHONE,
  request,
  scriptedPages,
  text,
} from './scripted-page.js';

const open = scriptedPages();
const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`part${n}`, 'Text']));
const ORDER = {
  name: 'order',
  config: { ...fields(5), amount: 20, body: 'Dear Ann,', last: 'Text' },
  schema: { type: 'object', properties: { amount: { type: 'number', maximum: 100 } } },
};
const BOOKING = {
  name: 'book',
  config: { day: '2030-05-06' },
  schema: { type: 'object', properties: { day: { type: 'string', format: 'date' } } },
};

async function inChat(t, tool, device) {
  const page = await open(t, LAUNCHER, device);
  await ask(page, request(tool));
  return page;
}

/** Waits until one line at an edge of a text box lies between the top of the view and the footer. */
function seeLine(page, box, edge) {
  return eventually(async () => {
    const [{ y, height }, footer] = await Promise.all([box.boundingBox(), page.locator('[part=footer]').boundingBox()]);
    const top = (await page.getByRole('log').count()) ? (await page.getByRole('log').boundingBox()).y : 0;
    const line = edge === 'first' ? y + 8 : y + height - 28;
    return line >= top && line + 20 <= footer.y
      ? undefined
      : `The ${edge} line is at ${line}, the footer at ${footer.y}`;
  });
}

for (const [place, show] of [
  ['in a chat', inChat],
  ['alone', (t, tool, device) => open(t, alone(tool) + gap(100), device)],
]) {
  describe(`a card ${place}`, () => {
    async function edit(t, tool, device = PHONE) {
      const page = await show(t, tool, device);
      await page.getByTestId(`edit-${tool.name}`).click();
      await page.locator('.form').waitFor();
      await frames(page);
      return page;
    }

    test('shows each control that Tab reaches, forwards and back', async (t) => {
      const page = await edit(t, ORDER);
      await page.getByTestId('field-order-part0').focus();
      for (const key of [...Array(11).fill('Tab'), ...Array(11).fill('Shift+Tab')]) {
        await page.keyboard.press(key);
        await see(page.locator('[part=card] :focus'));
      }
    });

    test('shows a refused amount with its message, while typing and after Confirm', async (t) => {
      const page = await edit(t, ORDER);
      const amount = page.getByTestId('field-order-amount');
      await amount.evaluate((field) => field.focus({ preventScroll: true }));
      await amount.fill('5000');
      await see(amount, page.getByTestId('error'));
      await page.getByTestId('field-order-part0').focus();
      await confirm(page);
      await see(amount, page.getByTestId('error'));
      assert.ok(!(await heard(page)).includes('confirmed'));
    });

    test('shows the caret while a long text gets new lines', async (t) => {
      const page = await edit(t, ORDER);
      const body = page.getByTestId('field-order-body');
      await body.focus();
      await page.keyboard.press('End');
      for (let line = 0; line < 16; line++) {
        await page.keyboard.press('Enter');
        await seeLine(page, body, 'last');
      }
    });

    test('shows the caret in a box that is taller than the view', async (t) => {
      const page = await edit(t, ORDER);
      const body = page.getByTestId('field-order-body');
      await body.fill('Line\n'.repeat(40));
      await body.evaluate((box) => (box.style.height = '1000px'));
      await page.keyboard.type('\n\n');
      await page.keyboard.press('ControlOrMeta+Home');
      await seeLine(page, body, 'first');
      await page.keyboard.type('A');
      await frames(page);
      await seeLine(page, body, 'first');
    });

    test('keeps Decline in place while it is pressed, though a half-typed date gets its message', async (t) => {
      const page = await edit(t, BOOKING, DESKTOP);
      const decline = page.getByTestId('cancel-tools');
      await page.getByTestId('field-book-day').fill('');
      await page.keyboard.type('02');
      await frames(page);
      await page.mouse.move(...(await pointAt(decline)));
      const before = await decline.boundingBox();
      await page.mouse.down();
      await frames(page);
      assert.deepEqual(await decline.boundingBox(), before);
      await page.mouse.up();
      await page.locator('[data-status=declined]').waitFor();
    });
  });
}

test('an answer that grows waits for the release, and then goes on', async (t) => {
  const page = await open(t, LAUNCHER, DESKTOP);
  await ask(page, text('Line\n\n'.repeat(40)), 'wait', { ...text('More\n\n'.repeat(5) + 'The end'), id: 'u' });
  const copy = page.getByRole('button', { name: 'Copy' });
  await page.locator('.markdown p').nth(39).hover();
  await page.mouse.move(...(await pointAt(copy)));
  const before = await copy.boundingBox();
  await page.mouse.down();
  await page.evaluate(() => window.goOn());
  await frames(page);
  assert.deepEqual(await copy.boundingBox(), before);
  await page.mouse.up();
  await see(page.locator('.markdown').getByText('The end'));
});

test('a request that is replaced under a pressed Confirm is not confirmed', async (t) => {
  const page = await open(t, alone(...payments(1)), DESKTOP);
  await page.mouse.move(...(await pointAt(page.locator('[data-testid=confirm-tools]:enabled'))));
  await page.mouse.down();
  await page
    .locator('tool-confirmation')
    .evaluate((card, tools) => void (card.request = { tools }), payments(2).slice(1));
  await page.mouse.up();
  await see(page.getByRole('heading', { name: 'Send $101' }));
  assert.deepEqual(await heard(page), []);
});

test("the backend's refusal of a long card is in view", async (t) => {
  const page = await open(t, LAUNCHER, PHONE);
  await ask(page, request(...payments(6)));
  await page.locator('assistant-chat').evaluate(({ transport }) => {
    transport.decide = async function* () {
      yield await Promise.reject(Object.assign(new Error('Over your limit'), { refused: true }));
    };
  });
  await confirm(page);
  await see(page.locator('[part=card]').getByText('Over your limit'), page.getByTestId('confirm-tools'));
});

test('locked values stay in their column when the form opens', async (t) => {
  const refund = {
    name: 'refund',
    config: { order: 'A-1042', customerName: 'Ann', amount: 120 },
    editable: ['amount'],
  };
  const page = await open(t, alone(refund), PHONE);
  const columns = () =>
    Promise.all(['A-1042', 'Ann'].map(async (value) => (await page.getByText(value).boundingBox()).x));
  const before = await columns();
  await page.getByTestId('edit-refund').click();
  await page.getByTestId('field-refund-amount').waitFor();
  assert.deepEqual(await columns(), before);
});
