import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { copyMessages } from '../../../src/assistant/loop/copy-messages.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { stringify } from '../../../src/model/json/json.js';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { sqlLedger, type Ledger } from '../../../src/server.js';
import { scriptedProvider } from '../../../src/core.js';
import { pay, type PayOverrides } from '../assistant/support/fixtures.js';
import { bank, refusalOf, textOf } from './support/bank.js';
import { createSchema, storedFor } from './support/database.js';
import { eraseSuite } from './support/erase-suite.js';
import { say } from './support/wire.js';

let client: PGlite;
let ledger: Ledger;
const early = { user: 'early', conversationId: 'early' };
before(async () => {
  await createSchema((client = new PGlite()), 1);
  const insert = `INSERT INTO tool_confirmation_messages VALUES ('early', 'early', 0, $1)`;
  await client.query(insert, ['{"role":"user","id":"m","text":"hi"}']);
  ledger = await sqlLedger(client);
});
after(() => client.close());

it("reads every message through a host's wrapper of listMessages", async () => {
  const flipped = (message) =>
    message.role === 'user' ? { ...message, id: [...message.id].reverse().join('') } : message;
  const wrapped: Ledger = {
    ...ledger,
    saveMessage: (scope, position, message) => ledger.saveMessage(scope, position, flipped(message)),
    listMessages: async (scope) => (await ledger.listMessages(scope)).map(flipped),
  };
  const { run, callsOf } = bank({ ledger: wrapped, assistant: { historyLimit: 4 } });
  await run(say('wrapped', pay(200), 'first'));
  assert.equal((await callsOf({ threadId: 'wrapped', messageId: 'first' })).length, 1);
});

it("upgrades the first release's schema, and knows its conversations", async () => {
  assert.deepEqual(await ledger.listMessages(early), [{ role: 'user', id: 'm', text: 'hi' }]);
  const standings = [early, { ...early, user: 'bob' }, { ...early, conversationId: 'late' }].map(ledger.standingOf!);
  assert.deepEqual(await Promise.all(standings), ['own', 'foreign', 'new']);
});

it("keeps a conversation that has no owner's mark yet from the next user", async () => {
  const { run, send } = bank({ ledger });
  const unmarked = (text: string) => ({ ...say('unmarked', text), forwardedProps: { owner: null } });
  for (const text of ['hi', 'again']) assert.equal(textOf(await run(unmarked(text))), `You said: ${text}`);
  assert.deepEqual(await refusalOf(send(unmarked('mine'), 'bob')), [403, 'serverOtherUser']);
  assert.deepEqual(await ledger.listMessages({ user: 'bob', conversationId: 'unmarked' }), []);
});

describe('Erasing', () => {
  eraseSuite(() => ({ ledger, client }));

  it('refuses what could erase more than was meant', async () => {
    const { handler } = bank({ ledger });
    const slips = [
      undefined,
      {},
      { user: undefined },
      { user: undefined, before: new Date() },
      { conversationId: 'early' },
      { user: 'early', threadId: 'other' },
      { user: 'early', conversationId: '' },
      { user: 'early', conversationId: null },
      { before: 'soon' },
      { before: null },
    ];
    for (const slip of slips) await assert.rejects(handler.erase(slip as never), TypeError);
    assert.equal(await ledger.standingOf!(early), 'own');
  });

  it('names the method that an older ledger lacks, which serves all the same', async () => {
    const { handler, run } = bank({ ledger: new MemoryLedger() });
    await assert.rejects(handler.erase({ user: 'ann' }), /erase\(\) and standingOf\(\)/);
    assert.equal(textOf(await run(say('t', 'hi'))), 'You said: hi');
  });
});

describe('A large result', () => {
  const long = `"line"\n\0,\n"output":😀 `.repeat(4000);
  const rows = Array.from({ length: 2000 }, (_, index) => ({ id: 2512292042121000001n + BigInt(index), name: 'Ann' }));
  const cases: [string, PayOverrides, unknown][] = [
    ['as text', { handler: () => long }, long],
    ['as a list', { handler: () => rows }, rows],
    ['with words of its own', { handler: () => rows, render: { result: () => 'Found.' } }, rows],
    ['as a short one for the model', { handler: () => rows, toResult: () => ({ content: 'Found.' }) as never }, rows],
  ];
  const provider = scriptedProvider(({ text, results }) =>
    results.length ? 'Done.' : { calls: parseJson(text) as never },
  );

  for (const [user, tool, output] of cases) {
    it(`is stored once ${user}, and read back whole`, async () => {
      const scope = { user, conversationId: 't' };
      const written = new MemoryLedger();
      const both: Ledger = {
        ...ledger,
        saveCall: async (record) => (await written.saveCall(record), ledger.saveCall(record)),
        saveMessage: async (...message) => (await written.saveMessage(...message), ledger.saveMessage(...message)),
      };
      await bank({ ledger: both, tool, assistant: { provider } }).run(say('t', pay(5)), user);

      const size = stringify(output).length;
      const { length } = await storedFor(client, user);
      assert.ok(length > size && length < size + 3000, `${size} characters are stored as ${length}.`);
      const asJson = (value: unknown) => parseJson(stringify(value));
      assert.deepEqual(await ledger.listCalls(scope), asJson(await written.listCalls(scope)));
      assert.deepEqual(
        asJson(copyMessages(await ledger.listMessages(scope))),
        asJson(await written.listMessages(scope)),
      );
    });
  }

  it('is still read after SQL has rewritten its record', async () => {
    const scope = { user: 'as a list', conversationId: 't' };
    const stored = await ledger.listCalls(scope);
    await client.query('UPDATE tool_confirmation_calls SET record = record::jsonb WHERE user_id = $1', [scope.user]);
    assert.deepEqual(await ledger.listCalls(scope), stored);
  });
});
