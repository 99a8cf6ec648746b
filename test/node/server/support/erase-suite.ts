import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { it } from 'node:test';
import type { Provider } from '../../../../src/core.js';
import { runOnce, type Ledger, type SqlClient } from '../../../../src/server.js';
import { latch, parrot, pay } from '../../assistant/support/fixtures.js';
import { bank, refusalOf, textOf, type BankOptions } from './bank.js';
import { storedFor } from './database.js';
import { answer, say, type Wire } from './wire.js';

const GONE = [410, 'serverErased'];

const afterSecret = (threadId: string): Wire => ({
  ...say(threadId, 'hi'),
  messages: [...say(threadId, 'My secret').messages, ...say(threadId, 'hi').messages],
});

/** A scripted model that waits for the test before it replies. */
function heldModel() {
  const [asked, release] = [latch(), latch()];
  const provider: Provider = {
    name: parrot.name,
    async *respond(prompt) {
      await (asked.open(), release.reached);
      yield* parrot.respond(prompt);
    },
  };
  return { provider, asked, release };
}

/** Whose a conversation is, and how it is erased, on any database. */
export function eraseSuite(open: () => { ledger: Ledger; client: SqlClient }): void {
  function setUp(options?: BankOptions) {
    const { ledger, client } = open();
    const [user, thread] = [randomUUID(), randomUUID()];
    const stored = (whose: string = user) => storedFor(client, whose);
    return { ...bank({ ledger, ...options }), elsewhere: bank({ ledger }).handler, client, user, thread, stored };
  }

  it("starts no conversation from another user's history", async () => {
    const { run, send, user, thread, stored } = setUp();
    const bob = randomUUID();
    await run(afterSecret(thread), user);
    assert.match(await stored(), /My secret/);
    assert.deepEqual(await refusalOf(send({ threadId: thread, statusOf: [] }, bob)), [403, 'serverOtherUser']);
    assert.equal(textOf(await run(afterSecret(thread), bob)), 'You said: hi');
    assert.doesNotMatch(await stored(bob), /My secret/);
  });

  it('erases one conversation for good, whatever an open tab sends', async () => {
    const { handler, ledger, run, send, paid, user, thread, stored } = setUp();
    const { interrupts } = await run(say(thread, pay(200)), user);
    await handler.erase({ user, conversationId: thread });
    for (const body of [afterSecret(thread), answer(thread, interrupts), { threadId: thread, statusOf: [] }]) {
      assert.deepEqual(await refusalOf(send(body, user)), GONE);
    }
    const call = { user, conversationId: thread, id: 'c', name: 'pay', args: {} };
    await assert.rejects(runOnce(ledger, call, assert.fail), /was deleted/);
    assert.deepEqual([paid, await stored()], [[], '']);

    const bob = randomUUID();
    await run(afterSecret(thread), bob);
    assert.doesNotMatch(await stored(bob), /My secret/);
  });

  it("erases all of one user's conversations, and nobody else's", async () => {
    const { handler, run, send, user, thread, stored } = setUp();
    const bob = randomUUID();
    for (const whose of [user, bob]) for (const id of [thread, 'second']) await run(say(id, pay(5)), whose);
    await handler.erase({ user: bob, conversationId: 'second' });
    const kept = await stored(bob);
    await handler.erase({ user });
    assert.deepEqual([await stored(), await stored(bob)], ['', kept]);
    assert.match(kept, /Paid 5/);
    assert.deepEqual(await refusalOf(send(say('second', 'hi'), user)), GONE);
    assert.equal(textOf(await run(say('third', 'hi'), user)), 'You said: hi');
  });

  it('erases by the time of the last write, and only whole conversations', async () => {
    const { handler, ledger, client, run, send, user } = setUp();
    for (const id of ['old', 'revived']) await run(say(id, pay(5)), user);
    await client.query(`UPDATE tool_confirmation_calls SET updated_at = '2001-01-01' WHERE user_id = $1`, [user]);
    await client.query(`UPDATE tool_confirmation_messages SET created_at = '2001-01-01' WHERE user_id = $1`, [user]);
    await run(say('revived', 'hi'), user);
    await handler.erase({ before: new Date('2002-01-01') });
    assert.deepEqual(await refusalOf(send(say('old', 'hi'), user)), GONE);
    assert.deepEqual(
      (await ledger.listCalls({ user })).map(({ conversationId }) => conversationId),
      ['revived'],
    );
  });

  it('erases nothing while a call there runs, on any instance', async () => {
    const [started, release] = [latch(), latch()];
    const handler = () => (started.open(), release.reached);
    const { run, elsewhere, ledger, user, thread, stored, handler: here } = setUp({ tool: { handler } });
    await run(say('idle', 'Keep me'), user);
    const running = run(say(thread, pay(5)), user);
    await started.reached;
    for (const instance of [here, elsewhere]) await assert.rejects(instance.erase({ user }), /call is running/);
    assert.match(await stored(), /Keep me/);
    assert.equal(await ledger.standingOf!({ user, conversationId: 'idle' }), 'own');
    release.open();
    assert.deepEqual((await running).statuses, ['succeeded']);
    await elsewhere.erase({ user });
    assert.equal(await stored(), '');
  });

  for (const instance of ['handler', 'elsewhere'] as const) {
    it(`runs no call of a turn that is erased midway (${instance})`, async () => {
      const { provider, asked, release } = heldModel();
      const { run, paid, faults, user, thread, stored, ...instances } = setUp({ assistant: { provider } });
      const turn = run(say(thread, pay(5)), user);
      await asked.reached;
      await instances[instance].erase({ user });
      release.open();
      assert.deepEqual([(await turn).events.at(-1)!.code, paid, faults, await stored()], [GONE[1], [], [], '']);
    });
  }

  it('leaves nothing behind when writes race with it', async () => {
    const { handler, ledger, user, stored } = setUp();
    for (let round = 0; round < 20; round++) {
      const scope = { user, conversationId: `race-${round}` };
      const write = (id: string) =>
        ledger
          .saveCall({ ...scope, id, version: 1, name: 'pay', proposed: {}, args: {}, status: 'pending', trail: [] })
          .catch((error: Error) => assert.match(error.message, /was deleted/));
      await Promise.all([write('a'), write('b'), handler.erase(scope), write('c'), write('d')]);
    }
    assert.equal(await stored(), '');
  });

  it('neither writes back nor sticks after rows are deleted by hand', async () => {
    const { provider, asked, release } = heldModel();
    const { run, client, paid, user, thread, stored } = setUp({ assistant: { provider } });
    const turn = run(say(thread, pay(5)), user);
    await asked.reached;
    await client.query('DELETE FROM tool_confirmation_messages WHERE user_id = $1', [user]);
    release.open();
    await turn;
    assert.deepEqual([paid, await stored()], [[], '']);
    assert.equal(textOf(await run(afterSecret(thread), user)), 'You said: hi');
    assert.doesNotMatch(await stored(), /My secret/);
  });
}
