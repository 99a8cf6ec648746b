// Today's chat sends only what is new. A server that is rolled back to the first release must not go on without the rest.
import assert from 'node:assert/strict';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import * as todaysCore from '../../../src/core.js';
import * as todaysServer from '../../../src/server.js';
import { chatWith } from '../../node/conversation/support.js';
import { bankAssistant, bankTools, transfer } from './bank.js';
import { entryOf } from './builds.js';
import { restoreLedger } from './fixtures.js';

/** `release` is the `dist` folder of the first release, whose ledger does not have the conversation. */
export async function rollBack(t, release: string) {
  const db = await restoreLedger();
  t.after(() => db.close());
  const ran = [];
  const start = (core, { createHandler }, ledger) => {
    const tools = bankTools(core, (call) => ran.push(call));
    return createHandler({ assistant: bankAssistant(core, tools), ledger, identify: () => 'ann' });
  };
  let handler = start(todaysCore, todaysServer, new MemoryLedger());
  const answers: number[] = [];
  t.mock.method(globalThis, 'fetch', async (url, init) => {
    const response = await handler(new Request(url, init));
    if (init.body?.includes('"runId"')) answers.push(response.status);
    return response;
  });
  const chat = chatWith(todaysCore.agUiTransport({ endpoint: 'https://bank.example/' }));
  t.after(() => chat.turns.pause());
  const say = (text: string) => (void chat.turns.send(text), chat.idle());
  await say('One');
  await say('Two');

  const server = await entryOf(release, 'server');
  handler = start(await entryOf(release, 'core'), server, await server.sqlLedger(db));
  await say('Transfer $50 to Alice');
  await say('Recap');
  assert.deepEqual(answers, [200, 200, 400, 200, 200]);
  assert.equal(chat.entries().at(-1).text, 'One | Two | Transfer $50 to Alice | succeeded | Recap');
  assert.deepEqual([ran, chat.errors()], [[transfer(50, 'Alice')], []]);
}
