import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { openBank } from '../support/bank.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { pageWith } from '../support/site.js';

let browser, bank;
let users = 0;
before(async () => {
  browser = await launch();
  bank = await openBank();
});
after(() => Promise.all([browser.close(), bank.close()]));

async function arrive(t) {
  const user = `user${users++}`;
  const account = bank.openAccount(user);
  const page = await visit(
    t,
    browser,
    bank.site.add(pageWith(`<assistant-chat endpoint="/agent/${user}"></assistant-chat>`)),
  );
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const paid = () => account.runs.map(({ payee, amount }) => `${payee} ${amount}`);
  return { user, account, page, press, paid };
}

/** Asks for a payment, and confirms it while the line has a fault. */
async function confirmOn(t, fault) {
  const visitor = await arrive(t);
  const { page, account } = visitor;
  await say(page, 'Pay payee1 200');
  await page.getByTestId('confirm-tools').and(page.locator(':enabled')).waitFor();
  account.fault = fault;
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'pay', 'unknown');
  await idle(page);
  return visitor;
}

describe('a lost answer, on our server', () => {
  for (const fault of ['answer lost', 'answer cut', 'request lost']) {
    it(`Retry pays once (${fault})`, async (t) => {
      const { page, account, press, paid } = await arrive(t);
      account.fault = fault;
      await say(page, 'Pay payee1 50');
      await page.getByRole('button', { name: 'Retry' }).waitFor();
      account.fault = undefined;
      await press('Retry');
      await page.getByText('That is all.').first().waitFor();
      await statusOf(page, 'pay', 'succeeded');
      assert.deepEqual([paid(), await page.getByTestId('call-pay').count()], [['payee1 50'], 1]);
    });
  }

  it('shows what ran for it once the person writes something else', async (t) => {
    const { page, account, paid } = await arrive(t);
    account.fault = 'answer lost';
    await say(page, 'Pay payee1 50');
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    account.fault = undefined;
    await say(page, 'Hello');
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual(paid(), ['payee1 50']);
  });

  it('Check again finds the result', async (t) => {
    const { page, account, press, paid } = await confirmOn(t, 'answer lost');
    account.fault = undefined;
    await press('Check again');
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual(paid(), ['payee1 200']);
  });
});

describe('a confirmation that never arrived', () => {
  it('is not sent by Check again, which opens the card', async (t) => {
    const { page, account, press, paid } = await confirmOn(t, 'request lost');
    account.fault = undefined;
    await press('Check again');
    await page.getByText('This has not run. It still waits for your decision.').waitFor();
    assert.deepEqual(paid(), []);
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual(paid(), ['payee1 200']);
  });

  it('reads "Not run" after the next message, and not "Declined"', async (t) => {
    const { page, account, paid } = await confirmOn(t, 'request lost');
    account.fault = undefined;
    await say(page, 'Hello');
    await page.getByText('Your confirmation did not reach the server').waitFor();
    assert.equal(await page.locator('[part=status]').textContent(), 'Not run');
    assert.deepEqual(paid(), []);
  });
});

describe('a call that is still running', () => {
  it('is shown as stopped after Stop, with no further click', async (t) => {
    const { page, account } = await arrive(t);
    account.hold = new Promise(() => {});
    await say(page, 'Pay payee1 200');
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'pay', 'running');
    await page.getByRole('button', { name: 'Stop' }).first().click();
    await statusOf(page, 'pay', 'stopped');
  });
});

describe('a message that has to wait', () => {
  const draftOf = (page) => page.getByTestId('chat-input').inputValue();

  /** Leaves a chat with a waiting card, and then has no request answered until `release`. */
  async function stall(t) {
    const { page, account } = await arrive(t);
    await say(page, 'Pay payee1 200');
    await statusOf(page, 'pay', 'pending');
    await idle(page);
    let isHeld = true;
    let onHeld;
    const firstHeld = new Promise((resolve) => (onHeld = resolve));
    await page.route('**/agent/*', (route) => (isHeld ? onHeld() : route.continue()));
    return { page, account, firstHeld, release: () => (isHeld = false) };
  }

  it('is in view and in storage while the card before it is being declined', async (t) => {
    const { page } = await stall(t);
    await say(page, 'No, wait');
    await page.getByText('No, wait').waitFor();
    assert.match(await page.evaluate('JSON.stringify(sessionStorage)'), /No, wait/);
    await page.getByRole('button', { name: 'New conversation' }).click();
    await page.getByText('No, wait').waitFor({ state: 'detached' });
  });

  it('is back in the field after a reload that came before the server said whose the chat is', async (t) => {
    const { page, firstHeld, release } = await stall(t);
    await page.reload();
    await say(page, 'No, wait');
    await page.getByText('No, wait').waitFor();
    await firstHeld;
    release();
    await page.reload();
    await statusOf(page, 'pay', 'pending');
    assert.equal(await draftOf(page), 'No, wait');
  });

  for (const [what, earlier] of [
    ['a decline', []],
    ['another message', ['Hello']],
  ]) {
    it(`is not sent when a reload cuts off ${what} that it waits for`, async (t) => {
      const { page, firstHeld, release } = await stall(t);
      const sent = [];
      page.on('request', (request) => sent.push(request.postData()));
      for (const text of [...earlier, 'No, wait']) await say(page, text);
      await firstHeld;
      release();
      await page.reload();
      await page.getByTestId('call-pay').waitFor();
      assert.equal(await draftOf(page), [...earlier, 'No, wait'].join('\n'));
      assert.doesNotMatch(sent.join(), /No, wait/);
    });
  }

  for (const [way, comeBack, draft, messages] of [
    ['a reload', (page) => page.reload(), 'No, wait', 1],
    ['another tab', (page) => page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"), 'No, wait', 1],
    ['Retry', (page) => page.getByRole('button', { name: 'Retry' }).click(), '', 2],
  ]) {
    it(`outlasts signing in again, by way of ${way}`, async (t) => {
      const { page, account, release } = await stall(t);
      release();
      account.signedIn = '';
      await page.reload();
      await page.getByTestId('error').waitFor();
      await say(page, 'No, wait');
      await page.getByTestId('message-user').waitFor();
      await idle(page);
      account.signedIn = undefined;
      await comeBack(page);
      await page.getByTestId('call-pay').waitFor();
      await idle(page);
      assert.deepEqual([await draftOf(page), await page.getByTestId('message-user').count()], [draft, messages]);
    });
  }
});

describe('a browser that two people share', () => {
  async function leaveAChat(t) {
    const ann = await arrive(t);
    await say(ann.page, 'Pay payee1 200');
    await statusOf(ann.page, 'pay', 'pending');
    await idle(ann.page);
    return { ...ann, bob: `${ann.user}-bob` };
  }
  const shownText = (page) => page.locator('assistant-chat').evaluate(({ shadowRoot }) => shadowRoot.textContent);

  it('shows Bob nothing of Ann’s after a reload, not even for a moment', async (t) => {
    const { page, account, bob } = await leaveAChat(t);
    account.signedIn = bob;
    await page.addInitScript(`setInterval(() => {
      window.leaked ||= /payee1/.test(document.querySelector('assistant-chat')?.shadowRoot?.textContent);
    })`);
    await page.reload();
    await say(page, 'Hello');
    await page.getByText('One moment.').first().waitFor();
    assert.equal(await page.evaluate('window.leaked'), false);
    assert.deepEqual(await bank.callsOf(bob), []);
    assert.doesNotMatch(await page.evaluate('JSON.stringify(sessionStorage)'), /payee1/);
  });

  it('starts anew, live region included, when Bob writes in a page that stayed open', async (t) => {
    const { page, account, bob, paid } = await leaveAChat(t);
    account.signedIn = bob;
    await say(page, 'Hello');
    await page.getByTestId('tool-confirmation').waitFor({ state: 'detached' });
    await page.getByText('Hello').waitFor();
    await idle(page);
    assert.doesNotMatch(await shownText(page), /payee1/);
    assert.deepEqual(paid(), []);
  });

  it('keeps Ann’s chat out of view while she is signed out, and brings it back', async (t) => {
    const { page, account, press } = await leaveAChat(t);
    account.signedIn = '';
    await page.reload();
    await page.getByTestId('error').waitFor();
    assert.doesNotMatch(await shownText(page), /payee1/);
    account.signedIn = undefined;
    await press('Retry');
    await statusOf(page, 'pay', 'pending');
  });

  it('forgets a chat that the host ends at a sign-out, though its code is still loading', async (t) => {
    const { page } = await leaveAChat(t);
    await page.route('**/widget/runtime-*', () => {});
    await page.reload();
    await page.getByTestId('chat-input').waitFor();
    await page.locator('assistant-chat').evaluate((chat) => chat.newConversation());
    assert.doesNotMatch(await page.evaluate('JSON.stringify(sessionStorage)'), /payee1/);
  });

  it('does not write an erased conversation back', async (t) => {
    const { page, user } = await leaveAChat(t);
    await bank.handler.erase({ user });
    await say(page, 'Hello');
    await page.getByTestId('tool-confirmation').waitFor({ state: 'detached' });
    await idle(page);
    assert.deepEqual(await bank.callsOf(user), []);
    assert.doesNotMatch(await page.evaluate('JSON.stringify(sessionStorage)'), /payee1/);
  });
});
