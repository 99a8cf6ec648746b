import assert from 'node:assert/strict';
import { request as forward } from 'node:http';
import { after, before, test } from 'node:test';
import { startBackend } from '../../backends/start.js';
import { ask, transfer } from '../backends/stage.js';
import { launch, statusOf, visit } from '../support/browser.js';
import { confirm } from '../support/sight.js';
import { pageWith, startSite } from '../support/site.js';

const CATALOG = {
  transfer_funds: {
    schema: { type: 'object', properties: { amount: { type: 'number', maximum: 200 } } },
    ui: {
      type: 'card',
      content: 'Pay **{recipient}** &amp; see `code`',
      children: [{ type: 'diff', before: 'a', after: 'b' }],
    },
  },
};
const chat = (attributes = '') =>
  `<assistant-chat protocol="ai-sdk" endpoint="/api/chat" backend-accepts-edits catalog='${JSON.stringify(CATALOG)}' ${attributes}></assistant-chat>`;
const CARD = `<tool-confirmation request='{"tools": [{"name": "pay", "config": {"amount": 1}}]}'></tool-confirmation>`;

let browser, backend, site;
before(async () => {
  // A name that leads to the loopback address, and unlike it makes no secure context.
  [browser, backend] = await Promise.all([
    launch(['--host-resolver-rules=MAP plain.test 127.0.0.1', '--no-proxy-server']),
    startBackend('ai-sdk-7'),
  ]);
  site = await startSite((request, response) => {
    const { method, headers } = request;
    request.pipe(
      forward(backend.endpoint, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
});
after(() => Promise.all([browser.close(), backend.stop(), site.close()]));

async function editAndConfirm(page) {
  await ask(page, 'Transfer $200 to Bob');
  await page.getByTestId('edit-transfer_funds').click();
  await page.getByTestId('field-transfer_funds-amount').fill('500');
  await confirm(page);
  await page.getByTestId('error').waitFor();
  await page.getByTestId('field-transfer_funds-amount').fill('150');
  await confirm(page);
  await statusOf(page, 'transfer_funds', 'succeeded');
  assert.deepEqual(await backend.takeLedger(), [transfer(150, 'Bob')]);
}

test('renders, edits, validates and confirms under a strict policy on plain HTTP, and leaves the page alone', async (t) => {
  const policy = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
  const html = pageWith(chat()).replace('<link rel="icon" href="data:,">', '');
  const page = await visit(t, browser, 'about:blank');
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
  });
  const hosts = new Set();
  page.on('request', (request) => hosts.add(new URL(request.url()).hostname));
  await page.goto(site.add(html, { 'content-security-policy': policy }).replace('127.0.0.1', 'plain.test'));
  await editAndConfirm(page);
  const left = await page.evaluate(() => [
    isSecureContext,
    window.violations,
    document.styleSheets.length + document.adoptedStyleSheets.length,
  ]);
  assert.deepEqual(left, [false, [], 0]);
  assert.deepEqual([...hosts], ['plain.test']);
});

test('works when a CMS adds a version to the address, and loads both files twice', async (t) => {
  const more = ['assistant-chat.js?ver=2', 'tool-confirmation.js'].map(
    (file) => `<script type="module" src="/widget/${file}"></script>`,
  );
  await editAndConfirm(
    await visit(t, browser, site.add(pageWith(chat() + more.join(''), { script: 'assistant-chat.js?ver=1' }))),
  );
});

test("works with the card's own file loaded first", async (t) => {
  const markup = `${chat().replace('></assistant', '><tool-confirmation></tool-confirmation></assistant')}<script type="module" src="/widget/assistant-chat.js"></script>`;
  await editAndConfirm(await visit(t, browser, site.add(pageWith(markup, { script: 'tool-confirmation.js' }))));
});

test('two chats on one page keep their own conversations, through a move and a reload', async (t) => {
  const page = await visit(t, browser, site.add(pageWith(chat() + chat())));
  const chats = page.locator('assistant-chat');
  await chats.first().evaluate((element) => element.send('Close account ACC123'));
  await chats.last().evaluate((element) => element.parentElement.append(element));
  const pending = () => chats.evaluateAll((list) => list.map((element) => element.confirmation.pendingToolsList));
  assert.deepEqual(await pending(), [['close_account'], []]);
  await page.reload();
  assert.deepEqual(await pending(), [['close_account'], []]);
});

test('a removed element leaks nothing', async (t) => {
  const expiring = CARD.replace('{"tools"', '{"expiresAt": "2999-01-01T00:00:00Z", "tools"');
  const page = await visit(t, browser, site.add(pageWith(chat('mode="launcher"') + expiring)));
  await page.evaluate(async () => {
    const elements = [...document.querySelectorAll('assistant-chat, tool-confirmation')];
    await elements[0].send('Transfer $200 to Bob');
    window.refs = elements.map((element) => new WeakRef(element));
    for (const element of elements) element.remove();
  });
  const devtools = await page.context().newCDPSession(page);
  const alive = () => page.evaluate(() => window.refs.filter((ref) => ref.deref()).length);
  for (let tries = 0; tries < 100 && (await alive()); tries++) {
    await page.waitForTimeout(100);
    await devtools.send('HeapProfiler.collectGarbage');
  }
  assert.equal(await alive(), 0);
});

for (const part of ['ai-sdk', 'presenter', 'validation', 'blocks']) {
  test(`when the ${part} chunk fails, an error offers a retry and nothing can be confirmed`, async (t) => {
    const page = await visit(t, browser, site.add(pageWith(chat())));
    await page.route(`**/${part}-*.js*`, (route) => route.abort());
    await page.locator('assistant-chat').evaluate((element) => element.send('Transfer $200 to Bob'));
    const error = page.getByTestId('error');
    await error.getByText('Check your connection').waitFor();
    await page.waitForTimeout(700);
    assert.equal(await page.getByTestId('confirm-tools').and(page.locator(':enabled')).count(), 0);
    await page.unrouteAll();
    await error.getByRole('button').press('Enter');
    await page.getByTestId('edit-transfer_funds').waitFor();
    await page.locator('assistant-chat:focus').waitFor();
    await page.getByTestId('edit-transfer_funds').click();
    await page.getByTestId('field-transfer_funds-amount').fill('150');
    await confirm(page);
    await statusOf(page, 'transfer_funds', 'succeeded');
    assert.deepEqual(await backend.takeLedger(), [transfer(150, 'Bob')]);
  });
}

for (const [part, answer] of [
  ['ai-sdk', { status: 404 }],
  ['presenter', { status: 404 }],
  ['validation', { contentType: 'text/html', body: '<h1>Home</h1>' }],
]) {
  test(`when a deploy has replaced the ${part} chunk, the error says to reload`, async (t) => {
    const page = await visit(t, browser, site.add(pageWith(chat())));
    await page.route(`**/${part}-*.js*`, (route) => route.fulfill(answer));
    await page.locator('assistant-chat').evaluate((element) => element.send('Transfer $200 to Bob'));
    const message = await page.getByTestId('error').innerText();
    assert.match(message, /Reload the page/);
    assert.doesNotMatch(message, /connection/);
  });
}

test("a host's shortcuts take neither a paste nor the key that presses a button", async (t) => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await visit(t, browser, site.add(pageWith(chat() + CARD)), { permissions });
  await page.evaluate(() => {
    addEventListener('paste', (event) => event.preventDefault());
    addEventListener('keydown', (event) => event.key === ' ' && event.preventDefault());
    return navigator.clipboard.writeText('Pasted');
  });
  await page.getByTestId('chat-input').press('ControlOrMeta+v');
  assert.equal(await page.getByTestId('chat-input').inputValue(), 'Pasted');
  await page.getByTestId('cancel-tools').press('Space');
  await statusOf(page, 'pay', 'declined');
});

test('a key that is held down confirms nothing', async (t) => {
  const page = await visit(t, browser, site.add(pageWith(CARD, { script: 'tool-confirmation.js' })));
  const button = page.getByTestId('confirm-tools').and(page.locator(':enabled'));
  for (const key of ['Enter', 'Space']) {
    await page.getByRole('button', { name: 'Technical details' }).focus();
    await page.keyboard.down(key);
    await button.focus();
    await page.keyboard.down(key);
    await page.keyboard.up(key);
    assert.equal(await page.getByTestId('call-pay').getAttribute('data-status'), 'pending');
  }
  await page.keyboard.press('Space');
  await statusOf(page, 'pay', 'confirmed');
});
