// "Don't ask again", in the built widget, against our server. SHOTS names a folder for screenshots.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { axeFindings, idle, launch, say, statusOf, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

const PHONE = { viewport: { width: 360, height: 720 } };

let browser, site;
before(async () => {
  const note = defineTool({
    name: 'add_note',
    title: 'Add a note to {order}',
    description: 'Adds a note to an order.',
    input: { type: 'object', properties: { order: { type: 'string' } } },
    suggestConfirmation: true,
    remember: true,
    handler: ({ order }) => ({ noted: order }),
  });
  const provider = scriptedProvider(({ text, results }) =>
    results.length ? 'Noted.' : { calls: text.split(' ').map((order) => ({ name: 'add_note', args: { order } })) },
  );
  const assistant = createAssistant({ tools: [note], provider });
  const handler = createHandler({ assistant, ledger: new MemoryLedger(), identify: () => 'ann' });
  [browser, site] = await Promise.all([launch(), startSite(toNodeHandler(handler))]);
});
after(() => Promise.all([browser.close(), site.close()]));

const open = (t, attributes = '', { lang, ...options } = {}) => {
  const chat = `<assistant-chat endpoint="/agent" ${attributes}></assistant-chat>`;
  return visit(t, browser, site.add(pageWith(chat, { lang })), { ...PHONE, ...options });
};

async function look(page, name) {
  assert.deepEqual(await axeFindings(page), []);
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/remember-${name}.png` });
}

async function grant(page) {
  await say(page, 'A1');
  await page.getByTestId('remember-add_note').press('Space');
  await page.getByTestId('confirm-tools').click();
  await page.getByTestId('revoke-add_note').waitFor();
  await idle(page);
}

test('a grant is shown after a reload and on another device, and is revoked there by keyboard', async (t) => {
  const page = await open(t);
  await grant(page);
  await say(page, 'A2');
  await page.getByText('Without asking, as you allowed').waitFor();
  await idle(page);
  await page.reload();
  await page.getByText('Add note runs without asking.').waitFor();
  await page.getByText('Without asking, as you allowed').waitFor();
  await look(page, 'granted');

  const id = await page.locator('assistant-chat').evaluate((chat) => chat.conversationId);
  const other = await open(t, `conversation-id="${id}"`, { colorScheme: 'dark' });
  await other.getByText('Without asking, as you allowed').waitFor();
  await other.getByTestId('revoke-add_note').press('Enter');
  await other.locator('[role=status]:focus', { hasText: 'will ask first again' }).waitFor();
  await look(other, 'revoked-dark');

  await say(page, 'A3');
  await statusOf(page, 'add_note', 'pending');
  await page.getByTestId('grants').waitFor({ state: 'detached' });
  assert.equal(await page.getByTestId('remember-add_note').isChecked(), false);
  await page.getByTestId('remember-add_note').check();
  await look(page, 'offer');
});

test('a grant stays in view while it cannot be revoked, and belongs to its conversation', async (t) => {
  const page = await open(t, '', { lang: 'ar', colorScheme: 'dark' });
  await grant(page);
  await page.route('**/agent', (route) => route.abort(), { times: 1 });
  await page.getByTestId('revoke-add_note').click();
  await page.getByTestId('grants').getByRole('alert').waitFor();
  assert.equal(await page.getByTestId('revoke-add_note').isEnabled(), true);
  await look(page, 'failed-ar');

  await page.locator('assistant-chat').evaluate((chat) => chat.newConversation());
  await say(page, 'B1');
  await statusOf(page, 'add_note', 'pending');
  assert.equal(await page.getByTestId('grants').count(), 0);
});

test('a tick on a call that is then unticked grants nothing', async (t) => {
  const page = await open(t, '', { lang: 'de' });
  await say(page, 'A1 A2');
  await page.getByTestId('remember-add_note').check();
  await page.getByTestId('tool-add_note').uncheck();
  await look(page, 'batch-de');
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'add_note#2', 'succeeded');
  await idle(page);
  await say(page, 'A3');
  await statusOf(page, 'add_note', 'pending');
});

test('the checkbox is not offered where the page’s catalog calls the risk high', async (t) => {
  const page = await open(t, `catalog='{"add_note": {"risk": "high"}}'`);
  await say(page, 'A1');
  await page.getByTestId('confirm-tools').click({ trial: true });
  assert.equal(await page.getByTestId('remember-add_note').count(), 0);
});
