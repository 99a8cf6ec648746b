// Draws the README's picture from the built widget. Run: node --import tsx scripts/screenshot.js
import { PGlite } from '@electric-sql/pglite';
import { sqlLedger, toNodeHandler } from '../src/server.js';
import { launch } from '../test/e2e/support/browser.js';
import { pageWith, startSite } from '../test/e2e/support/site.js';
import { office } from '../test/node/server/support/office.js';

const formats = { amount: { currency: 'EUR' } };
const refund = {
  name: 'refund',
  title: 'Refund {amount} for order {order}',
  formats,
  schema: {
    type: 'object',
    required: ['order', 'amount'],
    properties: { order: { type: 'string' }, amount: { type: 'number' } },
  },
  config: { order: 'A-1042', amount: 120 },
  editable: ['amount'],
};
const closing = { name: 'close_account', risk: 'high', config: { account: 'ACC123' } };
const publishing = {
  name: 'publish',
  title: 'Publish the pricing page',
  risk: 'high',
  confirmLabel: 'Publish now',
  cancelLabel: 'Keep the draft',
  config: { page: '/pricing', notify: true },
  ui: {
    type: 'card',
    content: 'This replaces the **live** page for every visitor.',
    children: [
      { type: 'diff', before: 'Team plan\n€24 a seat\n', after: 'Team plan\n€29 a seat\n' },
      { type: 'alert', variant: 'warning', message: '312 customers are on this plan.' },
    ],
  },
};

const markup = `<style>
  body { margin: 0; background: #eceef3; --tc-font: Inter, sans-serif }
  h1 { display: none }
  main { display: grid; grid-template-columns: repeat(3, 400px); gap: 20px; padding: 20px; grid-auto-flow: column; grid-template-rows: auto 1fr }
  assistant-chat { height: 704px; grid-row: span 2 }
</style>
<assistant-chat heading="Support" persist="none" history attachments></assistant-chat>
<tool-confirmation request='${JSON.stringify({ tools: [publishing] })}'></tool-confirmation>
<approval-inbox endpoint="/agent" headers='{"x-user": "manager"}'></approval-inbox>
<assistant-chat heading="Support" persist="none" history attachments theme="dark"></assistant-chat>
<script type="module" src="/widget/approval-inbox.js"></script>
<script>
  for (const chat of document.querySelectorAll('assistant-chat')) {
    chat.transport = {
      capabilities: { edits: true },
      async *send() {
        yield { type: 'text-end', id: 'a', text: 'I can do both. Please check the details.' };
        yield { type: 'request', request: ${JSON.stringify({ tools: [refund, closing] })} };
      },
      async *decide() {
        yield { type: 'outcome', key: 'refund', status: 'succeeded', text: 'Refund R-77 is booked.' };
        yield { type: 'text-end', id: 'b', text: '**€80.00** is on its way. Your account stays open.' };
      },
    };
  }
</script>`;

const db = new PGlite();
const bank = office({
  ledger: await sqlLedger(db),
  user: 'ann',
  tool: { title: 'Pay {amount} to {to}', description: 'Sends a bank transfer.', formats },
});
await bank.ask();

const [browser, site] = await Promise.all([launch(), startSite(toNodeHandler(bank.handler))]);
const page = await browser.newPage({
  viewport: { width: 1280, height: 744 },
  deviceScaleFactor: 1.5,
  reducedMotion: 'reduce',
});
await page.goto(site.add(pageWith(markup)));
const [before, after] = await page.locator('assistant-chat').all();
for (const chat of [after, before]) {
  await chat.evaluate((element) => element.send('Refund my order and close my account'));
  await chat.getByTestId('edit-refund').click();
  await chat.getByTestId('field-refund-amount').fill('80');
  await chat.getByTestId('confirm-tools').click({ trial: chat === before });
}
await after.getByText('stays open').first().waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: 'docs/images/overview.png' });
await Promise.all([browser.close(), site.close(), db.close()]);
