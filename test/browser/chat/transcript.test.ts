import { expect, fixture, nextFrame } from '@open-wc/testing';
import { ask, gate, idle, mountChat, say, scripted } from '../support/chat.js';
import { button, byId, deepAll, fill, record, settled, textOf, until } from '../support/widget.js';

const delta = (text) => ({ type: 'text', id: 't', delta: text });
const history = (count) =>
  Array.from({ length: count }, (_, n) => ({ role: n % 2 ? 'assistant' : 'user', text: `Message ${n}.` }));
const distanceFromEnd = (box) => box.scrollHeight - box.scrollTop - box.clientHeight;

describe('the transcript', () => {
  it("streams Markdown, keeps the person's text as text, and reports each message once", async () => {
    const rest = gate();
    const { chat, heard } = await mountChat({ send: () => [delta('Hello **wor'), rest, delta('ld**')] });
    chat.send('<b>Hi</b> **you**');
    await until(() => textOf(chat).includes('Hello'));
    rest.open();
    await idle(chat);
    await until(() => deepAll(chat, 'strong').length);
    expect(deepAll(chat, 'strong, b').map(textOf)).to.eql(['world']);
    expect(heard['assistant-message'].map(({ role, text }) => ({ role, text }))).to.eql([
      { role: 'user', text: '<b>Hi</b> **you**' },
      { role: 'assistant', text: 'Hello **world**' },
    ]);
  });

  it('folds reasoning, and links only sources on the web', async () => {
    const sources = [{ url: 'https://example.com/a', title: 'Fees' }, { url: 'javascript:alert(1)' }].map((source) => ({
      type: 'source',
      ...source,
    }));
    const { chat } = await mountChat({
      send: () => [{ type: 'reasoning', id: 'r', delta: 'Hmm' }, ...sources, { type: 'novel' }],
    });
    await chat.send('Hi');
    await idle(chat);
    expect(deepAll(chat, 'details').map(({ open }) => open)).to.eql([false]);
    expect(deepAll(chat, 'a').map(({ href }) => href)).to.eql(['https://example.com/a']);
  });

  it('Stop ends the answer and keeps what came', async () => {
    let signal;
    const { chat, heard } = await mountChat({ send: (_, turn) => ((signal = turn.signal), [delta('Half'), gate()]) });
    chat.send('Hi');
    await until(() => textOf(chat).includes('Half'));
    button(chat, 'Stop').click();
    await idle(chat);
    expect(signal.aborted).to.be.true;
    expect(textOf(chat)).to.include('Half');
    expect(heard['assistant-error']).to.eql([]);
  });

  it('shows a failure, and retries the message without repeating it', async () => {
    const turns = [[new Error('It broke')], [say('Better')]];
    const { chat, transport } = await mountChat({ send: () => turns.shift() });
    await chat.send('Hi');
    (await until(() => button(chat, 'Retry'))).click();
    await until(() => textOf(chat).includes('Better'));
    expect(transport.sent).to.eql(['Hi', 'Hi']);
    expect(deepAll(chat, '.user')).to.have.length(1);
    expect(byId(chat, 'error')).to.be.undefined;
  });

  it('starts a new conversation, and cancels its card', async () => {
    const { chat, heard } = await mountChat({ send: () => [ask({ tools: ['pay'] })] });
    await chat.send('Hi');
    button(chat, 'New conversation').click();
    await idle(chat);
    expect(deepAll(chat, '.user, tool-confirmation')).to.eql([]);
    expect(heard.cancel.map(({ cause }) => cause)).to.eql(['superseded']);
  });

  it('works before the first render, and gives the backend the initial messages', async () => {
    const chat = Object.assign(document.createElement('assistant-chat'), {
      persist: 'none',
      initialMessages: history(2),
    });
    chat.transport = scripted({ send: (_, turn) => [say(`I know ${turn.history.length}`)] });
    chat.stop();
    chat.resetToolConfirmation();
    const sending = chat.send('Hi');
    Object.assign(chat, { userId: 42, endpoint: new URL('/chat', location.href) });
    await sending;
    (await fixture('<div></div>')).append(chat);
    await until(() => textOf(chat).includes('Message 0. Message 1.') && textOf(chat).includes('I know 2'));
  });

  it('hands its conversation to a chat that was mounted just before it left', async () => {
    const first = await fixture('<assistant-chat user-id="route-change"></assistant-chat>');
    first.transport = scripted({ send: () => [say('Still here')] });
    await first.send('Hi');
    const next = await fixture('<assistant-chat user-id="route-change"></assistant-chat>');
    first.remove();
    await until(() => textOf(next).includes('Still here'));
    sessionStorage.clear();
  });

  it('shows a greeting and suggestions until there is a message', async () => {
    const { chat, transport } = await mountChat(
      {},
      'heading="Support" greeting="Hello!" suggestions="Track it | Refund, please"',
    );
    expect(textOf(chat)).to.include('Support').and.include('Hello!');
    button(chat, 'Refund, please').click();
    await idle(chat);
    expect(transport.sent).to.eql(['Refund, please']);
    expect(button(chat, 'Track it')).to.be.undefined;
  });

  it('logs each change of state with `debug`', async () => {
    const { chat } = await mountChat({}, 'debug');
    const { debug } = console;
    const actions = [];
    console.debug = (_, action) => actions.push(action.type);
    await chat.send('Hi').finally(() => (console.debug = debug));
    expect(actions).to.include.members(['say', 'end-turn']);
  });

  for (const [attributes, message] of [
    ['protocol="grpc"', 'protocol must be one of ag-ui, ai-sdk, adk, emissary, langgraph, but is "grpc"'],
    [`headers='{"a": }'`, 'headers is not valid JSON'],
    [`catalog='{"pay": {"risk": 1}}'`, 'catalog.pay.risk'],
    ['image-origins="ftp://example.com"', 'image-origins[0] must be an origin'],
    [`initial-messages='[{"role": "system"}]'`, 'initialMessages[0].role'],
  ]) {
    it(`names the fault in ${attributes}`, async () => {
      const host = await fixture('<div></div>');
      const heard = record(host, 'assistant-error');
      host.innerHTML = `<assistant-chat ${attributes}></assistant-chat>`;
      expect(textOf(await until(() => byId(host, 'error')))).to.include(message);
      expect(heard['assistant-error']).to.have.length(1);
    });
  }

  it('keeps what was typed when the page context cannot be copied', async () => {
    const { chat, transport } = await mountChat();
    chat.pageContext = () => ({ total: NaN });
    fill(byId(chat, 'chat-input'), 'Why?');
    byId(chat, 'send-button').click();
    await settled(chat);
    expect(textOf(byId(chat, 'error'))).to.include('pageContext.total');
    expect([byId(chat, 'chat-input').value, transport.sent]).to.eql(['Why?', []]);
  });

  it('announces that the assistant is working, in a region that was there before', async () => {
    const rest = gate();
    const { chat } = await mountChat({ send: () => [rest] });
    const [region] = deepAll(chat, '[role=status]');
    expect(region.textContent.trim()).to.equal('');
    chat.send('Hi');
    await until(() => region.textContent.trim() === 'The assistant is working');
    rest.open();
    await idle(chat);
    expect(region.textContent.trim()).to.equal('');
  });

  it('announces an answer and a card once each, and not the history', async () => {
    const { chat } = await mountChat({
      send: () => [delta('One '), delta('two.'), { type: 'text-end', id: 't' }, ask({ tools: ['pay'] })],
    });
    chat.initialMessages = history(4);
    await chat.send('Hi');
    await idle(chat);
    expect(deepAll(chat, '[aria-live=polite] p').map(({ textContent }) => textContent)).to.eql([
      'One two.',
      'Your OK is needed: Pay',
    ]);
  });
});

describe('scrolling', () => {
  it('follows at the end, holds when the person scrolls up, and offers a way back', async () => {
    const lines = Array.from({ length: 100 }, (_, n) => delta(`Line ${n}\n\n`));
    const rest = gate();
    const { chat } = await mountChat({ send: () => [...lines, rest, ...lines, delta('The end')] });
    const [box] = deepAll(chat, '[role=log]');
    chat.send('Hi');
    await until(() => deepAll(chat, '.markdown p').length === 100 && distanceFromEnd(box) < 2);
    box.scrollTop = 500;
    rest.open();
    await idle(chat);
    const jump = await until(() => button(chat, 'Jump to latest'));
    expect(box.scrollTop).to.equal(500);
    jump.click();
    await until(() => distanceFromEnd(box) < 2 && !button(chat, 'Jump to latest'));
  });

  it('draws only recent messages, and earlier ones without moving what is being read', async () => {
    const { chat } = await mountChat();
    chat.initialMessages = history(2000);
    const [box] = deepAll(chat, '[role=log]');
    await until(() => deepAll(chat, '.markdown').length && box.scrollTop > 0 && distanceFromEnd(box) < 2);
    const drawn = deepAll(chat, '.user');
    expect(drawn.length).to.be.below(30);
    await nextFrame();
    box.scrollTop = 0;
    const top = drawn[0].getBoundingClientRect().top;
    await until(() => deepAll(chat, '.user').length > drawn.length);
    await nextFrame();
    expect(drawn[0].getBoundingClientRect().top).to.be.closeTo(top, 2);
  });
});
