import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ask, stage, transfer } from '../backends/stage.js';
import { statusOf } from '../support/browser.js';
import { confirm } from '../support/sight.js';

const PAY = 'Transfer $200 to Bob';

/** A second tab. One that a page opens starts with a copy of its session storage, as a duplicated tab does. */
async function secondTab(page) {
  const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open(location.href))]);
  await tab.getByTestId('confirm-tools').waitFor();
  return tab;
}

const clickWhenArmed = async (pages) => {
  const buttons = await Promise.all(
    pages.map((page) => page.getByTestId('confirm-tools').and(page.locator(':enabled')).elementHandle()),
  );
  await Promise.all(buttons.map((button) => button.evaluate((element) => element.click())));
};

// The AI SDK runs a replayed approval again, so its ledger shows any decision that is sent twice.
describe('a decision across tabs and reloads', () => {
  const server = stage('ai-sdk-7');

  for (const persist of ['session', 'local']) {
    it(`two tabs that confirm at once pay once, and both show it (${persist})`, async (t) => {
      const { page } = await server.open(t, { persist });
      await ask(page, PAY);
      const tab = await secondTab(page);
      await clickWhenArmed([page, tab]);
      await statusOf(tab, 'transfer_funds', 'succeeded');
      await server.expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob')]);
    });
  }

  it('a tab that was away during the decision offers no Confirm, though the other tab has closed', async (t) => {
    const { page } = await server.open(t);
    await ask(page, PAY);
    const tab = await secondTab(page);
    await tab.goto(new URL('/widget/assistant-chat.js', page.url()).href);
    await confirm(page);
    await statusOf(page, 'transfer_funds', 'succeeded');
    const url = page.url();
    await page.close();
    await tab.goto(url);
    await tab.getByText('decided somewhere else').waitFor();
    await server.expect(tab, { transfer_funds: 'unknown' }, [transfer(200, 'Bob')]);
  });

  it('a card that is taken out of the page and mounted anew keeps its decision', async (t) => {
    const { page } = await server.open(t);
    await ask(page, 'Transfer $200 to Slowpoke');
    await confirm(page);
    await page.locator('assistant-chat').evaluate((chat) => void (chat.outerHTML = `${chat.outerHTML}`));
    await server.expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Slowpoke')]);
  });

  it('an edit comes back after a reload, nothing is sent, and headers are not stored', async (t) => {
    const headers = '{&quot;authorization&quot;: &quot;Bearer s3cret&quot;}';
    const { page, posts } = await server.open(t, { 'backend-accepts-edits': '', headers });
    await ask(page, PAY);
    await page.getByTestId('edit-transfer_funds').click();
    await page.getByTestId('field-transfer_funds-amount').fill('150');
    await page.reload();
    await page.getByText('You changed Amount from 200 to 150').waitFor();
    assert.equal(posts.length, 1);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /s3cret/);
    await confirm(page);
    await server.expect(page, { transfer_funds: 'succeeded' }, [transfer(150, 'Bob')]);
  });

  it("another user does not see the first one's conversation, and `none` stores nothing", async (t) => {
    const { page } = await server.open(t, { 'user-id': 'first' });
    await ask(page, PAY);
    const set = (name, value) =>
      page.locator('assistant-chat').evaluate((chat, pair) => chat.setAttribute(...pair), [name, value]);
    await set('user-id', 'second');
    await page.getByTestId('tool-confirmation').waitFor({ state: 'detached' });
    await set('persist', 'none');
    await ask(page, 'Close account ACC123');
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /ACC123/);
    await set('persist', 'session');
    await set('user-id', 'first');
    await statusOf(page, 'transfer_funds', 'pending');
  });

  it('works where all storage is blocked', async (t) => {
    const { page } = await server.open(t);
    await page.addInitScript(`for (const name of ['sessionStorage', 'localStorage', 'indexedDB', 'BroadcastChannel']) {
      Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } });
    }`);
    await page.reload();
    await ask(page, PAY);
    await page.getByTestId('confirm-tools').dblclick();
    await server.expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob')]);
  });
});
