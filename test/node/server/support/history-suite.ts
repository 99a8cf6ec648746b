import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { it } from 'node:test';
import type { Ledger } from '../../../../src/server.js';
import { latch, pay } from '../../assistant/support/fixtures.js';
import { bank, refusalOf, type BankOptions } from './bank.js';
import { answer, readRun, say, type Wire } from './wire.js';

const NOT_FOUND = [404, 'serverNotFound'];

/** A bank with one new user, and short ways to their history. */
export function historyAt(options: BankOptions) {
  const user = randomUUID();
  const served = bank(options);
  const get = (path: string, query: Wire = {}, who: string = user) =>
    served.handler(
      new Request(`https://bank.example/${path}?${String(new URLSearchParams(query))}`, { headers: { 'x-user': who } }),
    );
  return {
    ...served,
    user,
    get,
    run: (body: Wire) => served.run(body, user),
    list: async (query?: Wire, who?: string) => (await (await get('conversations', query, who)).json()) as Wire,
    open: async (threadId: string) => (await readRun(get('conversation', { threadId }))).events,
    remove: (threadId: string, who: string = user) => served.send({ threadId }, who, 'delete'),
  };
}

const idsOf = ({ conversations }: Wire): string[] => conversations.map(({ id }: Wire) => id);

/** Lets the clock move on, so that the next message is the newer one. */
const nextMillisecond = () => new Promise((resolve) => setTimeout(resolve, 2));

/** Listing, opening and deleting conversations, on any ledger. */
export function historySuite(open: () => Ledger): void {
  const setUp = (options?: BankOptions) => historyAt({ ledger: open(), ...options });

  it('lists a user’s conversations in pages, the latest to change first', async () => {
    const { run, list } = setUp();
    for (const id of ['a', 'b:1', 'c', 'd', 'e', 'a']) await run(say(id, `About ${id}`)).then(nextMillisecond);
    const first = await list({ limit: 2 });
    const second = await list({ limit: 2, cursor: first.next });
    const third = await list({ limit: 2, cursor: second.next });
    assert.deepEqual([first, second, third].map(idsOf), [['a', 'e'], ['d', 'c'], ['b:1']]);
    assert.equal(third.next, undefined);
    assert.equal(first.conversations[0].title, 'About a');
    assert.ok(Math.abs(first.conversations[0].updatedAt - Date.now()) < 60_000);
    assert.deepEqual(await list({}, 'stranger'), { conversations: [] });
  });

  it('keeps the start of any first message as the title', async () => {
    const { run, list } = setUp();
    const texts = ['"Hi" \\ \0 😀\n<b>', `${'x'.repeat(198)}\0 and more`, 'ü'.repeat(5000)];
    for (const [index, text] of texts.entries()) await run(say(`t${index}`, text));
    for (const { id, title } of (await list()).conversations) {
      const text = texts[Number(id[1])]!;
      assert.ok(text.startsWith(title) && title.length >= Math.min(text.length, 190) && title.length <= 200, title);
    }
  });

  it('marks a conversation for as long as a card waits in it', async (t) => {
    const { run, list } = setUp();
    await run(say('late', pay(200)));
    const { interrupts } = await run(say('paid', pay(200)));
    await run({ ...say('page', '[{"name":"scroll","args":{}}]'), tools: [{ name: 'scroll' }] });
    assert.deepEqual(idsOf(await list({ waiting: true })).sort(), ['late', 'paid']);
    await run(answer('paid', interrupts));
    assert.deepEqual(
      (await list()).conversations.flatMap(({ id, waiting }: Wire) => (waiting ? id : [])),
      ['late'],
    );
    const later = Date.now() + 3_600_000;
    t.mock.method(Date, 'now', () => later);
    assert.deepEqual(idsOf(await list({ waiting: true })), []);
  });

  it('tells a conversation with its receipts and its waiting card, and runs nothing', async () => {
    const { run, open: read, paid } = setUp();
    const { interrupts } = await run(say('t', pay(5, 200, 300)));
    const [yes, no] = [
      { approved: true, editedArgs: { amount: 150, to: 'Bob' } },
      { approved: false, reason: 'Too much' },
    ];
    const resume = interrupts.map(({ id }, index) => ({
      interruptId: id,
      status: 'resolved',
      payload: index ? no : yes,
    }));
    await run({ ...answer('t', []), resume });
    const asked = await run(say('t', pay(400)));

    const events = await read('t');
    assert.equal(
      events.map(({ type, status }) => status ?? type).join(' '),
      'user call succeeded request decision succeeded declined text text-end user interrupt end',
    );
    const { approved, reason } = events.find(({ type }) => type === 'decision')!;
    assert.deepEqual([approved, reason], [[{ id: interrupts[0]!.toolCallId, config: yes.editedArgs }], 'Too much']);
    assert.deepEqual(events.at(-2)!.interrupts, asked.interrupts);
    assert.deepEqual(
      paid.map(({ amount }) => amount),
      [5, 150],
    );
  });

  it('says the same of someone else’s conversation as of one that does not exist', async () => {
    const { run, get, remove, list } = setUp();
    await run(say('mine', 'My secret'));
    const replies = await Promise.all([
      ...['mine', 'never', '', 'x'.repeat(300)].map((threadId) => get('conversation', { threadId }, 'eve')),
      ...['mine', 'never'].map((threadId) => remove(threadId, 'eve')),
    ]);
    const seen = await Promise.all(
      replies.map(async (reply) => JSON.stringify([reply.status, [...reply.headers], await reply.text()])),
    );
    assert.equal(new Set(seen).size, 1);
    assert.equal(replies[0].status, 404);
    assert.deepEqual(idsOf(await list()), ['mine']);
  });

  it('deletes for good, declines what waited, and keeps the calls on record', async () => {
    const { run, send, get, remove, list, ledger, user, paid } = setUp();
    const { interrupts } = await run(say('t', pay(5, 200)));
    assert.equal((await remove('t')).status, 204);

    assert.deepEqual(
      [await list(), await ledger.listMessages({ user, conversationId: 't' })],
      [{ conversations: [] }, []],
    );
    assert.deepEqual(await refusalOf(get('conversation', { threadId: 't' })), NOT_FOUND);
    assert.deepEqual(await refusalOf(remove('t')), NOT_FOUND);
    for (const body of [answer('t', interrupts), say('t', 'Still there?')]) {
      assert.deepEqual(await refusalOf(send(body, user)), [410, 'serverErased']);
    }
    assert.deepEqual((await ledger.listCalls({ user })).map(({ status }) => status).sort(), ['declined', 'succeeded']);
    assert.equal(paid.length, 1);
  });

  it('does not run an approval that was being checked when its conversation was deleted', async () => {
    const [checking, release] = [latch(), latch()];
    let isHeld = false;
    const permission = async () => (isHeld && (checking.open(), await release.reached), 'ask' as const);
    const { run, send, remove, paid, user } = setUp({ tool: { permission } });
    const { interrupts } = await run(say('t', pay(200)));
    isHeld = true;
    const approving = send(answer('t', interrupts), user);
    await checking.reached;
    assert.equal((await remove('t')).status, 204);
    release.open();
    await (await approving).text();
    assert.deepEqual(paid, []);
  });

  it('does not delete a conversation while a call runs in it', async () => {
    const [started, release] = [latch(), latch()];
    const { run, remove } = setUp({ tool: { handler: async () => (started.open(), await release.reached, 'Paid.') } });
    const running = run(say('t', pay(5)));
    await started.reached;
    assert.deepEqual(await refusalOf(remove('t')), [409, 'serverCallRuns']);
    release.open();
    assert.deepEqual((await running).statuses, ['succeeded']);
    assert.equal((await remove('t')).status, 204);
  });
}
