// Runs the snippets of docs/host-components.md in an example app, against the package's server.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { after, it } from 'node:test';
import express from 'express';
import * as z from 'zod/mini';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { idle, launch, say, statusOf, visit } from '../../e2e/support/browser.js';
import { snippet } from '../../support/docs.js';
import { run } from './packages.js';
import { APPROVALS_PAGE, testInbox } from './react-inbox.js';

const ITEMS = { A1: [{ name: 'Kettle', quantity: 2 }], B2: [{ name: '<b>Mug</b>', quantity: 6 }], C3: [null] };
const refunds = [];

const tools = [
  defineTool({
    name: 'get_order',
    description: 'Looks up an order.',
    input: z.object({ id: z.string() }),
    handler: ({ id }) => ({ id, items: ITEMS[id], carrier: 'Parcel post' }),
  }),
  defineTool({
    name: 'constructor',
    description: 'Builds.',
    input: z.object({}),
    handler: () => ({ built: 'A shed' }),
  }),
  defineTool({
    name: 'refund',
    description: 'Refunds an order.',
    input: z.object({ amount: z.number().check(z.maximum(100)) }),
    suggestConfirmation: true,
    handler: ({ amount }) => ({ count: refunds.push(amount) }),
  }),
];
// A message is a tool's name and its arguments.
const provider = scriptedProvider(({ text, results }) => {
  const [name, args = '{}'] = text.split(' ');
  return results.length ? 'See [your orders](/orders).' : { calls: [{ name, args: JSON.parse(args) }] };
});

const db = new PGlite();
const assistant = createAssistant({ tools, provider });
const ledger = await sqlLedger(db);
const handler = createHandler({ assistant, ledger, identify: () => 'ann' });
const browser = await launch();
after(() => Promise.all([browser.close(), handler.close().then(() => db.close())]));

const docs = (heading, language) => snippet('host-components.md', heading, language);

const reactFiles = {
  'Help.tsx': docs('React', 'tsx'),
  'Desk.tsx': docs('The pending request in React', 'tsx'),
  'Approvals.tsx': APPROVALS_PAGE,
  'Linked.tsx': `import { useState } from 'react';
import { AssistantChat } from 'tool-confirmation/react';
export function Linked() {
  const [clicks, setClicks] = useState(0);
  return <div onClick={() => setClicks(clicks + 1)}><AssistantChat endpoint="/api/agent" history conversationId={location.hash.slice(1)} /></div>;
}`,
  'main.tsx': `import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Approvals } from './Approvals';
import { Desk } from './Desk';
import { Help } from './Help';
import { Linked } from './Linked';
const Page = { '?approvals': Approvals, '?desk': Desk, '?linked': Linked }[location.search] ?? Help;
createRoot(document.querySelector('main')!).render(<StrictMode><Page /></StrictMode>);`,
};

/** What takes the place of each app's own source. */
const FILES = {
  'react-18': reactFiles,
  'react-19': reactFiles,
  vue: { 'App.vue': docs('Vue', 'vue'), 'OrderSummary.vue': docs('OrderSummary.vue', 'vue') },
  plain: { 'main.js': docs('Plain JavaScript', 'js') + docs('Links', 'js') },
};

async function open(t, app, query = '', agent = handler) {
  const site = express()
    .use('/api/agent', toNodeHandler(agent))
    .use(express.static(path.join(app, 'dist')));
  const server = site.listen(0, '127.0.0.1');
  t.after(() => void server.close());
  await once(server, 'listening');
  return visit(t, browser, `http://127.0.0.1:${server.address().port}/${query}`);
}

async function call(page, name, args = {}) {
  const earlier = await page.getByTestId(`call-${name}`).count();
  await say(page, `${name} ${JSON.stringify(args)}`);
  await page.getByTestId(`call-${name}`).nth(earlier).waitFor();
  await idle(page);
}

/** Waits for an order's list, and checks that it lies in that row. */
async function seeOrder(page, id, index) {
  const list = page.getByRole('list', { name: `Order ${id}` });
  const [{ quantity, name }] = ITEMS[id];
  await list.getByText(`${quantity} × ${name}`).waitFor();
  const [inner, outer] = [await list.boundingBox(), await page.getByTestId('call-get_order').nth(index).boundingBox()];
  assert.ok(inner.y > outer.y && inner.y < outer.y + outer.height, `Order ${id} is not in row ${index}`);
}

function testReact(app) {
  testInbox(ledger, (t, agent) => open(t, app, '?approvals', agent));

  it('opens the conversation of a constant prop once, and not again at each render', async (t) => {
    const page = await open(t, app);
    await call(page, 'get_order', { id: 'A1' });
    const openId = () => page.locator('assistant-chat').evaluate((chat) => chat.conversationId);
    const id = await openId();
    await page.getByRole('button', { name: 'New conversation' }).click();
    await page.goto(`${page.url()}?linked#${id}`);
    await statusOf(page, 'get_order', 'succeeded');
    await page.getByRole('button', { name: 'New conversation' }).click();
    await page.getByTestId('call-get_order').waitFor({ state: 'detached' });
    await page.getByTestId('chat-input').click();
    await call(page, 'constructor');
    assert.notEqual(await openId(), id);
  });

  it("confirms once through the hook, and never past the card's checks", async (t) => {
    refunds.length = 0;
    const page = await open(t, app, '?desk');
    const yes = page.getByRole('button', { name: 'Yes' });
    await call(page, 'refund', { amount: 20 });
    await page.getByText('refund: {"amount":20}').waitFor();
    await page.getByTestId('edit-refund').click();
    await page.getByTestId('field-refund-amount').fill('500');
    await page.getByTestId('confirm-tools').click({ trial: true });
    await yes.click();
    await page.locator('[data-testid="field-refund-amount"][aria-invalid="true"]:focus').waitFor();
    await statusOf(page, 'refund', 'pending');

    await page.getByTestId('field-refund-amount').fill('50');
    await page.getByText('refund: {"amount":50}').waitFor();
    await yes.evaluate((button) => [button.click(), button.click()]);
    await statusOf(page, 'refund', 'succeeded');
    await yes.waitFor({ state: 'detached' });
    await idle(page);

    await call(page, 'refund', { amount: 30 });
    await page.getByRole('button', { name: 'No', exact: true }).click();
    await statusOf(page, 'refund', 'declined');
    await page.getByText('Not now').waitFor();
    assert.deepEqual(refunds, [50]);
  });
}

/** Adds the tests for one app. They replace its source, so they come last. */
export function testComponents(name: string, app: string): void {
  if (!(name in FILES)) return;

  it("builds with the manual's own components", async () => {
    for (const [file, source] of Object.entries(FILES[name])) await writeFile(path.join(app, 'src', file), source);
    if (name !== 'plain') await run(app, 'npm', 'run', 'check');
    await run(app, 'npm', 'run', 'build');
  });

  it('draws each order in its row, after a reload too, and leaves one that it cannot draw to the chat', async (t) => {
    const page = await open(t, app);
    for (const id of ['A1', 'C3', 'B2']) await call(page, 'get_order', { id });
    await call(page, 'constructor');
    for (const step of ['live', 'reloaded']) {
      if (step === 'reloaded') await page.reload();
      await seeOrder(page, 'A1', 0);
      await seeOrder(page, 'B2', 2);
      assert.equal(await page.getByText('Parcel post').count(), 1, step);
      assert.equal(await page.getByTestId('call-get_order').nth(1).getByText('Parcel post').count(), 1, step);
      assert.equal(await page.locator('assistant-chat > [slot]').count(), 2, step);
    }
    await page.getByRole('button', { name: 'New conversation' }).click();
    await page.locator('assistant-chat > [slot]').first().waitFor({ state: 'detached' });
  });

  if (name.startsWith('react')) testReact(app);
  if (name !== 'plain') return;

  it("hands a link to the page's router", async (t) => {
    const page = await open(t, app);
    await call(page, 'get_order', { id: 'A1' });
    await page.getByRole('link', { name: 'your orders' }).click();
    await page.waitForURL('**/orders');
    assert.equal(page.context().pages().length, 1);
  });
}
