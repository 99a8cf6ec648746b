import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { axeFindings, launch, say, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

const TRANSFER = {
  name: 'pay',
  title: 'Send ${amount} to {to}',
  formats: { amount: { currency: 'USD' } },
  config: { to: 'Alice', amount: 200, day: '2030-01-31', body: 'Dear Alice,\nthank you.', pin: 'proposed' },
  schema: {
    required: ['to', 'amount', 'day', 'body', 'pin'],
    properties: { day: { type: 'string', format: 'date' }, pin: { type: 'string', format: 'password' } },
  },
};

/** A chat on a transport of the host's own, whose scripted model always proposes the transfer. */
const CHAT = `<assistant-chat style="height: 900px"></assistant-chat><script type="module">
  document.querySelector('assistant-chat').transport = {
    capabilities: { edits: true },
    async *send() { yield { type: 'request', request: { tools: [${JSON.stringify(TRANSFER)}] } }; },
    async *decide({ decisions }) { window.sent = decisions[0].config; },
  };
</script>`;

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), startSite()])));
after(() => Promise.all([browser.close(), site.close()]));

async function openForm(t) {
  const page = await visit(t, browser, site.add(pageWith(CHAT, { lang: 'en-US' })), {
    viewport: { width: 800, height: 1100 },
    locale: 'en-US',
  });
  await say(page, 'Pay Alice');
  await page.getByTestId('edit-pay').press('Enter');
  await page.locator('[data-testid="field-pay-to"]:focus').waitFor();
  return { page, field: (name) => page.getByTestId(`field-pay-${name}`) };
}

test('Edit puts focus in the form, and Tab selects a value of one line', async (t) => {
  const { page, field } = await openForm(t);
  await page.keyboard.type('Bob');
  // The picker beside a label is a stop too.
  while (!(await field('amount').evaluate((box) => box.matches(':focus')))) await page.keyboard.press('Tab');
  await page.keyboard.type('150.50');
  await page.getByRole('heading', { name: 'Send $150.50 to Bob' }).waitFor();

  await field('body').focus();
  assert.equal(await field('body').evaluate((box) => box.selectionEnd - box.selectionStart), 0);
  await field('amount').click({ position: { x: 100, y: 15 } });
  await page.keyboard.type('1');
  assert.equal(await field('amount').inputValue(), '150.501');
  assert.deepEqual(await axeFindings(page), []);
});

test('a date with a short year gets a message, and an emptied one keeps its message', async (t) => {
  const { page, field } = await openForm(t);
  await field('day').focus();
  await page.keyboard.type('021531');
  await page.getByText('Write the year with four digits.').waitFor();

  for (const key of ['Backspace', 'ArrowLeft', 'Backspace', 'ArrowLeft', 'Backspace']) await page.keyboard.press(key);
  await page.getByText('Enter a value.').waitFor();
  await field('to').focus();
  assert.equal(await page.getByTestId('error').innerText(), 'Enter a value.');

  await field('day').focus();
  await page.keyboard.type('02152031');
  await page.getByTestId('confirm-tools').click();
  assert.equal((await (await page.waitForFunction('window.sent')).jsonValue()).day, '2031-02-15');
});

test('after a reload, neither a secret nor half of an amount is left', async (t) => {
  const { page, field } = await openForm(t);
  await field('amount').clear();
  await field('amount').pressSequentially('2k');
  await field('pin').fill('hunter2');
  await page.reload();
  await page.getByText('What you typed in a hidden field was not kept.').waitFor();
  await page.getByRole('heading', { name: 'Send $200.00 to Alice' }).waitFor();
  assert.doesNotMatch(await page.evaluate('JSON.stringify([sessionStorage, localStorage])'), /hunter2/);

  await page.getByTestId('edit-pay').click();
  await field('pin').fill('hunter3');
  await page.getByText('was not kept').waitFor({ state: 'detached' });
  await page.getByTestId('confirm-tools').click();
  assert.equal((await (await page.waitForFunction('window.sent')).jsonValue()).pin, 'hunter3');
});
