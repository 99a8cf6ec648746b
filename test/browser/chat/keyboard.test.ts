import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ask, chatAsking, gate, idle, mountChat, say } from '../support/chat.js';
import {
  armed,
  button,
  byId,
  click,
  deepAll,
  fill,
  focused,
  mountCard,
  settled,
  statusOf,
  until,
} from '../support/widget.js';

const payment = { tools: [{ name: 'pay', config: { amount: 120 } }] };

async function type(chat, text) {
  byId(chat, 'chat-input').focus();
  await sendKeys({ type: text });
}

describe('the keyboard', () => {
  it("sends on Enter, and keeps typing from the host's shortcuts", async () => {
    const { chat, transport } = await mountChat();
    const keys = [];
    chat.parentElement.addEventListener('keydown', ({ key }) => keys.push(key));
    await type(chat, 'a/b');
    await sendKeys({ press: 'Enter' });
    await idle(chat);
    expect([transport.sent, byId(chat, 'chat-input').value, keys]).to.eql([['a/b'], '', []]);
  });

  it('sends nothing on Shift+Enter, or on the Enter that ends a composition', async () => {
    const { chat, transport } = await mountChat();
    const field = byId(chat, 'chat-input');
    fill(field, 'にほん');
    for (const extra of [{ shiftKey: true }, { isComposing: true }, { keyCode: 229 }]) {
      field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...extra }));
    }
    await idle(chat);
    expect(transport.sent).to.eql([]);
  });

  for (const [ending, sent, left] of [
    [say('Hello'), ['Hi', 'wait no'], ''],
    [ask(payment), ['Hi'], 'wait no'],
  ]) {
    it(`text entered during an answer ${left ? 'stays in the composer when a card arrives' : 'goes out after it'}`, async () => {
      const rest = gate();
      const { chat, transport } = await mountChat({ send: () => [rest, ending] });
      chat.send('Hi');
      await type(chat, 'wait no');
      await sendKeys({ press: 'Enter' });
      rest.open();
      await until(() => transport.sent.length === 2 || byId(chat, 'confirm-tools')?.disabled === false);
      expect([transport.sent, transport.verdicts]).to.eql([sent, []]);
      expect(focused()).to.equal(byId(chat, 'chat-input'));
      expect(focused().value).to.equal(left);
    });
  }

  it('Enter on Decline declines, and focus goes to the receipt', async () => {
    const { chat } = await chatAsking(payment);
    byId(chat, 'cancel-tools').focus();
    await sendKeys({ press: 'Enter' });
    await idle(chat);
    expect(statusOf(chat, 'pay')).to.equal('declined');
    expect(focused()).to.equal(byId(chat, 'tool-confirmation'));
  });

  it('Enter in a field or on a link of the host confirms nothing', async () => {
    const { card, confirms } = await mountCard(payment);
    const link = Object.assign(document.createElement('a'), { href: '#here', textContent: 'Link' });
    card.before(link);
    await click(card, 'edit-pay');
    button(card, 'Add a reason').click();
    await armed(card);
    for (const target of [await until(() => byId(card, 'field-pay-amount')), deepAll(card, '.reason input')[0], link]) {
      target.focus();
      await sendKeys({ press: 'Enter' });
    }
    expect(confirms).to.eql([]);
    byId(card, 'confirm-tools').focus();
    await sendKeys({ press: 'Enter' });
    expect(confirms).to.have.length(1);
  });

  it('Tab never leaves a checkbox under the sticky footer', async () => {
    const { card } = await mountCard({ tools: Array(30).fill('pay') });
    const footer = deepAll(card, '.foot')[0];
    for (const box of deepAll(card, 'input[type=checkbox]')) {
      box.focus();
      await until(() => box.getBoundingClientRect().bottom <= footer.getBoundingClientRect().top);
    }
    scrollTo(0, 0);
  });
});

describe('the launcher', () => {
  it('shows a badge for a card that came while it was closed, opens to the composer, and closes on Escape', async () => {
    const { chat, heard } = await chatAsking(payment, {}, 'mode="launcher"');
    const launcher = await until(() => button(chat, 'Open the chat. 1 action needs your OK'));
    expect(heard['assistant-pending']).to.have.length(1);
    expect(byId(chat, 'chat-input').offsetWidth).to.equal(0);

    launcher.click();
    await until(() => focused() === byId(chat, 'chat-input'));
    expect(byId(chat, 'call-pay').offsetWidth).to.be.above(0);
    await sendKeys({ press: 'Escape' });
    await settled(chat);
    expect([chat.open, statusOf(chat, 'pay')]).to.eql([false, 'pending']);
    await until(() => focused() === launcher);
  });

  it('takes focus when the host opens it, and tells the host when the person closes it', async () => {
    const { chat } = await mountChat({}, 'mode="launcher"');
    const launcher = await until(() => button(chat, 'Open the chat'));
    const toggles = [];
    chat.addEventListener('assistant-toggle', ({ detail }) => toggles.push(detail.open));
    for (const from of [launcher, deepAll(chat, '.panel')[0]]) {
      chat.toggleAttribute('open', true);
      await until(() => focused() === byId(chat, 'chat-input'));
      from.focus();
      await sendKeys({ press: 'Escape' });
      await until(() => !chat.hasAttribute('open') && focused() === launcher);
    }
    expect(toggles).to.eql([false, false]);
  });
});
