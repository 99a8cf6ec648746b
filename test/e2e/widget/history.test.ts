import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { latch } from '../../node/assistant/support/fixtures.js';
import { axeFindings, holdScripts, idle, say, statusOf } from '../support/browser.js';
import { lookAt, propertyOf, startDevices } from '../support/devices.js';
import { pageWith } from '../support/site.js';

const { person, site, ledger, close } = await startDevices();
after(close);

const press = (page, testId) => page.getByTestId(testId).click();
const startNew = (page) => page.getByRole('button', { name: 'New conversation' }).click();
const shows = (page, text) => page.locator('.scroll').getByText(text).waitFor();
const rowOf = (page) => page.getByTestId('call-pay');
const titlesOf = (page) => page.locator('.history .name').allInnerTexts();
/** A page in view asks about its waiting card now and then, and could so hear of a decision too early for a test. */
const setHidden = (page, value) =>
  page.evaluate((value) => void Object.defineProperty(document, 'hidden', { value, configurable: true }), value);

async function askToPay(page, amount = 200) {
  await say(page, `Pay ${amount}`);
  await statusOf(page, 'pay', 'pending');
  await idle(page);
  return propertyOf(page, 'conversationId');
}

async function edit(page, amount) {
  await press(page, 'edit-pay');
  await page.getByTestId('field-pay-amount').fill(String(amount));
}

async function pick(page, id) {
  await press(page, 'history-button');
  await press(page, `conversation-${id}`);
  await page.locator('.history').waitFor({ state: 'detached' });
}

describe('Two devices', () => {
  it('confirm on one what waits on the other, pay once, and show the same receipt', async (t) => {
    const ann = person(t);
    const laptop = await ann.device();
    const id = await askToPay(laptop);
    const phone = await ann.device();
    await edit(phone, 150);
    await press(phone, 'confirm-tools');
    await shows(phone, 'has gone out');

    await lookAt(laptop);
    await shows(laptop, 'has gone out');
    assert.deepEqual(ann.paid, [150]);
    // Each device gives the time at which it heard, on a line of its own.
    const receiptOf = async (page) => (await rowOf(page).innerText()).replace(/.*\d:\d\d.*/, '');
    assert.equal(await receiptOf(laptop), await receiptOf(phone));
    assert.deepEqual(await propertyOf(laptop, 'messages'), await propertyOf(phone, 'messages'));
    assert.deepEqual([await propertyOf(phone, 'conversationId'), await phone.evaluate('opened')], [id, [id]]);

    await askToPay(phone, 300);
    await lookAt(laptop);
    await statusOf(laptop, 'pay', 'pending');
    await press(laptop, 'confirm-tools');
    await laptop.getByTestId('confirm-tools').waitFor({ state: 'detached' });
    await idle(laptop);
    assert.deepEqual(ann.paid, [150, 300]);
  });

  for (const attributes of ['history', '']) {
    it(`bring the receipt and the answer to a chat that stays in view, with${attributes ? '' : 'out'} history`, async (t) => {
      const ann = person(t);
      const laptop = await ann.device(attributes);
      await laptop.clock.install();
      await laptop.reload();
      await askToPay(laptop);
      await edit(laptop, 120);
      // The page cancels its reader at the end, so Chromium may report either. `response.finished()` knows only one.
      const isLook = (request) => !!request.postData()?.includes('statusOf');
      const looked = Promise.any(['requestfinished', 'requestfailed'].map((end) => laptop.waitForEvent(end, isLook)));
      await laptop.clock.fastForward(15_000);
      await looked;
      await setHidden(laptop, true);
      const phone = await ann.device();
      await press(phone, 'confirm-tools');
      await shows(phone, 'has gone out');
      assert.equal(await laptop.locator('[data-testid=field-pay-amount]:focus').inputValue(), '120');

      await setHidden(laptop, false);
      await laptop.clock.fastForward(15_000);
      await shows(laptop, 'has gone out');
      assert.match(await rowOf(laptop).innerText(), /^Pay 200/);
      assert.deepEqual(ann.paid, [200]);
    });
  }

  for (const [first, late, status, amounts] of [
    ['confirm-tools', 'cancel-tools', 'succeeded', [150]],
    ['confirm-tools', 'confirm-tools', 'succeeded', [150]],
    ['cancel-tools', 'confirm-tools', 'declined', []],
  ]) {
    it(`show the real outcome calmly, where ${late} comes after ${first}`, async (t) => {
      const ann = person(t);
      const laptop = await ann.device('');
      const phone = await ann.device(`conversation-id="${await askToPay(laptop)}"`);
      await setHidden(laptop, true);
      await edit(phone, 150);
      await press(phone, first);
      await shows(phone, 'The payment has');

      await press(laptop, late);
      await shows(laptop, 'already been decided');
      await statusOf(laptop, 'pay', status);
      assert.equal(await laptop.getByTestId('error').count(), 0);
      assert.match(await rowOf(laptop).innerText(), amounts.length ? /^Pay 150/ : /^Pay 200/);
      assert.deepEqual(ann.paid, amounts);
    });
  }

  it('count a waiting call on loader.js’s badge for its own user, and not for the next', async (t) => {
    const pageOf = ({ user }) => {
      const chat = `<assistant-chat mode="launcher" endpoint="/agent" headers='{"x-user":"${user}"}'></assistant-chat>`;
      return site.add(pageWith(chat, { script: 'loader.js' }));
    };
    const ann = person(t);
    const page = await ann.device('');
    await askToPay(page);
    await page.goto(pageOf(ann));
    await page.locator('.badge').getByText('1').waitFor();
    await page.goto(pageOf(person(t)));
    assert.equal(await page.locator('.badge').count(), 0);
  });

  it('show nothing of someone else’s conversation, or of one that does not exist', async (t) => {
    await person(t).said('anns', 'Pay 200');
    const page = await person(t).device('conversation-id="anns"');
    for (const next of ['never', undefined]) {
      await page.getByTestId('error').waitFor();
      assert.equal(await page.locator('.entries').innerText(), 'This conversation was not found.');
      assert.deepEqual(await propertyOf(page, 'messages'), []);
      if (!next) break;
      await page.locator('assistant-chat').evaluate((chat, id) => (chat.conversationId = id), next);
      await page.waitForFunction('opened.length === 2');
    }
  });

  it('drop a conversation that the other has deleted, whose card then runs nothing', async (t) => {
    const ann = person(t);
    const laptop = await ann.device();
    const id = await askToPay(laptop);
    const phone = await ann.device();
    await statusOf(phone, 'pay', 'pending');
    await setHidden(laptop, true);
    await press(phone, 'history-button');
    await press(phone, `history-delete-${id}`);
    await press(phone, 'history-confirm-delete');
    await phone.getByText('Your conversations will appear here.').waitFor();

    await press(laptop, 'confirm-tools');
    await shows(laptop, 'That conversation was deleted');
    assert.deepEqual(
      [ann.paid, (await ledger.listCalls({ user: ann.user })).map(({ status }) => status)],
      [[], ['declined']],
    );
  });
});

describe('Going to another conversation', () => {
  it('leaves a card waiting, with its edit', async (t) => {
    const ann = person(t);
    const page = await ann.device();
    await page.evaluate(() => addEventListener('cancel', () => reportError(new Error('It was cancelled.'))));
    const id = await askToPay(page);
    await edit(page, 150);
    await startNew(page);
    await say(page, 'Hello');
    await shows(page, 'You said: Hello');
    await pick(page, id);
    await press(page, 'confirm-tools');
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual(ann.paid, [150]);
  });

  it('leaves a card waiting too where the code for history is still loading', async (t) => {
    const ann = person(t);
    const page = await ann.device();
    const id = await askToPay(page);
    const release = await holdScripts(page, 'history-*');
    await page.reload();
    await rowOf(page).waitFor();
    await page.evaluate("addEventListener('cancel', () => (window.wasCancelled = true))");
    await startNew(page);
    release();
    await rowOf(page).waitFor({ state: 'detached' });
    await pick(page, id);
    await press(page, 'confirm-tools');
    await shows(page, 'has gone out');
    assert.deepEqual([ann.paid, await page.evaluate('window.wasCancelled')], [[200], undefined]);
  });

  it('lets a running call end out of sight, and keeps it out of the other conversation', async (t) => {
    const ann = person(t);
    const payment = latch();
    ann.hold = payment.reached;
    await ann.said('other', 'Hello');
    const page = await ann.device();
    const id = await askToPay(page);
    await press(page, 'confirm-tools');
    await statusOf(page, 'pay', 'running');
    await pick(page, 'other');
    await pick(page, id);
    await statusOf(page, 'pay', 'running');
    await pick(page, 'other');
    await press(page, 'history-button');
    await press(page, `history-delete-${id}`);
    await press(page, 'history-confirm-delete');
    await page.getByText('Something is still running').waitFor();

    payment.open();
    await page.reload();
    await shows(page, 'You said: Hello');
    assert.equal(await rowOf(page).count(), 0);
    await pick(page, id);
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual(ann.paid, [200]);
  });

  it('sends a message to the conversation that was asked for just before', async (t) => {
    const ann = person(t);
    await ann.said('old', 'Hello');
    const page = await ann.device('');
    await page.locator('assistant-chat').evaluate((chat) => ((chat.conversationId = 'old'), chat.send('Again')));
    const texts = (await propertyOf(page, 'messages')).map(({ text }) => text);
    assert.deepEqual(texts, ['Hello', 'You said: Hello', 'Again', 'You said: Again']);
  });

  it('opens the conversation that the host names, and not the one that waits', async (t) => {
    const ann = person(t);
    await ann.said('named', 'Hello');
    await ann.said('waits', 'Pay 200');
    const page = await ann.device('history conversation-id="named"');
    await shows(page, 'You said: Hello');
    await press(page, 'history-button');
    await page.locator('[data-testid="conversation-waits"][data-waiting]').waitFor();
    assert.deepEqual(await page.evaluate('opened'), ['named']);
  });

  it('takes the other tabs along where they share their storage, there and back', async (t) => {
    const ann = person(t);
    for (const id of ['a', 'b']) await ann.said(id, `About ${id}`);
    const first = await ann.device('history persist="local"');
    const second = await first.context().newPage();
    await second.goto(first.url());
    await second.getByTestId('history-button').waitFor();
    for (const [page, id] of [
      [first, 'a'],
      [second, 'b'],
      [first, 'a'],
    ]) {
      await pick(page, id);
      for (const tab of [first, second]) await shows(tab, `You said: About ${id}`);
    }
    assert.deepEqual(await second.evaluate('opened'), ['a', 'b', 'a']);
  });
});

describe('The draft of a first message, where only the server knows who is signed in', () => {
  for (const [name, comeBack] of Object.entries({
    'after a reload': (page) => page.reload(),
    'in the open page': lookAt,
  })) {
    it(`stays for its author and goes for the next user, ${name}`, async (t) => {
      const page = await person(t).device();
      const input = page.getByTestId('chat-input');
      const stored = (pattern) => page.waitForFunction(`${pattern}.test(JSON.stringify(sessionStorage))`);
      await input.fill('My salary');
      await stored('/author/');
      await comeBack(page);
      await input.and(page.locator(':not(:placeholder-shown)')).waitFor();

      await page.route('**/agent/**', (route) => route.continue({ headers: { 'x-user': 'bob' } }));
      await comeBack(page);
      await stored('!/salary/');
      assert.equal(await input.inputValue(), '');
    });
  }
});

describe('The list', () => {
  it('works by keyboard at 360 px, in pages, and passes axe', async (t) => {
    const ann = person(t);
    for (let index = 10; index < 32; index++)
      await ann.said(`c${index}`, `<b>Topic</b> ${index} ${'long '.repeat(30)}`);
    const page = await ann.device('history', { viewport: { width: 360, height: 640 } });
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const focusIsOn = (testId) => page.locator(`[data-testid="${testId}"]:focus`).waitFor();
    await page.getByTestId('history-button').press('Enter');
    await page.getByTestId('history-more').waitFor();
    assert.match((await titlesOf(page))[0], /^<b>Topic<\/b> 31/);
    await keys('End', 'Tab', 'Tab', 'Enter');
    await focusIsOn('conversation-c11');

    await keys('Tab', 'Enter');
    await focusIsOn('history-keep');
    assert.deepEqual(await axeFindings(page), []);
    assert.ok(await page.locator('.history').evaluate((list) => list.scrollWidth <= list.clientWidth));
    await keys('Escape');
    await focusIsOn('history-delete-c11');
    await keys('Enter');
    await focusIsOn('history-keep');
    await keys('Tab', 'Enter');
    await focusIsOn('conversation-c10');
    assert.equal((await titlesOf(page)).length, 21);

    await keys('ArrowUp', 'Enter');
    await shows(page, 'You said: <b>Topic</b> 12');
    await page.locator('.scroll:focus').waitFor();
  });

  it('says why it could not load, and tries again', async (t) => {
    const ann = person(t);
    await ann.said('a', 'Hello');
    const page = await ann.device();
    await page.route('**/conversations?*', (route) => route.fulfill({ status: 503 }));
    await press(page, 'history-button');
    assert.match(await page.getByTestId('error').innerText(), /HTTP 503/);
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByTestId('conversation-a').waitFor();
  });
});
