import { setImmediate as tick } from 'node:timers/promises';
import { ConversationStorage } from '../../../src/conversation/sync/conversation-storage.js';
import { currentCard, isCard } from '../../../src/conversation/state/conversation.js';
import { openChatSession } from '../../../src/conversation/chat-session.js';
import { scriptedTransport } from '../../support/scripted-transport.js';

export { tick };

export const payment = (id = 'r1', amount = 200) => ({
  type: 'request',
  request: { id, tools: [{ name: 'pay', id: `${id}-call`, config: { amount } }] },
});

export const paid = (id = 'r1') => ({ type: 'outcome', callId: `${id}-call`, status: 'succeeded', text: 'Paid' });

/** A transport whose turns follow scripts: lists of events, errors to throw, and promises to wait for. */
export function scripted({ send = () => [payment()], decide = () => [paid()], ...rest } = {}) {
  return scriptedTransport({ capabilities: { edits: true }, ...rest, send, decide });
}

export function memoryStorage(entries = []) {
  const items = new Map(entries);
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

const noTabs = { claim: async () => undefined, post() {} };

/** A chat, with short ways to act on and read its latest card. */
export function chatWith(transport, { storage, tabs = noTabs, shared = false, ...options } = {}) {
  const notices = [];
  const { store, turns, sync, start } = openChatSession({
    sync: storage && { storage: new ConversationStorage(() => storage, 'key'), tabs, shared },
    transport: async () => transport,
    silenceMs: () => 60_000,
    notify: (notice) => notices.push(notice),
    ...options,
  });
  const card = () => currentCard(store.state.conversation);
  const act = (intent) => card() && turns.act(card().id, intent);
  return {
    store,
    turns,
    sync,
    start,
    notices,
    card: () => card()?.confirmation,
    act,
    confirm: () => act({ type: 'confirm', revision: card()?.confirmation.revision }),
    entries: () => store.state.conversation.entries,
    statuses: () =>
      store.state.conversation.entries
        .filter(isCard)
        .flatMap(({ confirmation }) => confirmation.rows.map(({ status }) => status)),
    errors: () => notices.filter(({ type }) => type === 'error').map(({ note }) => note.message),
    async idle() {
      do await tick();
      while (store.state.turn !== 'idle');
    },
  };
}
