// What a host learns of a chat's calls and turns, and what it draws in their rows.
import { expect, fixture } from '@open-wc/testing';
import { ask, chatAsking, gate, idle, mountChat, say, scripted } from '../support/chat.js';
import { allById, button, byId, click, deepAll, mountCard, record, settled, until } from '../support/widget.js';

/** A call that needs no card, as a backend that numbers its calls anew in each step sends it. */
const lookUp = (order) => [
  { type: 'call', id: 'call_0', name: 'get_order', config: { order } },
  { type: 'outcome', callId: 'call_0', status: 'succeeded', text: `{"order":"${order}","carrier":"Parcel post"}` },
];
const orders = { send: (text) => [...text.split(' ').flatMap(lookUp), say('Here')] };

/** Draws every call, and never removes a child. */
function drawCalls(chat) {
  chat.addEventListener('assistant-calls', ({ detail }) => {
    for (const { slot, args } of detail.calls.filter(({ slot }) => !chat.querySelector(`[slot=${slot}]`))) {
      chat.append(Object.assign(document.createElement('p'), { slot, textContent: `Own ${args.order}` }));
    }
  });
}

/** The text of the host's children in each row. */
const ownTexts = (chat, key = 'get_order') =>
  allById(chat, `call-${key}`).map((row) =>
    (row.querySelector('slot')?.assignedElements({ flatten: true }) ?? [])
      .filter((child) => child.checkVisibility())
      .map(({ textContent }) => textContent)
      .join(),
  );

const seeOwn = (chat, texts, key?) =>
  until(() => String(ownTexts(chat, key)) === String(texts), `The rows do not show ${texts}`);

describe('calls', () => {
  it('lists gated and ungated calls, as `assistant-status` tells of them', async () => {
    const request = { id: 'r', tools: [{ id: 'p', name: 'pay', config: { amount: 5 } }] };
    const { chat, heard } = await mountChat({ send: () => [...lookUp('A1'), ask(request)] });
    await chat.send('Go');
    await click(chat, 'confirm-tools');
    await until(() => chat.calls[1].status === 'succeeded');
    await idle(chat);
    const [order, pay] = chat.calls;
    expect(order).to.deep.include({ key: 'get_order', id: 'call_0', output: { order: 'A1', carrier: 'Parcel post' } });
    expect(pay).to.deep.include({ name: 'pay', args: { amount: 5 }, status: 'succeeded', output: 'Ran pay' });
    expect(heard['assistant-status'].filter(({ output }) => output)).to.eql([order, { ...pay, requestId: 'r' }]);
    expect(new Set(heard['assistant-status'].map(({ slot }) => slot)).size).to.equal(2);
  });

  it('has the result itself as `output`, where the tool shows words in its place', async () => {
    const [call, outcome] = lookUp('A1');
    const { chat } = await mountChat({ send: () => [call, { ...outcome, text: 'Found.', data: outcome.text }] });
    await chat.send('Go');
    await idle(chat);
    expect(chat.calls[0].output).to.eql({ order: 'A1', carrier: 'Parcel post' });
  });

  it('gives copies, which change nothing that is sent', async () => {
    const { chat, heard } = await chatAsking({ tools: [{ name: 'pay', config: { to: { name: 'Bob' } } }] });
    chat.calls[0].args.to.name = heard['assistant-status'][0].args.to.name = 'Eve';
    await click(chat, 'confirm-tools');
    await until(() => heard.confirm.length);
    expect([chat.calls[0].args, heard.confirm[0].configs.pay]).to.eql(Array(2).fill({ to: { name: 'Bob' } }));
  });

  it('keeps a slot when a card takes over the row, and gives one that a selector can hold', async () => {
    const held = gate();
    const call = { id: '"] \ud800', name: 'pay', config: {} };
    const { chat } = await mountChat({ send: () => [{ type: 'call', ...call }, held, ask({ tools: [call] })] });
    const sending = chat.send('Go');
    const { slot } = await until(() => chat.calls[0]);
    held.open();
    await sending;
    expect(chat.calls.map((each) => [each.slot, each.status])).to.eql([[slot, 'pending']]);
    expect(slot).to.match(/^[\w-]+$/);
  });

  it('fires no `assistant-calls` for text', async () => {
    const { chat } = await mountChat({ send: (text) => (text === 'A1' ? lookUp(text) : [say('Hello')]) });
    await chat.send('A1');
    await idle(chat);
    const heard = record(chat, 'assistant-calls');
    await chat.send('Hi');
    await idle(chat);
    expect(heard['assistant-calls']).to.eql([]);
  });
});

describe("a host's result", () => {
  afterEach(() => sessionStorage.clear());

  it('stays in its row when calls share an id, and the built-in view returns when it goes', async () => {
    const { chat } = await mountChat(orders);
    drawCalls(chat);
    await chat.send('A1 B2');
    await chat.send('A1');
    await seeOwn(chat, ['Own A1', 'Own B2', 'Own A1']);
    const builtIn = () => allById(chat, 'call-get_order').map((row) => row.textContent.includes('Parcel post'));
    expect(builtIn()).to.eql([false, false, false]);
    chat.children[1].remove();
    await until(() => String(builtIn()) === 'false,true,false');
  });

  it('returns after a reload, and when earlier messages are drawn', async () => {
    const open = async () => {
      const chat = Object.assign(document.createElement('assistant-chat'), { transport: scripted(orders) });
      drawCalls(chat);
      (await fixture('<div></div>')).append(chat);
      await idle(chat);
      return chat;
    };
    const first = await open();
    const names = Array.from({ length: 40 }, (_, n) => `N${n}`);
    for (const name of names) await first.send(name);
    const { calls } = first;
    first.remove();

    const chat = await open();
    expect(chat.calls).to.eql(calls);
    const texts = names.map((name) => `Own ${name}`);
    const drawn = ownTexts(chat).length;
    expect(drawn).to.be.within(1, 39);
    await seeOwn(chat, texts.slice(-drawn));
    for (let earlier; (earlier = deepAll(chat, '.earlier')[0]); await settled(chat)) earlier.click();
    await seeOwn(chat, texts);
  });

  it("never shows in another conversation's row, and returns with its own", async () => {
    const { chat } = await mountChat(orders, 'history');
    await until(() => byId(chat, 'history-button'));
    drawCalls(chat);
    await chat.send('A1');
    await seeOwn(chat, ['Own A1']);
    const id = chat.conversationId;
    chat.newConversation();
    await chat.send('B2');
    await seeOwn(chat, ['Own B2']);
    const heard = record(chat, 'assistant-calls');
    chat.conversationId = id;
    await seeOwn(chat, ['Own A1']);
    chat.userId = 'bob';
    await settled(chat);
    expect(heard['assistant-calls'].map(({ calls }) => calls.map(({ args }) => args.order))).to.eql([['A1'], []]);
  });

  it('is shown only for a call that succeeded, beside its title, arguments and status', async () => {
    const tools = ['pay', 'ship', 'mail'].map((name) => ({ name, config: { order: name } }));
    const decide = () => [
      { type: 'outcome', key: 'pay', status: 'succeeded', text: 'Paid' },
      { type: 'outcome', key: 'ship', status: 'failed', text: 'No lorry' },
    ];
    const { chat } = await mountChat({ send: () => [ask({ tools })], decide });
    drawCalls(chat);
    await chat.send('Go');
    await click(chat, 'tool-mail');
    expect([...chat.children].map((child) => child.checkVisibility())).to.eql([false, false, false]);
    await click(chat, 'confirm-tools');
    await seeOwn(chat, ['Own pay'], 'pay');
    await until(() => byId(chat, 'call-ship').textContent.includes('No lorry'));
    expect([...chat.children].map((child) => child.checkVisibility())).to.eql([true, false, false]);
    expect(byId(chat, 'call-pay').innerText).to.match(/Pay\s+Done\s+Order\s+pay/);
  });

  it("lets the keys that are typed in it reach the page, where a framework's listeners are", async () => {
    const { chat } = await mountChat(orders);
    await chat.send('A1');
    const input = chat.appendChild(Object.assign(document.createElement('input'), { slot: chat.calls[0].slot }));
    await until(() => input.checkVisibility());
    const heard = record(chat, 'keydown');
    input.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true, composed: true }));
    expect(heard.keydown).to.have.length(1);
  });
});

describe('turns', () => {
  const phasesOf = (heard) => heard['assistant-turn'].map(({ phase }) => phase).join(' ');

  it('start and end round a message and round a decision', async () => {
    const held = gate();
    const { chat } = await mountChat({ send: () => [held, ask({ tools: ['pay'] })] });
    const heard = record(chat, 'assistant-turn');
    expect(chat.busy).to.equal(false);
    const sending = chat.send('Pay');
    await until(() => phasesOf(heard) === 'start');
    expect(chat.busy).to.equal(true);
    held.open();
    await sending;
    expect([chat.busy, phasesOf(heard)]).to.eql([false, 'start end']);
    await click(chat, 'confirm-tools');
    await until(() => phasesOf(heard) === 'start end start end');
  });

  for (const [name, end] of Object.entries({
    'it is stopped': (chat) => chat.stop(),
    'its conversation is left': (chat) => chat.newConversation(),
    'the user changes': (chat) => (chat.userId = 'bob'),
  })) {
    it(`end once when ${name}`, async () => {
      const held = gate();
      const { chat } = await mountChat({ send: () => [say('One'), held] }, 'history');
      await until(() => byId(chat, 'history-button'));
      const heard = record(chat, 'assistant-turn');
      const sending = chat.send('Hi');
      await until(() => chat.messages.length === 2);
      end(chat);
      await until(() => phasesOf(heard) === 'start end');
      held.open();
      await sending;
      await idle(chat);
      expect([chat.busy, phasesOf(heard)]).to.eql([false, 'start end']);
    });
  }
});

describe('links', () => {
  /** Clicks a link, and gives whether the browser would have opened it. */
  function opens(link, init = {}) {
    let isOpened;
    const stop = (event) => {
      isOpened = !event.defaultPrevented;
      event.preventDefault();
    };
    addEventListener('click', stop, { once: true });
    link.dispatchEvent(new MouseEvent('click', { bubbles: true, composed: true, cancelable: true, ...init }));
    return isOpened;
  }
  const ui = { type: 'card', content: '[Terms](/terms)' };

  it('are offered once each, from Markdown, a source and a card, unless the click is modified', async () => {
    const source = { type: 'source', url: 'https://shop.example/faq' };
    const send = () => [say('[**Orders**](/orders)'), source, ask({ tools: [{ name: 'pay', ui }] })];
    const { chat } = await mountChat({ send }, '<a href="/own">Own</a>');
    await chat.send('Hi');
    await until(() => deepAll(chat.shadowRoot, 'a').length === 3);
    const links = deepAll(chat.shadowRoot, 'a').map((link) => link.lastElementChild ?? link);
    const heard = record(chat, 'assistant-link');
    expect(links.map((link) => opens(link))).to.eql([true, true, true]);
    expect(heard['assistant-link'].map(({ href }) => href)).to.have.members([
      `${location.origin}/orders`,
      source.url,
      `${location.origin}/terms`,
    ]);

    chat.addEventListener('assistant-link', (event) => event.preventDefault());
    expect(links.map((link) => opens(link))).to.eql([false, false, false]);
    for (const key of ['ctrlKey', 'metaKey', 'shiftKey', 'altKey', 'button']) {
      expect(opens(links[0], { [key]: 1 }), key).to.equal(true);
    }
    expect(opens(chat.querySelector('a'))).to.equal(true);
    expect(heard['assistant-link']).to.have.length(6);
  });

  it('are offered by a card that stands alone', async () => {
    const { card } = await mountCard({ tools: [{ name: 'pay', ui }] });
    card.addEventListener('assistant-link', (event) => event.preventDefault());
    expect(opens(await until(() => deepAll(card, 'a')[0]))).to.equal(false);
  });
});

describe('branding', () => {
  it("shows the host's icon on the closed launcher, and its avatar in the panel", async () => {
    const { chat } = await mountChat({}, 'mode="launcher" <svg slot="launcher-icon"></svg><b slot="avatar">A</b>');
    const widths = () => [...chat.children].map((child) => child.getBoundingClientRect().width).join();
    await until(() => widths() === '28,0');
    button(chat, 'Open the chat').click();
    await until(() => widths() === '0,28');
  });
});
