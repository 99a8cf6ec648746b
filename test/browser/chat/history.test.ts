// History on backends that keep no list, where the chat lists what this browser holds.
import { expect, fixture } from '@open-wc/testing';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import * as z from 'zod/mini';
import { ask, gate, idle, mountChat, say } from '../support/chat.js';
import { deepAll, record, settled, until } from '../support/widget.js';

const find = (chat, selector) => until(() => deepAll(chat, selector)[0], `There is no ${selector}`);
const press = async (chat, testId) => (await find(chat, `[data-testid="${testId}"]:enabled`)).click();
const textsOf = (chat) => chat.messages.map(({ text }) => text);

async function pick(chat, id) {
  await press(chat, 'history-button');
  await press(chat, `conversation-${id}`);
  await until(() => chat.conversationId === id && !deepAll(chat, '.history').length, 'It did not open');
}

async function chatWithHistory(script) {
  const mounted = await mountChat(script, 'history');
  await find(mounted.chat, '[data-testid="history-button"]');
  return mounted;
}

describe('History in the browser', () => {
  it('gives each message an id, in `messages` and in its event', async () => {
    const { chat, heard } = await mountChat({ send: () => [say('One'), say('Two')] });
    await chat.send('Hi');
    await idle(chat);
    expect(chat.messages).to.eql(heard['assistant-message']);
    expect(new Set(chat.messages.map(({ id }) => id)).size).to.equal(3);
  });

  it('finishes an answer out of sight, and marks the card that it ends with', async () => {
    const held = gate();
    const { chat } = await chatWithHistory({ send: () => [say('One'), held, say('Two'), ask({ tools: ['pay'] })] });
    const heard = record(chat, 'assistant-conversation', 'cancel');
    const sending = chat.send('Pay');
    await until(() => chat.messages.length === 2);
    const id = chat.conversationId;
    chat.newConversation();
    held.open();
    await sending;
    await idle(chat);
    expect(textsOf(chat)).to.eql([]);

    await press(chat, 'history-button');
    (await find(chat, `[data-testid="conversation-${id}"][data-waiting]`)).click();
    await until(() => heard['assistant-conversation'].length === 2);
    expect(textsOf(chat)).to.eql(['Pay', 'One', 'Two']);
    expect([chat.confirmation.pendingToolsList, heard.cancel]).to.eql([['pay'], []]);
  });

  it('shows the next user none of it', async () => {
    const { chat } = await chatWithHistory({ send: () => [say('Hello')] });
    await chat.send('My secret');
    const id = chat.conversationId;
    chat.newConversation();
    chat.userId = 'bob';
    chat.conversationId = id;
    expect((await find(chat, '[data-testid="error"]')).textContent).to.contain('not found');
    await press(chat, 'history-button');
    await until(() => deepAll(chat, '.state')[0]?.textContent.includes('will appear here'));
  });

  it('keeps the conversations of an assistant in the page across a reload, and runs a card of theirs once', async () => {
    const paid = [];
    const pay = defineTool({
      name: 'pay',
      description: 'Pays.',
      input: z.object({}),
      suggestConfirmation: true,
      handler: () => paid.push(1),
    });
    const provider = scriptedProvider(({ results }) =>
      results.length ? 'Paid.' : { calls: [{ name: 'pay', args: {} }] },
    );
    const userId = crypto.randomUUID();
    async function load() {
      const chat = await fixture(`<assistant-chat history user-id="${userId}"></assistant-chat>`);
      chat.transport = createAssistant({ tools: [pay], provider });
      await settled(chat);
      await find(chat, '[data-testid="history-button"]');
      return chat;
    }
    const before = await load();
    await before.send('Pay');
    const id = before.conversationId;
    before.newConversation();
    await idle(before);
    before.remove();

    const chat = await load();
    await pick(chat, id);
    await press(chat, 'confirm-tools');
    await until(() => textsOf(chat).includes('Paid.'));
    await idle(chat);
    await press(chat, 'history-button');
    await press(chat, `history-delete-${id}`);
    await press(chat, 'history-confirm-delete');
    await until(() => !chat.messages.length);
    expect(paid).to.eql([1]);
    expect(
      Object.keys(sessionStorage).filter((key) => key.includes(userId) && sessionStorage[key].includes('Paid.')),
    ).to.eql([]);
  });
});
