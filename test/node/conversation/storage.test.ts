import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chatWith, paid, payment, memoryStorage, scripted, tick } from './support.js';

test('a pending card and its edits come back, with every digit, and nothing is sent', async () => {
  const storage = memoryStorage();
  const first = chatWith(scripted({ send: () => [payment('r1', 2512292042121000001n)] }), { storage });
  await first.turns.send('Pay');
  await first.act({ type: 'edit', key: 'pay', value: { amount: 2512292042121000002n } });
  first.sync.leave();

  const transport = scripted();
  const second = chatWith(transport, { storage });
  await second.start();
  assert.deepEqual(second.card().rows[0].edits, { amount: 2512292042121000002n });
  assert.deepEqual(second.statuses(), ['pending']);
  assert.deepEqual(transport.log, []);
});

test('a decision is stored before it is sent, and comes back as unknown', async () => {
  const storage = memoryStorage();
  let atSending;
  const decide = () => ((atSending = memoryStorage(storage.items)), [paid()]);
  const first = chatWith(scripted({ decide }), { storage });
  await first.turns.send('Pay');
  await first.confirm();
  await first.idle();
  assert.deepEqual(chatWith(scripted(), { storage: atSending }).statuses(), ['unknown']);
  assert.deepEqual(chatWith(scripted(), { storage }).statuses(), ['succeeded']);
});

test('streaming does not write for each delta', async () => {
  const storage = memoryStorage();
  let writes = 0;
  const counting = { ...storage, setItem: (...item) => (writes++, storage.setItem(...item)) };
  const deltas = Array.from({ length: 500 }, () => ({ type: 'text', id: 't', delta: 'a' }));
  await chatWith(scripted({ send: () => deltas }), { storage: counting }).turns.send('Hi');
  assert.ok(writes <= 3, `${writes} writes`);
  assert.equal(chatWith(scripted(), { storage }).entries()[1].text.length, 500);
});

for (const text of [
  '{"version":1,"clo',
  '{"version":2,"future":true}',
  'null',
  '{"version":1,"clock":1,"conversation":{"id":"c","nextId":1,"turnStart":0,"entries":[{"type":"card","id":0}]}}',
]) {
  test(`unreadable data is set aside: ${text.slice(0, 30)}`, async () => {
    const storage = memoryStorage([['key', text]]);
    const chat = chatWith(scripted(), { storage });
    await chat.turns.send('Pay');
    assert.deepEqual(chatWith(scripted(), { storage }).statuses(), ['pending']);
    assert.ok([...storage.items.values()].includes(text));
  });
}

const refuse = () => {
  throw new Error('QuotaExceededError');
};

test('unreadable data that cannot be moved is not overwritten', async () => {
  const storage = memoryStorage([['key', 'damaged']]);
  const setItem = (key, value) => (key === 'key' ? storage.setItem(key, value) : refuse());
  await chatWith(scripted(), { storage: { ...storage, setItem } }).turns.send('Pay');
  assert.equal(storage.getItem('key'), 'damaged');
});

test('blocked storage stops nothing', async () => {
  const chat = chatWith(scripted(), { storage: { getItem: refuse, setItem: refuse, removeItem: refuse } });
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['succeeded']);
});

test('storage that fills up leaves no stale card to confirm again', async () => {
  const storage = memoryStorage();
  const chat = chatWith(scripted(), { storage });
  await chat.turns.send('Pay');
  storage.setItem = refuse;
  await chat.confirm();
  await tick();
  assert.deepEqual(chatWith(scripted(), { storage }).statuses(), []);
});

test('format version 1 opens whole', () => {
  const storage = memoryStorage([['key', readFileSync('test/fixtures/storage/version-1.json', 'utf8')]]);
  const chat = chatWith(scripted(), { storage });
  assert.deepEqual(
    chat.entries().map(({ type }) => type),
    ['user', 'reasoning', 'assistant', 'source', 'card', 'error', 'user', 'card'],
  );
  assert.deepEqual(chat.statuses(), ['succeeded', 'pending']);
  assert.deepEqual(chat.card().rows[0].edits, { amount: 2512292042121000001n });
  assert.deepEqual(chat.store.state.conversation.transportState, { run: 'a' });
});

test('a slow turn does not wipe what was done in another tab meanwhile', async (t) => {
  // Within one millisecond, only the count of writes tells which copy is later.
  t.mock.method(Date, 'now', () => 1_800_000_000_000);
  const storage = memoryStorage();
  let finish;
  const slow = new Promise((resolve) => (finish = resolve));
  const tabTo = (other) => ({
    claim: async () => undefined,
    post: (message) => queueMicrotask(() => other()?.sync.receive(message)),
  });
  const tabs = [];
  const decide = () => [slow, paid(), { type: 'text-end', id: 't', text: 'Paid Bob' }];
  tabs.push(chatWith(scripted({ decide }), { storage, shared: true, tabs: tabTo(() => tabs[1]) }));
  tabs.push(
    chatWith(scripted({ send: () => [payment('r2')], decide: () => [paid('r2')] }), {
      storage,
      shared: true,
      tabs: tabTo(() => tabs[0]),
    }),
  );
  const [first, second] = tabs;
  await first.turns.send('Pay Bob');
  await first.confirm();
  await tick();
  await second.turns.send('Pay Eve');
  await second.confirm();
  await second.idle();
  finish();
  await first.idle();

  for (const tab of [...tabs, chatWith(scripted(), { storage })]) {
    assert.deepEqual(
      tab.entries().flatMap(({ text }) => text ?? []),
      ['Pay Bob', 'Paid Bob', 'Pay Eve'],
    );
    assert.deepEqual(tab.statuses(), ['succeeded', 'succeeded']);
  }
});

/** Storage with room for this many characters. */
function storageOf(room) {
  const storage = memoryStorage();
  return { ...storage, setItem: (key, value) => (value.length > room ? refuse() : storage.setItem(key, value)) };
}

test('a huge result does not cost the waiting card, or the messages', async () => {
  const storage = storageOf(50_000);
  const decide = () => [{ ...paid(), text: 'x'.repeat(4_300_000) }, payment('r2')];
  const chat = chatWith(scripted({ decide }), { storage });
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  const reopened = chatWith(scripted(), { storage });
  assert.deepEqual([reopened.entries()[0].text, reopened.statuses()], ['Pay', ['succeeded', 'pending']]);
});

test('nearly full storage keeps the waiting card before all else', async () => {
  const storage = storageOf(1500);
  const send = () => [payment(), { type: 'text-end', id: 't', text: 'long '.repeat(1000) }];
  await chatWith(scripted({ send }), { storage }).turns.send('Pay');
  assert.deepEqual(chatWith(scripted(), { storage }).statuses(), ['pending']);
});

test('a typed password reaches the backend, but neither storage nor another tab', async () => {
  const schema = { properties: { user: { type: 'string' }, pin: { type: 'string', format: 'password' } } };
  const request = { id: 'r', tools: [{ name: 'login', id: 'c', config: { user: 'a', pin: '' }, schema }] };
  const storage = memoryStorage();
  const written = [];
  const watched = { ...storage, setItem: (key, value) => (written.push(value), storage.setItem(key, value)) };
  const tabs = { claim: async () => undefined, post: (message) => written.push(JSON.stringify(message)) };
  const transport = scripted({ send: () => [{ type: 'request', request }], decide: () => [new Error('Cut')] });
  const chat = chatWith(transport, { storage: watched, tabs });
  await chat.turns.send('Sign in');
  await chat.act({ type: 'edit', key: 'login', value: { user: 'b', pin: 'hunter2' } });
  chat.sync.leave();
  assert.deepEqual(chatWith(scripted(), { storage }).card().rows[0].edits, { user: 'b', pin: '' });

  await chat.confirm();
  await chat.idle();
  assert.equal(transport.log[1].decisions[0].config.pin, 'hunter2');
  assert.doesNotMatch(written.join(), /hunter2/);

  // The mask must never go out in the password's place.
  const later = scripted();
  const reopened = chatWith(later, { storage });
  await reopened.act({ type: 'resend' });
  await reopened.idle();
  assert.deepEqual([reopened.statuses(), later.log], [['unknown'], []]);
});
