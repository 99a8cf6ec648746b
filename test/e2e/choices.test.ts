import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { snippet } from '../support/docs.js';
import { axeFindings, launch, visit } from './support/browser.js';
import { pageWith, startSite } from './support/site.js';

const CUSTOMERS = Array.from({ length: 80 }, (_, index) => ({ id: `cus_${index}`, name: `Customer number ${index}` }));
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const browser = await launch();
const site = await startSite((request, response) => {
  const query = new URL(request.url, site.url).searchParams.get('q');
  if (query === 'down') return response.writeHead(503).end();
  response.end(JSON.stringify(CUSTOMERS.filter(({ id, name }) => `${id} ${name}`.includes(query))));
});
after(() => Promise.all([browser.close(), site.close()]));

const cardPage = (body) => site.add(pageWith(body, { script: 'tool-confirmation.js' }));

/** Waits until a person sees the whole of an element: nothing else is at its top or its bottom. */
async function seen(locator) {
  const isInView = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [high, low] = [top + 2, bottom - 2].map((y) => element.getRootNode().elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth && element.contains(high) && element.contains(low);
  };
  await locator.page().waitForFunction(isInView, await locator.elementHandle());
}

function confirmed(page) {
  return Promise.all([
    page.evaluate(
      () => new Promise((resolve) => addEventListener('confirm', ({ detail }) => resolve(detail.configs), true)),
    ),
    page.getByTestId('confirm-tools').click(),
  ]).then(([configs]) => configs.issue_refund);
}

it("the docs' search works by touch on a phone, and stays clear of the footer", async (t) => {
  const script = `const chat = document.querySelector('assistant-chat');
    ${snippet('choices.md', 'A search', 'js')}
    const config = { order: 'A-1', amount: 120, reason: 'Late', note: 'None', customer: 'cus_70' };
    chat.transport = {
      capabilities: { edits: true },
      async *send() { yield { type: 'request', request: { tools: [{ name: 'issue_refund', config }] } }; },
      async *decide() { yield { type: 'outcome', key: 'issue_refund', status: 'succeeded' }; },
    };
    if (!chat.messages.length) chat.send('Refund it');`;
  const body = `<assistant-chat style="height: 540px"></assistant-chat><script type="module">${script}</script>`;
  const page = await visit(t, browser, site.add(pageWith(body)), PHONE);
  await page.getByText('Customer number 70 (cus_70)').waitFor();
  await page.getByTestId('edit-issue_refund').tap();
  const box = page.getByRole('combobox', { name: 'Customer' });
  await box.tap();
  await page.getByText('Type more to narrow the list.').waitFor();
  await seen(page.getByRole('listbox'));
  await seen(box);
  assert.deepEqual(await axeFindings(page), []);

  await page.keyboard.press('ArrowUp');
  await seen(page.getByRole('listbox').getByRole('option', { selected: true }));
  await page.keyboard.type('down');
  await seen(page.getByText('The search failed.'));
  await box.fill('number 42');
  await page.getByRole('option', { name: 'Customer number 42 cus_42' }).tap();
  assert.equal(await box.inputValue(), 'Customer number 42');
  assert.equal((await confirmed(page)).customer, 'cus_42');

  await page.locator('[data-status=succeeded]').waitFor();
  await page.route('**/api/customers*', (route) => route.fulfill({ json: [] }));
  await page.reload();
  await page.getByText('from Customer number 70 (cus_70) to Customer number 42 (cus_42)').waitFor();
});

it("the docs' list names its customer in the title", async (t) => {
  const request = `<script type="application/json">${snippet('choices.md', 'A list', 'json')}</script>`;
  const page = await visit(t, browser, cardPage(`<tool-confirmation>${request}</tool-confirmation>`));
  await page.getByTestId('edit-issue_refund').click();
  await page.getByRole('combobox', { name: 'Customer' }).fill('muller');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Refund Bob Müller (cus_2)' }).waitFor();
  assert.deepEqual(await confirmed(page), { customer: 'cus_2', amount: 120 });
});

it("the docs' own control edits the amount", async (t) => {
  const page = await visit(t, browser, cardPage(snippet('forms.md', 'Your own control', 'html')));
  await page.getByTestId('edit-issue_refund').click();
  await page.getByRole('slider').press('ArrowLeft');
  await page.getByText('was 120').waitFor();
  assert.deepEqual(await confirmed(page), { amount: 119 });
});
