// A long conversation as it lies in storage, and what becomes of its parts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readSnapshot } from '../../../src/conversation/sync/stored-format.js';
import { writeSnapshot } from '../../../src/conversation/sync/write-snapshot.js';
import { chatWith, memoryStorage, scripted } from './support.js';

/** 34 confirmed payments of 1 to 34, and a 35th that waits, by storage key. */
const fixture = JSON.parse(readFileSync('test/fixtures/storage/version-1-parts.json', 'utf8'));
const stored = (changes = {}) => memoryStorage(Object.entries({ ...fixture, ...changes }));
const open = (storage) => chatWith(scripted(), { storage });

test('format version 1 opens whole from its parts', () => {
  assert.deepEqual(Object.keys(fixture).sort(), ['key', 'key:part:0', 'key:part:1']);
  const chat = open(stored());
  const shown = chat.entries().map((entry) => entry.text ?? entry.confirmation.rows[0].call.config.amount);
  const turns = Array.from({ length: 35 }, (_, index) => [`Pay ${index + 1}`, index + 1, `Paid ${index + 1}`]);
  assert.deepEqual(shown, turns.flat().slice(0, -1));
  assert.deepEqual(chat.statuses(), [...Array(34).fill('succeeded'), 'pending']);
  assert.deepEqual(chat.card().rows[0].edits, { amount: 2512292042121000001n });
});

test('a new conversation removes the parts that follow a missing one', () => {
  const storage = stored();
  storage.items.delete('key:part:0');
  open(storage).store.dispatch({ type: 'restart', id: 'next' });
  assert.deepEqual([...storage.items.keys()], ['key']);
});

test('the parts of a conversation that the first release has ended go when the chat opens', () => {
  const storage = stored({ key: readFileSync('test/fixtures/storage/version-1.json', 'utf8') });
  assert.equal(open(storage).entries().length, 8);
  assert.deepEqual([...storage.items.keys()], ['key']);
});

test('what a later release stored is set aside with its parts', async () => {
  const later = fixture.key.replace('"version":1', '"version":2');
  const storage = stored({ key: later });
  await open(storage).turns.send('Pay');
  const aside = [...storage.items].filter(([key]) => key !== 'key');
  assert.deepEqual(Object.fromEntries(aside.map(([key, text]) => [key.replace(/:unreadable:[^:]+/, ''), text])), {
    ...fixture,
    key: later,
  });
});

test('a conversation in one piece loses nothing where there is no room to split it', () => {
  const { conversation } = readSnapshot(fixture.key, (index) => fixture[`key:part:${index}`]);
  const result = 'x'.repeat(5000);
  conversation.entries[1].confirmation.rows[0].text = result;
  const whole = writeSnapshot({ clock: 1, conversation });
  const storage = memoryStorage([['key', whole]]);
  storage.setItem = (key, text) => {
    const { length } = [...new Map(storage.items).set(key, text).values()].join('');
    if (length > whole.length * 1.2) throw new Error('QuotaExceededError');
    storage.items.set(key, text);
  };
  const chat = open(storage);
  chat.store.dispatch({ type: 'rate', entryId: 2, rating: 'up' });
  chat.sync.flush();
  const [, card, answer] = open(storage).entries();
  assert.deepEqual([card.confirmation.rows[0].text.length, answer.rating], [result.length, 'up']);
});
