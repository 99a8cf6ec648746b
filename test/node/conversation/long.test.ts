// A long conversation, with this package's server behind it: what is sent, what is stored, and what a loss does.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BackendHistory } from '../../../src/conversation/history/backend-history.js';
import { CatchUp } from '../../../src/conversation/history/catch-up.js';
import { messagesOf } from '../../../src/conversation/state/conversation.js';
import { readSnapshot } from '../../../src/conversation/sync/stored-format.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { agUiTransport, type Provider } from '../../../src/core.js';
import { isKey, KEY_RULE } from '../../../src/server/keys.js';
import { parrot, pay } from '../assistant/support/fixtures.js';
import { bank } from '../server/support/bank.js';
import { chatWith, memoryStorage } from './support.js';

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

function server(options = {}) {
  const heard: string[][] = [];
  const provider: Provider = {
    name: 'scripted',
    respond(prompt) {
      heard.push(prompt.messages.flatMap((message) => (message.role === 'user' ? message.text : [])));
      return parrot.respond(prompt);
    },
  };
  return { ...bank({ assistant: { provider }, ...options }), heard };
}

function setUp(t) {
  const line = { server: server(), bodies: [] as string[], addresses: [] as string[] };
  t.mock.method(globalThis, 'fetch', (url, init) => {
    line.addresses.push(url);
    if (init.body) line.bodies.push(init.body);
    return line.server.handler(new Request(url, init));
  });
  const transport = agUiTransport({ endpoint: 'https://bank.example/', headers: { 'x-user': 'ann' } });
  const open = (options = {}) => {
    const chat = chatWith(transport, options);
    t.after(() => chat.turns.pause());
    const say = async (text: string) => (void chat.turns.send(text), chat.idle());
    const payTimes = async (count: number) => {
      for (let turn = 0; turn < count; turn++) {
        await say(pay(200));
        await chat.confirm();
        await chat.idle();
      }
    };
    return { ...chat, say, payTimes };
  };
  return { line, open, transport };
}

describe('A server that holds the history', () => {
  it('is sent no more on a late turn than on an early one, and the page writes no more', async (t) => {
    const { line, open } = setUp(t);
    const storage = memoryStorage();
    const writes = t.mock.method(storage, 'setItem');
    const chat = open({ storage });
    const largestOf = async (turns: number) => {
      line.bodies.length = 0;
      writes.mock.resetCalls();
      await chat.payTimes(turns);
      const texts = [line.bodies, writes.mock.calls.map((call) => call.arguments[1])];
      return texts.map((list) => Math.max(...list.map(({ length }) => length)));
    };
    const [[body, write], [lateBody, lateWrite]] = [await largestOf(20), await largestOf(30)];
    assert.equal(lateBody, body);
    assert.ok(lateWrite < write * 1.1, `${lateWrite} characters against ${write}`);
    assert.equal(line.server.paid.length, 50);
    assert.equal(line.server.heard.at(-1)!.length, 50);
  });

  const { saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages } = MemoryLedger.prototype;
  const plainLedger = (ledger = new MemoryLedger()) =>
    Object.fromEntries(
      [saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages].map((each) => [
        each.name,
        each.bind(ledger),
      ]),
    );
  /** As the first release does, it checks the run's id, gives no mark, and takes any history. */
  function rolledBack() {
    const current = server();
    async function handler(request: Request) {
      const body = await request.json();
      if (!isKey(body.runId)) return Response.json({ error: `request.runId must be ${KEY_RULE}.` }, { status: 400 });
      const response = await current.send({ ...body, forwardedProps: {} });
      return new Response(response.body, { headers: { 'content-type': 'text/event-stream' } });
    }
    return { ...current, handler };
  }
  const SUCCESSORS = {
    'has lost the conversation': server,
    "has lost it, with a ledger of the first release's methods": () => server({ ledger: plainLedger() }),
    'was rolled back': rolledBack,
  };
  for (const [name, start] of Object.entries(SUCCESSORS)) {
    it(`gets every earlier message, and runs the new one once, when it ${name}`, async (t) => {
      const { line, open } = setUp(t);
      const chat = open();
      for (const text of ['One', 'Two', 'Three']) await chat.say(text);
      assert.deepEqual(
        JSON.parse(line.bodies.at(-1)!).messages.map(({ content }) => content),
        ['Three'],
      );
      line.server = start() as never;
      await chat.say(pay(5));
      await chat.say('Five');
      assert.deepEqual(line.server.heard.at(-1), ['One', 'Two', 'Three', pay(5), 'Five']);
      assert.deepEqual([line.server.paid.length, chat.errors(), line.bodies.length], [1, [], 6]);
    });
  }

  it('tells a long conversation from its latest messages on, with what another device has added', async (t) => {
    const { line, open, transport } = setUp(t);
    const chat = open();
    await chat.payTimes(12);
    const before = chat.entries();
    const { id } = chat.store.state.conversation;
    await line.server.run({ threadId: id, runId: 'r', messages: [{ id: 'm', role: 'user', content: 'Elsewhere' }] });
    const backend = new BackendHistory({ transport: async () => transport, silenceMs: () => 60_000 }, () => id);
    const catchUp = new CatchUp(chat as never, backend);
    t.after(() => catchUp.stop());
    await catchUp.look();
    const third = before.filter(({ type }) => type === 'user')[2];
    assert.ok(line.addresses.some((address) => address.endsWith(`since=${third.messageId}`)));
    assert.deepEqual(chat.entries().slice(0, -2), before);
    assert.deepEqual(
      messagesOf(chat.entries().slice(-2)).map(({ text }) => text),
      ['Elsewhere', 'You said: Elsewhere'],
    );
  });
});

describe('A conversation that is stored in parts', () => {
  async function stored(t) {
    const { open } = setUp(t);
    const [storage, posts] = [memoryStorage(), [] as { snapshot: string }[]];
    const tabs = { claim: async () => undefined, post: (message) => posts.push(message) };
    const chat = open({ storage, tabs });
    await chat.payTimes(35);
    assert.deepEqual([...storage.items.keys()].sort(), ['key', 'key:part:0', 'key:part:1']);
    return { chat, storage, tabs, posts, open, reopen: () => open({ storage }).entries() };
  }

  it('opens whole, with a late change to an early entry, goes whole to other tabs, and leaves nothing behind', async (t) => {
    const { chat, storage, posts, reopen } = await stored(t);
    chat.store.dispatch({
      type: 'rate',
      entryId: chat.entries().find(({ type }) => type === 'assistant').id,
      rating: 'up',
    });
    chat.sync.flush();
    assert.deepEqual(reopen(), asJson(chat.entries()));
    assert.deepEqual(JSON.parse(posts.at(-1)!.snapshot).conversation.entries, asJson(chat.entries()));
    assert.deepEqual(readSnapshot(posts.at(-1)!.snapshot).conversation.entries, asJson(chat.entries()));
    chat.store.dispatch({ type: 'restart', id: 'next' });
    assert.deepEqual([...storage.items.keys()], ['key']);
  });

  it('keeps another tab in step by its latest entries alone, and sends all to one that lacks the earlier ones', async (t) => {
    const { chat, storage, posts, open } = await stored(t);
    for (const copied of [storage.items, []]) {
      const tabs = { claim: async () => undefined, post: (message) => chat.sync.receive(message) };
      const other = open({ storage: memoryStorage(copied), tabs, shared: true });
      posts.length = 0;
      await chat.say('Hi');
      assert.ok(posts.every((message) => 'head' in message));
      for (const message of posts) other.sync.receive(message);
      assert.equal(
        posts.some((message) => 'snapshot' in message),
        copied !== storage.items,
      );
      assert.deepEqual(asJson(other.entries()), asJson(chat.entries()));
    }
  });

  it('opens without a part that is not its own, and mends that with the next write', async (t) => {
    const { chat, storage, reopen } = await stored(t);
    storage.items.set('key:part:0', storage.items.get('key:part:1'));
    assert.deepEqual(reopen(), asJson(chat.entries().slice(40)));
    await chat.say('Hi');
    assert.deepEqual(reopen(), asJson(chat.entries()));
  });

  it('gives up its parts for the waiting card when storage is full', async (t) => {
    const { chat, storage, reopen } = await stored(t);
    const { setItem } = storage;
    storage.setItem = (key, text) => {
      if (storage.items.size > 1 || text.length > 20_000) throw new Error('QuotaExceededError');
      setItem(key, text);
    };
    await chat.say(pay(300));
    assert.deepEqual(reopen().at(-1), asJson(chat.entries().at(-1)));
  });

  it('takes up no entry twice from a tab that has only the latest ones', async (t) => {
    const { chat, storage, posts, open } = await stored(t);
    const before = asJson(chat.entries());
    storage.items.delete('key:part:1');
    const tabs = { claim: async () => undefined, post: (message) => chat.sync.receive(message) };
    const other = open({ storage, tabs, shared: true });
    assert.notEqual(other.entries()[0].type, 'user');
    posts.length = 0;
    await other.say('Hi');
    for (const message of posts) other.sync.receive(message);
    assert.deepEqual(asJson(chat.entries().slice(0, -2)), before);
    assert.deepEqual(asJson(other.entries()), asJson(chat.entries()));
  });

  it('goes whole to other tabs from a chat that could not hear them ask for the rest', async (t) => {
    const { chat, tabs, posts } = await stored(t);
    const rate = (rating: string) => chat.store.dispatch({ type: 'rate', entryId: chat.entries().at(-1).id, rating });
    rate('up');
    chat.sync.leave();
    assert.ok('snapshot' in posts.at(-1)!);
    Object.assign(tabs, { isClosed: true });
    rate('down');
    chat.sync.flush();
    assert.ok('snapshot' in posts.at(-1)!);
  });
});
