// Our server's words on their way to a page in another language. The model is scripted.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod/mini';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { agUiTransport, createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { languages } from '../../../src/elements/languages/index.js';
import { noteText, translatorOf } from '../../../src/elements/shared/own-words.js';
import { createHandler } from '../../../src/server.js';

const inLanguage = async (locale) => ({ locale, translation: (await languages[locale].load()).strings });
const german = await inLanguage('de');

const lookUp = defineTool({
  name: 'look_up',
  title: 'Look up order {id}',
  description: 'Finds an order.',
  input: z.object({ id: z.number() }),
  handler: () => {
    throw new Error('Closed');
  },
});

/** Sends a message to a real handler, and gives the events and the error that the widget gets. */
async function exchange(t, script) {
  const assistant = createAssistant({ tools: [lookUp], provider: scriptedProvider(script), onError() {} });
  const handler = createHandler({ assistant, ledger: new MemoryLedger(), identify: () => 'ann' });
  t.mock.method(globalThis, 'fetch', (url, options) => handler(new Request(url, options)));
  const turn = {
    conversationId: 'c',
    history: [],
    saveState() {},
    keepAlive() {},
    signal: new AbortController().signal,
  };
  const events = [];
  try {
    for await (const event of agUiTransport({ endpoint: 'http://127.0.0.1/agent' }).send('Hi', turn))
      events.push(event);
    return { events };
  } catch (error) {
    return { events, note: error.note };
  }
}

it('translates the fault of a malformed call, whose details the model hears', async (t) => {
  let heard;
  const calls = ['{"id": ', '[1]'].map((args) => ({ name: 'look_up', args }));
  const { events } = await exchange(t, ({ results }) => (results.length ? ((heard = results), 'Sorry.') : { calls }));
  assert.deepEqual(
    events.filter(({ status }) => status === 'failed').map(({ notes, text }) => translatorOf(notes, german)(text)),
    [
      'Die Argumente, die der Assistent geschrieben hat, konnten nicht gelesen werden.',
      'Die Argumente müssen ein Objekt sein.',
    ],
  );
  assert.match(heard[0].block.content, /ends too early/);
});

it('translates a failed check and a skipped call, which the model hears of in English', async (t) => {
  let heard;
  const calls = [
    { id: 'a', name: 'look_up', args: { id: 'x' } },
    { id: 'b', name: 'look_up', args: { id: 1 }, dependsOn: ['a'] },
  ];
  const { events } = await exchange(t, ({ results }) => (results.length ? ((heard = results), 'Sorry.') : { calls }));
  const [failed, skipped] = ['failed', 'skipped'].map((status) => events.find((event) => event.status === status));
  assert.equal(skipped.text, 'Skipped, because "look_up" did not succeed.');
  assert.match(heard[1].block.content, /Skipped, because/);
  assert.equal(
    translatorOf(skipped.notes, german)(skipped.text),
    'Übersprungen, weil „look_up“ nicht erfolgreich war.',
  );
  for (const locale of ['ja', 'ar']) {
    assert.match(translatorOf(failed.notes, await inLanguage(locale))(failed.text), /^[^a-z]*id[^a-z]+$/i);
  }
});

it('tells the title of a call that needs no decision', async (t) => {
  const { events } = await exchange(t, ({ results }) =>
    results.length ? 'Sorry.' : { calls: [{ name: 'look_up', args: { id: 1 } }] },
  );
  assert.equal(events.find(({ type }) => type === 'call').title, 'Look up order {id}');
});

it('translates a fault during a run', async (t) => {
  const { note } = await exchange(t, () => Promise.reject(new Error('db.internal')));
  assert.equal(
    noteText(note, german),
    'Der Assistent meldet einen Fehler: Beim Assistenten ist auf dem Server ein Problem aufgetreten.',
  );
});

it('translates the cause of a refusal, but not a code of another server that is named like a phrase', async (t) => {
  const refusalOf = async (body) => {
    t.mock.method(globalThis, 'fetch', async () => Response.json(body, { status: 422 }));
    const turn = {
      conversationId: 'c',
      history: [],
      saveState() {},
      keepAlive() {},
      signal: new AbortController().signal,
    };
    const events = agUiTransport({ endpoint: 'http://127.0.0.1/agent' }).send('Hi', turn)[Symbol.asyncIterator]();
    return noteText(await events.next().catch((error) => error.note), german);
  };
  const locked = { error: 'to cannot be changed.', code: 'runLocked', values: { field: 'to' } };
  assert.match(await refusalOf(locked), /\(HTTP 422\)\. to kann nicht geändert werden\.$/);
  assert.match(await refusalOf({ error: 'Come back later.', code: 'retry' }), /Come back later\.$/);
});
