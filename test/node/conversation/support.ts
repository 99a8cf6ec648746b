import { setImmediate as tick } from 'node:timers/promises';
import { ConversationStorage } from '../../../src/conversation/sync/conversation-storage.js';
import { currentCard, isCard } from '../../../src/conversation/state/conversation.js';
import { Session } from '../../../src/conversation/turns/turn-runner.js';

export { tick };

export const payment = (id = 'r1', amount = 200) => ({
  type: 'request',
  request: { id, tools: [{ name: 'pay', id: `${id}-call`, config: { amount } }] },
});

export const paid = (id = 'r1') => ({ type: 'outcome', callId: `${id}-call`, status: 'succeeded', text: 'Paid' });

/** A transport whose turns follow scripts: lists of events, errors to throw, and promises to wait for. */
export function scripted({ send = () => [payment()], decide = () => [paid()], ...rest } = {}) {
  const log = [];
  async function* play(steps) {
    for (const step of steps) {
      if (step instanceof Error) throw step;
      if (step instanceof Promise) await step;
      else yield step;
    }
  }
  return {
    capabilities: { edits: true },
    ...rest,
    log,
    send: (text, turn) => (log.push(text), play(send(text, turn))),
    decide: (verdict, turn) => (log.push(verdict), play(decide(verdict, turn))),
  };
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

/** A session, with short ways to act on and read its latest card. */
export function openSession(transport, { storage, tabs = noTabs, shared = false, ...options } = {}) {
  const notices = [];
  const session = new Session({
    home: storage && { archive: new ConversationStorage(() => storage, 'key'), tabs, shared },
    transport: async () => transport,
    silenceMs: () => 60_000,
    onChange() {},
    onNotice: (notice) => notices.push(notice),
    ...options,
  });
  const card = () => currentCard(session.store.conversation);
  const act = (intent) => card() && session.act(card().id, intent);
  return {
    session,
    notices,
    card: () => card()?.confirmation,
    act,
    confirm: () => act({ type: 'confirm', revision: card()?.confirmation.revision }),
    entries: () => session.store.conversation.entries,
    statuses: () =>
      session.store.conversation.entries
        .filter(isCard)
        .flatMap(({ confirmation }) => confirmation.rows.map(({ status }) => status)),
    errors: () => notices.filter(({ type }) => type === 'error').map(({ note }) => note.message),
    async idle() {
      do await tick();
      while (session.store.running);
    },
  };
}
