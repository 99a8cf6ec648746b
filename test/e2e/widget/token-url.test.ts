// `token-url` in a real browser, on our real server. A script stands in for the language model.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import * as z from 'zod/mini';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A site whose `/token` signs in `user` for `life` seconds. The server takes the tokens that are in `valid`. */
async function openSite(t, given = {}) {
  const state = { user: 'ann', life: 3600, issued: [], valid: new Map(), paid: [], posts: 0, ...given };
  const pay = defineTool({
    name: 'pay',
    description: 'Pays.',
    input: z.object({}),
    suggestConfirmation: true,
    handler: (_, { user }) => state.paid.push(user),
  });
  const provider = scriptedProvider(({ text, results }) =>
    text === 'Pay' && !results.length ? { calls: [{ name: 'pay' }] } : 'Noted.',
  );
  const identify = ({ headers }) => state.valid.get(headers.get('authorization'));
  const agent = toNodeHandler(
    createHandler({ assistant: createAssistant({ tools: [pay], provider }), ledger: new MemoryLedger(), identify }),
  );
  const site = await startSite((request, response) => {
    if (request.method === 'POST') state.posts++;
    if (request.url !== '/token') return agent(request, response);
    if (!state.user || request.headers.cookie !== 'session=1') return response.writeHead(401).end();
    const claims = { sub: state.user, exp: Date.now() / 1000 + state.life, jti: state.issued.length };
    const token = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.signature`;
    state.issued.push(token);
    if (!state.refusesAll) state.valid.set(`Bearer ${token}`, state.user);
    return response.end(JSON.stringify({ token }));
  });
  t.after(() => site.close());
  const html = pageWith('<assistant-chat endpoint="/agent" token-url="/token"></assistant-chat>');
  return { state, page: await visit(t, browser, site.add(html, { 'set-cookie': 'session=1' })) };
}

async function askToPay(page) {
  await say(page, 'Pay');
  await statusOf(page, 'pay', 'pending');
  await idle(page);
}

test('a decision that meets a 401 gets a new token and runs once, and no token is stored', async (t) => {
  const { page, state } = await openSite(t);
  await askToPay(page);
  state.valid.clear();
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'succeeded');
  assert.deepEqual([state.paid, state.issued.length], [['ann'], 2]);
  await page.reload();
  await statusOf(page, 'pay', 'succeeded');
  assert.doesNotMatch(await page.evaluate('JSON.stringify([{...sessionStorage}, {...localStorage}])'), /signature/);
});

test('an expired token is renewed before it is sent', async (t) => {
  const { page, state } = await openSite(t, { life: 0 });
  await askToPay(page);
  assert.deepEqual([state.issued.length, state.posts], [2, 1]);
});

test('a second 401 is shown, and nothing more is tried', async (t) => {
  const { page, state } = await openSite(t, { refusesAll: true });
  await say(page, 'Hello');
  await page.getByText(/HTTP 401/).waitFor();
  assert.deepEqual([state.issued.length, state.posts], [2, 2]);
});

test('another user’s token never carries the decision, and clears the chat, after a reload too', async (t) => {
  const { page, state } = await openSite(t);
  await askToPay(page);
  state.valid.clear();
  state.user = 'bob';
  await page.getByTestId('confirm-tools').click();
  await page.getByTestId('call-pay').waitFor({ state: 'detached' });
  await say(page, 'From Bob');
  await page.locator('[part=assistant-message]').waitFor();
  assert.deepEqual([state.paid, state.posts], [[], 3]);

  state.user = 'cy';
  await page.reload();
  await say(page, 'From Cy');
  await page.locator('[part=assistant-message]').waitFor();
  assert.equal(await page.getByText('From Bob').count(), 0);
});

test('someone who is signed out is told, keeps their text, and can send it after signing in', async (t) => {
  const { page, state } = await openSite(t, { user: '' });
  await page.getByText('You are not signed in.').waitFor();
  await page.getByTestId('chat-input').fill('Hello');
  state.user = 'ann';
  await page.getByTestId('send-button').click();
  await page.locator('[part=assistant-message]').waitFor();
  assert.equal(await page.getByTestId('error').count(), 0);
});
