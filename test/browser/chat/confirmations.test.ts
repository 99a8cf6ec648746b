import { ContextEvent } from '@lit/context';
import { expect } from '@open-wc/testing';
import { confirmationContext } from '../../../src/index.js';
import { ask, chatAsking, gate, idle, mountChat, say, succeed } from '../support/chat.js';
import {
  allById,
  armed,
  button,
  byId,
  click,
  fill,
  focused,
  settled,
  statusOf,
  textOf,
  until,
} from '../support/widget.js';

const search = {
  message: 'May I search?',
  tools: ['google-search', 'ai-search'],
  configs: { 'ai-search': { datastore: 'handbook' } },
};
const payment = (id = 'r') => ({ id, tools: [{ name: 'pay', config: { amount: 120 } }] });
const nothing = {
  pendingToolsMessage: null,
  pendingToolsList: [],
  pendingToolConfigs: {},
  confirmedTools: [],
  confirmedToolConfigs: {},
};

describe('confirmations in a chat', () => {
  it('holds what is pending, then what was confirmed, and sends the decision', async () => {
    const { chat, transport, heard } = await chatAsking(search, {
      decide: (verdict) => [...succeed(verdict), say('Found it.')],
    });
    expect(chat.confirmation).to.eql({
      ...nothing,
      pendingToolsMessage: search.message,
      pendingToolsList: search.tools,
      pendingToolConfigs: search.configs,
    });
    expect(heard['assistant-pending'][0]).to.deep.include({ message: search.message, tools: search.tools });

    await click(chat, 'tool-google-search');
    await click(chat, 'confirm-tools');
    await idle(chat);
    expect(chat.confirmation).to.eql({
      ...nothing,
      confirmedTools: ['ai-search'],
      confirmedToolConfigs: search.configs,
    });
    expect(transport.verdicts.map(({ decisions }) => decisions)).to.eql([heard.confirm[0].decisions]);
    expect(heard['assistant-status'].filter(({ key }) => key === 'ai-search').map(({ status }) => status)).to.eql([
      'pending',
      'confirmed',
      'succeeded',
    ]);
    expect(textOf(chat)).to.include('Ran ai-search').and.include('Found it.');

    chat.resetToolConfirmation();
    expect(chat.confirmation).to.eql(nothing);
  });

  it('declines a pending card when it is reset', async () => {
    const { chat, transport, heard } = await chatAsking(search);
    chat.resetToolConfirmation();
    expect(chat.confirmation).to.eql(nothing);
    await idle(chat);
    expect(heard.cancel).to.have.length(1);
    expect(transport.verdicts[0].cause).to.equal('declined');
  });

  it('goes on after a decline, through any number of cards, and keeps a receipt of each', async () => {
    const { chat } = await chatAsking(payment());
    await click(chat, 'cancel-tools');
    await chat.send('Again');
    await click(chat, 'edit-pay');
    fill(await until(() => byId(chat, 'field-pay-amount')), '80');
    await click(chat, 'confirm-tools');
    await idle(chat);
    expect(allById(chat, 'call-pay').map((row) => row.dataset.status)).to.eql(['declined', 'succeeded']);
    const [declined, approved] = chat.receipts;
    expect(declined).to.include({ decision: 'declined', status: 'declined' }).and.not.have.property('confirmed');
    expect(approved).to.deep.include({
      decision: 'approved',
      proposed: { config: { amount: 120 } },
      confirmed: { config: { amount: 80 } },
      text: 'Ran pay',
    });
    expect(Date.parse(approved.decidedAt)).to.be.above(Date.parse(approved.askedAt));
  });

  it("does not act on events, nor on a host's changes to their detail", async () => {
    const { chat, transport } = await chatAsking(payment());
    byId(chat, 'tool-confirmation').dispatchEvent(
      new CustomEvent('confirm', { bubbles: true, composed: true, detail: {} }),
    );
    chat.addEventListener('confirm', ({ detail }) => (detail.decisions[0].config.amount = 900));
    await click(chat, 'confirm-tools');
    await idle(chat);
    expect(transport.verdicts.map(({ decisions }) => decisions[0].config)).to.eql([{ amount: 120 }]);
  });

  it('keeps the second click of a double click off the next card', async () => {
    const { chat, transport } = await chatAsking(payment(), { decide: () => [ask(payment('next'))] });
    await click(chat, 'confirm-tools');
    await idle(chat);
    for (const target of [await armed(chat), byId(chat, 'cancel-tools')])
      target.dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await idle(chat);
    expect(transport.verdicts).to.have.length(1);
    expect(statusOf(chat, 'pay')).to.equal('pending');
  });

  it('shows streaming arguments with no buttons, and a row for a call that needs no decision', async () => {
    const rest = gate();
    const call = { type: 'call', id: 'c', name: 'lookup' };
    const send = () => [
      { ...call, delta: '{"q":"ca' },
      rest,
      { ...call, config: { q: 'cats' } },
      { type: 'outcome', callId: 'c', status: 'succeeded' },
    ];
    const { chat } = await mountChat({ send });
    chat.send('Look');
    await until(() => statusOf(chat, 'lookup') === 'preparing');
    expect(byId(chat, 'confirm-tools')).to.be.undefined;
    rest.open();
    await until(() => statusOf(chat, 'lookup') === 'succeeded');
  });

  it('warns before it sends an unknown decision again', async () => {
    const { chat, transport, heard } = await chatAsking(payment(), {
      decide: () => [new Error('The server answered 503.')],
    });
    await click(chat, 'confirm-tools');
    await idle(chat);
    expect(statusOf(chat, 'pay')).to.equal('unknown');
    expect(textOf(byId(chat, 'error'))).to.equal(heard['assistant-error'][0].message);
    button(chat, 'Send again').click();
    await idle(chat);
    expect(textOf(chat)).to.include('may already have run');
    expect(transport.verdicts).to.have.length(1);
    button(chat, 'Send again anyway').click();
    await idle(chat);
    expect(transport.verdicts).to.have.length(2);
  });

  it('offers no edit and no reason where the backend would ignore them', async () => {
    const { chat } = await chatAsking(
      { tools: [{ name: 'pay', config: { amount: 1 }, editable: true }] },
      { capabilities: {} },
    );
    expect([byId(chat, 'edit-pay'), button(chat, 'Add a reason')]).to.eql([undefined, undefined]);
  });

  it('dresses a call from the catalog, and has a later change reviewed', async () => {
    const { chat } = await chatAsking(
      payment(),
      {},
      '<script type="application/json">{"pay": {"title": "Refund {amount}", "risk": "high",}}</script>',
    );
    expect(textOf(byId(chat, 'call-pay')))
      .to.include('Refund 120')
      .and.include('High risk');
    await armed(chat);
    chat.catalog = { pay: { blocked: true } };
    await until(() => statusOf(chat, 'pay') === 'blocked');
    expect(byId(chat, 'confirm-tools').disabled).to.be.true;
  });

  for (const catalog of ['{"pay": {"risk": "critical"}}', '{"pay": {"blocked": tru}}']) {
    it(`blocks a call whose rules cannot be read: ${catalog}`, async () => {
      const { chat } = await chatAsking(payment(), {}, `catalog='${catalog}'`);
      expect(statusOf(chat, 'pay')).to.equal('blocked');
      expect(textOf(byId(chat, 'error'))).to.include('catalog');
    });
  }

  it('draws a waiting card however much follows it', async () => {
    const { chat } = await chatAsking(payment(), { send: () => [ask(payment()), ...Array(40).fill(say('More'))] });
    expect(statusOf(chat, 'pay')).to.equal('pending');
  });

  it('shows a malformed request as an error that can be declined', async () => {
    const { chat, transport, heard } = await chatAsking({ id: 'r', tools: [{ name: 7 }] });
    expect(heard['assistant-error'][0].message).to.include('request.tools[0].name');
    await click(chat, 'cancel-tools');
    await idle(chat);
    expect(transport.verdicts).to.eql([{ requestId: 'r', decisions: [], cause: 'declined' }]);
  });
});

describe("a host's own elements in a chat", () => {
  it('a nested card shows the pending request in place of the chat’s, and hands focus to the receipt', async () => {
    const { chat, heard } = await chatAsking(payment(), {}, '<div><tool-confirmation></tool-confirmation></div>');
    const own = chat.querySelector('tool-confirmation');
    const confirm = await armed(own);
    expect(allById(chat, 'tool-confirmation')).to.have.length(1);
    confirm.focus();
    confirm.click();
    await idle(chat);
    expect(heard.confirm).to.have.length(1);
    expect(textOf(own)).to.equal('');
    expect(focused()).to.equal(byId(chat, 'tool-confirmation'));
  });

  it('the chat shows the request again once that card is gone', async () => {
    const { chat } = await chatAsking(payment(), {}, '<tool-confirmation></tool-confirmation>');
    const own = chat.querySelector('tool-confirmation');
    chat.after(own);
    await Promise.all([settled(chat), settled(own)]);
    expect([statusOf(chat, 'pay'), statusOf(own, 'pay')]).to.eql(['pending', undefined]);
  });

  it('any element can read the context and decide through it', async () => {
    const { chat, transport } = await chatAsking(search, {}, '<span></span>');
    const child = chat.firstElementChild;
    let context;
    child.dispatchEvent(new ContextEvent(confirmationContext, child, (value) => (context = value), true));
    expect(context.pendingToolsList).to.eql(search.tools);
    context.select('ai-search', false);
    context.confirm();
    await idle(chat);
    expect(transport.verdicts[0].decisions.map(({ approved }) => approved)).to.eql([true, false]);
    expect(context.confirmedTools).to.eql(['google-search']);
  });
});
