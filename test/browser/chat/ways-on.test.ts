import { expect, fixture } from '@open-wc/testing';
import { ask, chatAsking, idle, mountChat, scripted } from '../support/chat.js';
import { button, byId, click, deepAll, statusOf, textOf, until } from '../support/widget.js';

const PAY = { id: 'r', tools: [{ name: 'pay', config: { amount: 200 } }] };
const label = (chat) => deepAll(chat, '[part=status]').at(-1);
const answering = (report) => ({ decide: () => [{ type: 'outcome', key: 'pay', ...report }] });

describe('the time that a backend states', () => {
  it('is on the receipt, in the language of the page', async () => {
    const { chat } = await chatAsking(PAY, answering({ status: 'succeeded', totalSeconds: 2.5012 }));
    await click(chat, 'confirm-tools');
    await until(() => textOf(chat).includes('Total time: 2.5 sec'));
    chat.lang = 'de';
    await until(() => /Gesamtdauer: 2,5\sSek\./.test(textOf(chat)));
  });
});

describe('an answer that is only prose', () => {
  it('is labelled neutrally after a confirmation', async () => {
    const { chat } = await chatAsking(PAY, answering({ status: 'succeeded', text: 'ERROR: no funds', prose: true }));
    await click(chat, 'confirm-tools');
    await until(() => statusOf(chat, 'pay') === 'succeeded');
    expect([textOf(label(chat)), label(chat).classList.contains('good')]).to.eql(['Answered', false]);
  });

  it('is the backend’s answer after a decline, with no alarm', async () => {
    const { chat } = await chatAsking(PAY, answering({ status: 'declined', text: 'Transferred $200.', prose: true }));
    await click(chat, 'cancel-tools');
    await until(() => textOf(chat).includes('The backend answered: Transferred $200.'));
    expect([statusOf(chat, 'pay'), !!byId(chat, 'error')]).to.eql(['declined', false]);
  });
});

describe('the ways on', () => {
  it('warns beside Retry that tools may have run', async () => {
    const { chat } = await mountChat({ send: () => [new Error('Cut')] });
    await chat.send('Pay');
    await until(() => button(chat, 'Retry'));
    expect(textOf(chat)).to.include('Tools may already have run');
  });

  it('names a button that sends for what it does, even where sending again is safe', async () => {
    const { chat } = await chatAsking(PAY, { decide: () => [new Error('Cut')], capabilities: { safeResend: true } });
    await click(chat, 'confirm-tools');
    await until(() => button(chat, 'Send again'));
    expect(button(chat, 'Check again')).to.equal(undefined);
  });

  it('offers to ask again once a card has expired', async () => {
    let expiresAt = new Date(0).toISOString();
    const { chat, transport } = await mountChat({ send: () => [ask({ ...PAY, expiresAt })] });
    await chat.send('Pay Bob');
    await until(() => button(chat, 'Ask again')?.disabled === false);
    expiresAt = undefined;
    button(chat, 'Ask again').click();
    await until(() => statusOf(chat, 'pay') === 'pending');
    expect(transport.sent).to.eql(['Pay Bob', 'Pay Bob']);
  });
});

describe('two transports on one site', () => {
  afterEach(() => sessionStorage.clear());

  it('never get each other’s waiting card', async () => {
    async function visit(id) {
      const chat = await fixture('<assistant-chat></assistant-chat>');
      chat.transport = { ...scripted({ send: () => [ask(PAY)] }), id };
      await idle(chat);
      return chat;
    }
    const shop = await visit('shop');
    await shop.send('Pay');
    shop.remove();
    const bank = await visit('bank');
    expect(bank.receipts).to.eql([]);
    bank.remove();
    const again = await visit('shop');
    await until(() => statusOf(again, 'pay') === 'pending');
  });
});
