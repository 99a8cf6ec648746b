// What is fetched, and in which order. No test here measures time: a file or an answer is held back instead.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { startBackend } from '../backends/start.js';
import { axeFindings, holdScripts, idle, launch, say, statusOf, visit } from './support/browser.js';
import { pageWith, startSite } from './support/site.js';

let browser, backend, site;
before(async () => {
  backend = await startBackend('tanstack');
  [browser, site] = await Promise.all([launch(), startSite()]);
});
after(() => Promise.all([browser?.close(), site?.close(), backend?.stop()]));

const chat = (attributes = '', children = '') =>
  `<assistant-chat endpoint="${backend.endpoint}" ${attributes}>${children}</assistant-chat>`;

/** Opens a page, and lists the parts that it requests, without their hashes. */
async function open(t, body, { prepare, ...options } = {}) {
  const page = await visit(t, browser, 'about:blank');
  const parts = [];
  page.on('request', (request) => {
    if (request.url().includes('/widget/')) parts.push(path.basename(request.url()).replace(/(-[\w-]{8})?\.js.*/, ''));
  });
  await prepare?.(page);
  await page.goto(site.add(pageWith(body, options)));
  return { page, parts };
}

/** Resolves once every request that the page has started so far has been seen here. */
const flush = (page) => page.evaluate(() => fetch('/flush').then(() => new Promise(requestAnimationFrame)));

describe('fetching ahead', () => {
  test('all that Confirm needs is asked for at the first key, and all that the field needs at Edit', async (t) => {
    const { page, parts } = await open(t, chat());
    await page.getByTestId('chat-input').focus();
    await flush(page);
    assert.deepEqual(parts, ['assistant-chat']);

    // What is requested while nothing is answered cannot have waited for another file.
    let release = await holdScripts(page);
    await page.getByTestId('chat-input').press('T');
    await flush(page);
    const atFirstKey = [...parts];
    release();
    await say(page, 'Transfer $200 to Bob');
    await page.getByTestId('confirm-tools').focus();
    await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
    assert.deepEqual(parts, atFirstKey);
    assert.deepEqual(
      parts.filter((part) => /form|patterns|blocks|choices|history|files|ai-sdk|adk|frameworks/.test(part)),
      [],
    );

    release = await holdScripts(page);
    await page.getByTestId('edit-transfer_funds').hover();
    await flush(page);
    const atEdit = [...parts];
    assert.ok(atEdit.includes('form') && !atEdit.includes('structures'));
    release();
    await page.getByTestId('edit-transfer_funds').click();
    await page.getByTestId('field-transfer_funds-amount').fill('150');
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'transfer_funds', 'succeeded');
    assert.deepEqual(parts, atEdit);
  });

  test('a catalog with formats has their code fetched too, and a fetch that failed ahead costs nothing', async (t) => {
    const catalog = { transfer_funds: { formats: { amount: { currency: 'EUR' } } } };
    const { page, parts } = await open(t, chat(`catalog='${JSON.stringify(catalog)}'`));
    // The runtime reads the catalog, and loads with the page for that.
    await page.waitForLoadState('networkidle');
    await page.route('**/widget/*', (route) => route.abort());
    await page.getByTestId('chat-input').press('T');
    await flush(page);
    assert.ok(parts.includes('formats') && !parts.includes('blocks'), String(parts));
    await page.unrouteAll({ behavior: 'wait' });
    await say(page, 'Transfer $200 to Bob');
    await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
    assert.equal(await page.getByTestId('error').count(), 0);
  });
});

test('a launcher that loads while a keyboard is up fits what is left of the screen', async (t) => {
  const { page } = await open(t, chat('mode="launcher"'), {
    script: 'loader.js',
    async prepare(page) {
      await page.setViewportSize({ width: 360, height: 640 });
      await page.addInitScript(() => Object.defineProperty(visualViewport, 'height', { value: 340 }));
    },
  });
  await page.locator('[part=launcher]').click();
  await page.getByTestId('chat-input').click();
  assert.equal(await page.locator('[part=panel]').evaluate((panel) => panel.offsetHeight), 340);
});

describe('a card that stands alone', () => {
  const schemaOf = (properties) => ({ type: 'object', properties });
  const CALLS = {
    plain: { config: { amount: 5 } },
    flat: { config: { amount: 5 }, schema: schemaOf({ amount: { type: 'number' } }) },
    list: { config: { to: ['Ann'] }, schema: schemaOf({ to: { type: 'array', items: { type: 'string' } } }) },
    pattern: { config: { code: 'x1' }, schema: schemaOf({ code: { type: 'string', pattern: '^\\d+$' } }) },
    format: { config: { amount: 500 }, formats: { amount: { currency: 'EUR', scale: 2 } } },
    words: { ui: { type: 'card', title: 'Pay' } },
    fields: {
      config: { amount: 5 },
      ui: { type: 'card', fields: [{ label: 'Sum', value: '{amount}', currency: 'EUR' }] },
    },
  };
  const openCard = (t, kind, prepare) => {
    const request = JSON.stringify({ tools: [{ name: 'pay', ...CALLS[kind] }] });
    return open(t, `<tool-confirmation request='${request}'></tool-confirmation>`, {
      script: 'tool-confirmation.js',
      prepare,
    });
  };
  const enabledConfirm = (page) => page.locator('[data-testid=confirm-tools]:enabled');
  const OPTIONAL = /^(editing|validation|patterns|blocks|formats|form|structures|amount-text|in-chat)$/;
  const optional = (parts) => parts.filter((part) => OPTIONAL.test(part)).sort();

  for (const [kind, forConfirm, forEdit] of [
    ['plain', [], ['editing', 'form', 'structures', 'validation']],
    ['flat', ['editing', 'validation'], ['form']],
    ['list', ['editing', 'validation'], ['form', 'structures']],
    ['pattern', ['editing', 'patterns', 'validation'], ['form']],
    ['format', ['formats'], ['amount-text', 'editing', 'form', 'structures', 'validation']],
    ['words', ['blocks'], ['editing', 'form', 'structures', 'validation']],
    ['fields', ['blocks', 'formats'], ['amount-text', 'editing', 'form', 'structures', 'validation']],
  ]) {
    test(`it asks for just what its call needs, at once for Confirm and at once for Edit: ${kind}`, async (t) => {
      let release;
      const { page, parts } = await openCard(t, kind, async (page) => {
        release = await holdScripts(page);
        await page.route('**/widget/tool-confirmation.js', (route) => route.continue());
      });
      await page.getByTestId('edit-pay').waitFor();
      await flush(page);
      const atStart = [...parts];
      assert.deepEqual(optional(atStart), forConfirm);
      release();
      await enabledConfirm(page).waitFor();
      assert.deepEqual(parts, atStart);

      release = await holdScripts(page);
      await page.getByTestId('edit-pay').click();
      await flush(page);
      const atEdit = [...parts];
      assert.deepEqual(optional(atEdit.slice(atStart.length)), forEdit);
      release();
      await page.locator('.form :focus').waitFor();
      assert.deepEqual(parts, atEdit);
    });
  }

  for (const [part, kind, shown] of [
    ['editing', 'pattern', 'Must match the pattern'],
    ['patterns', 'pattern', 'Must match the pattern'],
    ['formats', 'format', '€5.00'],
    ['formats', 'fields', '€5.00'],
  ]) {
    test(`without ${part}, nothing can be confirmed until a retry has brought it: ${kind}`, async (t) => {
      const { page } = await openCard(t, kind, (page) => page.route(`**/${part}-*.js*`, (route) => route.abort()));
      const retry = page.getByTestId('error').getByRole('button', { name: 'Try again' });
      await retry.waitFor();
      // Longer than the wait that a whole card has.
      await page.waitForTimeout(600);
      assert.equal(await enabledConfirm(page).count(), 0);
      await page.unrouteAll({ behavior: 'wait' });
      await retry.click();
      await enabledConfirm(page).waitFor();
      assert.equal(await page.getByText(shown).count(), 1);
    });
  }

  test('while a part of its form is missing, it shows the values, and a retry opens the form', async (t) => {
    const { page } = await openCard(t, 'list', (page) => page.route('**/structures-*', (route) => route.abort()));
    await page.getByTestId('edit-pay').click();
    const retry = page.getByTestId('error').getByRole('button', { name: 'Try again' });
    await retry.waitFor();
    assert.ok(await page.getByText('Ann').isVisible());
    await page.unrouteAll({ behavior: 'wait' });
    await retry.click();
    assert.equal(await page.getByTestId('field-pay-to.0').inputValue(), 'Ann');
  });

  test("the host's edit is on show when setValue resolves, and Confirm waits again", async (t) => {
    const { page } = await openCard(t, 'plain');
    await enabledConfirm(page).waitFor();
    const seen = await page.locator('tool-confirmation').evaluate(async (card) => {
      await card.setValue('pay', 'amount', 7);
      await card.updateComplete;
      const root = card.shadowRoot;
      return [root.querySelector('.change').innerText, root.querySelector('[data-testid=confirm-tools]').disabled];
    });
    assert.deepEqual(seen, ['You changed Amount from 5 to 7', true]);
  });

  test("its script serves a chat's cards too", async (t) => {
    const { page, parts } = await open(t, chat(), { script: 'tool-confirmation.js' });
    await page.evaluate(() => import('/widget/assistant-chat.js'));
    await say(page, 'Transfer $5 to Bob');
    await statusOf(page, 'transfer_funds', 'succeeded');
    await page.locator('.opener[aria-expanded=false]').waitFor();
    assert.ok(parts.includes('in-chat'));
  });
});

describe('before the runtime is there', () => {
  const onChat = (page, read) => page.locator('assistant-chat').evaluate(read);
  const userTexts = (page) => page.getByTestId('message-user').locator('.plain').allTextContents();

  test('a message is shown at once and sent later, and the next one waits behind it', async (t) => {
    const { page } = await open(t, chat('greeting="Welcome"'));
    const id = await onChat(page, (element) => element.conversationId);
    const release = await holdScripts(page);
    await say(page, 'Hello');
    await page.locator('[part=user-message]').getByText('Hello').waitFor();
    await say(page, 'Hello again');
    assert.equal(await onChat(page, (element) => element.busy), true);
    assert.equal(await page.getByText('Welcome').count(), 0);
    release();
    await page.getByTestId('message-user').nth(1).waitFor();
    assert.deepEqual(await userTexts(page), ['Hello', 'Hello again']);
    assert.equal(await onChat(page, (element) => element.conversationId), id);
  });

  test('a message that cannot go returns to the field with an error, and goes once the line is back', async (t) => {
    const { page } = await open(t, chat());
    await page.route('**/widget/*', (route) => route.abort());
    await say(page, 'Transfer $200 to Bob');
    await page.getByTestId('error').getByRole('button', { name: 'Try again' }).waitFor();
    await idle(page);
    assert.equal(await page.getByTestId('chat-input').inputValue(), 'Transfer $200 to Bob');
    await page.unrouteAll({ behavior: 'wait' });
    await page.getByTestId('send-button').click();
    await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
    assert.deepEqual(await userTexts(page), ['Transfer $200 to Bob']);
    assert.equal(await page.getByTestId('error').count(), 0);
  });

  test('a message that has not gone is back in the field after a reload', async (t) => {
    const { page } = await open(t, chat());
    let isHeld = true;
    await page.route('**/widget/runtime-*', (route) => isHeld || route.continue());
    await say(page, 'Hello');
    await page.locator('[part=user-message]').waitFor();
    await page.reload();
    isHeld = false;
    assert.equal(await page.getByTestId('chat-input').inputValue(), 'Hello');

    await page.getByTestId('send-button').click();
    await page.getByTestId('message-user').waitFor();
    await idle(page);
    await page.reload();
    await page.getByTestId('message-user').waitFor();
    assert.deepEqual([await userTexts(page), await page.getByTestId('chat-input').inputValue()], [['Hello'], '']);
  });

  test('offline, no import fails, which an older browser would hold against every part that needs the file', async (t) => {
    const { page } = await open(t, chat());
    const failedImports = [];
    page.on('requestfailed', (request) => request.resourceType() === 'script' && failedImports.push(request.url()));
    await page.context().setOffline(true);
    await say(page, 'Transfer $200 to Bob');
    await page.getByTestId('error').getByText('Check your connection').waitFor();
    await idle(page);
    await page.context().setOffline(false);
    await page.getByTestId('send-button').click();
    await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
    assert.deepEqual([failedImports, await userTexts(page)], [[], ['Transfer $200 to Bob']]);
  });

  test("one user's message is not sent as the next user's", async (t) => {
    const { page } = await open(t, chat('user-id="ann"'));
    const release = await holdScripts(page);
    await say(page, 'From Ann');
    await onChat(page, (element) => void (element.userId = 'bob'));
    await page.getByText('From Ann').waitFor({ state: 'detached' });
    release();
    await say(page, 'From Bob');
    await page.getByTestId('message-user').waitFor();
    assert.deepEqual(await userTexts(page), ['From Bob']);
  });

  test('a new conversation keeps the id by which a backend knows an anonymous visitor', async (t) => {
    const { page } = await open(t, chat());
    const visitorId = () => page.evaluate(() => JSON.stringify(sessionStorage).match(/firstId\W+([\w-]+)/)[1]);
    await say(page, 'Hello');
    await page.getByTestId('message-assistant').waitFor();
    await idle(page);
    const release = await holdScripts(page, 'runtime-*');
    await page.reload();
    const before = await visitorId();
    await onChat(page, (element) => element.newConversation());
    release();
    await say(page, 'Hello again');
    await page.getByTestId('message-assistant').waitFor();
    await page.reload();
    assert.equal(await visitorId(), before);
  });

  describe('after a reload with two receipts', () => {
    async function withReceipts(t) {
      const catalog = { transfer_funds: { formats: { amount: { currency: 'EUR' } } } };
      const { page, parts } = await open(t, chat(`catalog='${JSON.stringify(catalog)}'`));
      for (const amount of [5, 6]) {
        await say(page, `Transfer $${amount} to Bob`);
        await page.getByText(`€${amount}.00`).first().waitFor({ state: 'attached' });
        await idle(page);
      }
      return { page, parts };
    }

    test('the chat shows that it is loading, and asks for their formats with the rest', async (t) => {
      const { page, parts } = await withReceipts(t);
      const release = await holdScripts(page);
      await page.route('**/widget/assistant-chat.js', (route) => route.continue());
      parts.length = 0;
      await page.reload();
      await flush(page);
      assert.deepEqual([parts.includes('formats'), await page.locator('.working').count()], [true, 1]);
      release();
      await page.locator('.working').waitFor({ state: 'detached' });
    });

    test('one "Try again" brings back both', async (t) => {
      const { page } = await withReceipts(t);
      await page.route('**/widget/presenter-*', (route) => route.abort());
      await page.reload();
      const retry = page.locator('tool-confirmation').getByRole('button', { name: 'Try again' });
      await retry.nth(1).waitFor();
      await page.unrouteAll({ behavior: 'wait' });
      await retry.first().click();
      await page.getByTestId('call-transfer_funds').nth(1).waitFor();
      assert.equal(await page.getByTestId('error').count(), 0);
    });
  });

  test('the host reads a stored conversation at once, and what it asks for is done later', async (t) => {
    const { page } = await open(t, chat());
    await say(page, 'Transfer $200 to Bob');
    await statusOf(page, 'transfer_funds', 'pending');
    await idle(page);
    const release = await holdScripts(page, 'runtime-*');
    await page.reload();
    const read = (element) => [element.messages[0].text, element.calls[0].status];
    assert.deepEqual(await onChat(page, read), ['Transfer $200 to Bob', 'pending']);
    await onChat(page, (element) => element.resetToolConfirmation());
    release();
    await statusOf(page, 'transfer_funds', 'declined');
  });
});

describe("before the code for a host's value is there", () => {
  const request = JSON.stringify({ tools: [{ name: 'pay', config: { amount: 120 } }] });
  const card = `<tool-confirmation request='${request}'></tool-confirmation>`;
  const setAmount = (page) => page.locator('tool-confirmation').evaluate((host) => host.setValue('pay', 'amount', 5));

  test('Confirm is disabled, and a fetch that fails changes nothing and is tried again', async (t) => {
    const { page } = await open(t, card, { script: 'tool-confirmation.js' });
    const confirm = (state) => page.locator(`[data-testid=confirm-tools]:${state}`).waitFor();
    await confirm('enabled');
    let fail;
    const failing = new Promise((resolve) => (fail = resolve));
    await page.route('**/widget/*', (route) => failing.then(() => route.abort()));
    const result = setAmount(page);
    await confirm('disabled');
    fail();
    assert.match((await result).reason, /could not be loaded/);
    await confirm('enabled');
    await page.unrouteAll({ behavior: 'wait' });
    assert.deepEqual(await setAmount(page), { ok: true });
    await page.getByText('from 120 to 5').waitFor();
  });
});

describe('loader.js', () => {
  const withLoader = (t, body, options) => open(t, body, { script: 'loader.js', ...options });
  const launcher = (page) => page.locator('[part=launcher]:visible');
  const handedOver = (page) => page.locator('assistant-chat .early').waitFor({ state: 'detached' });
  const hasFocus = (locator) => locator.and(locator.page().locator(':focus')).waitFor();

  for (const [name, attributes, children, lang] of [
    ['by default', '', '', 'en'],
    ['dark, in Arabic', 'theme="dark"', '', 'ar'],
    [
      'branded',
      `style="--tc-accent: darkgreen; --tc-on-accent: yellow" strings='{"openChat": "Help"}'`,
      '<b slot="launcher-icon">?</b>',
      'de',
    ],
  ]) {
    test(`it draws the real button alone: ${name}`, async (t) => {
      const { page, parts } = await withLoader(t, chat(`mode="launcher" ${attributes}`, children), { lang });
      const look = async () => ({
        label: await launcher(page).ariaSnapshot(),
        picture: (await page.screenshot()).toString('base64'),
      });
      await page.waitForLoadState('networkidle');
      const early = await look();
      assert.deepEqual(parts, lang === 'en' ? ['loader'] : ['loader', `loader-${lang}`]);
      await page.evaluate(() => import('/widget/assistant-chat.js'));
      await handedOver(page);
      await page.waitForLoadState('networkidle');
      await page.locator('.root[aria-busy=false]').waitFor({ state: 'attached' });
      const real = await look();
      assert.equal(early.label, real.label);
      assert.ok(early.picture === real.picture, 'The two buttons look different.');
    });
  }

  test('on a light accent its icon is black', async (t) => {
    const { page } = await withLoader(t, chat('mode="launcher" style="--tc-accent: gold"'));
    assert.equal(await launcher(page).evaluate((button) => getComputedStyle(button).color), 'lch(0 0 0)');
  });

  test('focus fetches the chat and stays on the button, and Enter before it is there opens it', async (t) => {
    const { page, parts } = await withLoader(t, chat('mode="launcher"'));
    assert.deepEqual(await axeFindings(page), []);
    await page.keyboard.press('Tab');
    await handedOver(page);
    await hasFocus(launcher(page));
    assert.deepEqual(parts.sort(), ['assistant-chat', 'launcher', 'loader', 'printing']);

    await page.reload();
    const release = await holdScripts(page);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    release();
    await hasFocus(page.getByTestId('chat-input'));
  });

  test('a press during which the chat arrives still opens it', async (t) => {
    const { page } = await withLoader(t, chat('mode="launcher"'));
    const release = await holdScripts(page);
    await launcher(page).hover();
    await page.mouse.down();
    release();
    await page.locator('.root .launcher').waitFor({ state: 'attached' });
    await flush(page);
    await page.mouse.up();
    await hasFocus(page.getByTestId('chat-input'));
  });

  test('a panel that was left open comes back, and a closed one shows what waits for its own user', async (t) => {
    const { page, parts } = await withLoader(t, chat('mode="launcher" user-id="ann"'));
    await launcher(page).click();
    await say(page, 'Transfer $200 to Bob');
    await statusOf(page, 'transfer_funds', 'pending');
    await page.mouse.move(0, 0);
    await page.reload();
    await handedOver(page);
    await page.getByTestId('chat-input').waitFor();
    await page.getByTestId('chat-input').press('Escape');
    await page.getByTestId('chat-input').waitFor({ state: 'hidden' });

    parts.length = 0;
    await page.reload();
    assert.equal(await launcher(page).getAttribute('aria-label'), 'Open the chat. 1 action needs your OK');
    assert.equal(await page.locator('.badge').textContent(), '1');
    await page.evaluate(() => (document.querySelector('assistant-chat').userId = 'bob'));
    assert.equal(await page.locator('.badge').count(), 0);
    assert.deepEqual(parts, ['loader']);
  });

  test('properties and calls from before the chat is there count, on an element that was added later', async (t) => {
    const { page, parts } = await withLoader(t, '');
    await page.evaluate((endpoint) => {
      const element = Object.assign(document.createElement('assistant-chat'), { mode: 'launcher', endpoint });
      document.body.append(element);
    }, backend.endpoint);
    await launcher(page).waitFor();
    assert.deepEqual(parts, ['loader']);
    const tools = await page.evaluate(async () => {
      const element = document.querySelector('assistant-chat');
      element.heading = 'Early';
      await element.send('Transfer $200 to Bob');
      element.open = true;
      return element.calls.map(({ name }) => name);
    });
    assert.deepEqual(tools, ['transfer_funds']);
    await page.getByRole('dialog', { name: 'Early' }).waitFor();
  });

  test('of an attribute and its property, the one that was set last counts', async (t) => {
    const { page } = await withLoader(t, chat('mode="launcher" user-email="ann@example.com"'));
    const user = await page.locator('assistant-chat').evaluate(async (element) => {
      element.userId = 'ann';
      element.setAttribute('user-id', 'bob');
      element.userEmail = null;
      await import('/widget/assistant-chat.js');
      await element.updateComplete;
      return [element.userId, element.userEmail];
    });
    assert.deepEqual(user, ['bob', null]);
  });

  test('an inline chat, an open one and a card load at once', async (t) => {
    for (const [body, testId] of [
      [chat(), 'chat-input'],
      [chat('mode="launcher" open'), 'chat-input'],
      [`<tool-confirmation tools='["pay"]'></tool-confirmation>`, 'confirm-tools'],
    ]) {
      await (await withLoader(t, body)).page.getByTestId(testId).waitFor();
    }
  });

  for (const mode of ['launcher', 'inline']) {
    test(`a fetch that fails says so, and can be tried again: ${mode}`, async (t) => {
      const prepare = (page) => page.route(/widget\/(?!loader)/, (route) => route.abort());
      const { page } = await withLoader(t, chat(`mode="${mode}"`), { prepare });
      if (mode === 'launcher') await launcher(page).click();
      await page.getByRole('alert').getByText('could not be loaded').waitFor();
      await page.unrouteAll({ behavior: 'wait' });
      await page.getByRole('button', { name: 'Try again' }).click();
      await page.getByTestId('chat-input').fill('Hi');
      assert.equal(await page.getByTestId('error').count(), 0);
    });
  }
});
