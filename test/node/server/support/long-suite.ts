import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { it } from 'node:test';
import { indexedVersions, type IndexingLedger } from '../../../../src/assistant/plans/plan-index.js';
import { createAssistant, scriptedProvider, type Provider, type Transport, type Turn } from '../../../../src/core.js';
import { createHandler, remoteAssistant, type Ledger } from '../../../../src/server.js';
import { parrot, pay, payTool } from '../../assistant/support/fixtures.js';
import { bank, textOf } from './bank.js';
import { answer, post, readRun, say } from './wire.js';

const scopeOf = (conversationId: string) => ({ user: 'ann', conversationId });

/** Stores small talk at the end of a conversation. */
async function chatter(ledger: Ledger, thread: string, count: number): Promise<void> {
  const start = (await ledger.listMessages(scopeOf(thread))).length;
  for (let position = start; position < start + count; position += 2) {
    await ledger.saveMessage(scopeOf(thread), position, { role: 'user', id: `m${position}`, text: 'Hi' });
    await ledger.saveMessage(scopeOf(thread), position + 1, { role: 'assistant', id: 'a', text: 'Hello', calls: [] });
  }
}

/** The same ledger, which counts the messages and calls that it gives out. */
function counting(ledger: Ledger) {
  const tally = { read: 0 };
  const view = new Proxy(ledger, {
    get: (_, key) =>
      ledger[key] &&
      (async (...args: unknown[]) => {
        const result = await ledger[key](...args);
        tally.read += (result?.messages ?? (Array.isArray(result) ? result : [])).length;
        return result;
      }),
  });
  return { view, tally };
}

/** What holds in a long conversation, of which a turn reads only the end. */
export function longSuite(open: () => Ledger): void {
  it('gives a part of a conversation, and finds a message by any id', async () => {
    const [ledger, thread] = [open(), randomUUID()];
    const id = '","id":"\\\0\ud800';
    await chatter(ledger, thread, 4);
    await ledger.saveMessage(scopeOf(thread), 4, {
      context: { a: 1, id: 'other' },
      text: '"id":"x"',
      id,
      role: 'user',
    });
    const spanOf = async (range) => {
      const { start, messages } = await ledger.sliceMessages!(scopeOf(thread), range);
      return `${start}+${messages.length}`;
    };
    const ranges = [{}, { last: 2 }, { from: 1 }, { before: 3, last: 2 }, { from: 2, last: 9 }, { from: 5 }];
    assert.deepEqual(await Promise.all(ranges.map(spanOf)), ['0+5', '3+2', '1+4', '1+2', '2+3', '0+0']);
    const find = (each: string, scope = scopeOf(thread)) => ledger.findUserMessage!(scope, each);
    assert.deepEqual(await Promise.all([id, 'm2', 'a', 'other'].map((each) => find(each))), [
      4,
      2,
      undefined,
      undefined,
    ]);
    assert.equal(await find('m2', { user: 'eve', conversationId: thread }), undefined);
  });

  it('reads no more for a turn, its status and its news as the conversation grows', async () => {
    const readAfter = async (count: number) => {
      const thread = randomUUID();
      await chatter(open(), thread, count);
      const { view, tally } = counting(open());
      const { run, callsOf, handler } = bank({ ledger: view, assistant: { historyLimit: 6 } });
      const { interrupts } = await run(say(thread, pay(200), 'last'));
      assert.deepEqual((await run(answer(thread, interrupts))).statuses, ['succeeded']);
      assert.equal((await callsOf({ threadId: thread, messageId: 'last' })).length, 1);
      const address = `https://bank.example/conversation?threadId=${thread}&since=last`;
      const { events } = await readRun(handler(new Request(address, { headers: { 'x-user': 'ann' } })));
      assert.deepEqual(
        events.map(({ type }) => type),
        ['user', 'request', 'decision', 'outcome', 'text', 'text-end', 'end'],
      );
      return tally.read;
    };
    assert.equal(await readAfter(60), await readAfter(10));
  });

  it('runs nothing again when a message or a decision from long ago is repeated', async () => {
    const thread = randomUUID();
    const { run, paid } = bank({ ledger: open(), assistant: { historyLimit: 2 } });
    const first = textOf(await run(say(thread, pay(5), 'old')));
    const approval = answer(thread, (await run(say(thread, pay(200)))).interrupts);
    await run(approval);
    await chatter(open(), thread, 20);
    assert.equal(textOf(await run(say(thread, pay(5), 'old'))), first);
    assert.deepEqual((await run(approval)).statuses, ['succeeded']);
    assert.equal(paid.length, 2);
  });

  it("tells the model and the tools the same as with a ledger that has only the first release's methods", async () => {
    const hear = async (ledger: Ledger, historyLimit: number) => {
      const heard: unknown[] = [];
      const provider: Provider = {
        name: 'scripted',
        respond: (prompt) => (heard.push(prompt.messages.map(({ role }) => role).join()), parrot.respond(prompt)),
      };
      const tool = { handler: (_, { context }) => heard.push(context) };
      const { run } = bank({ ledger, tool, assistant: { provider, historyLimit } });
      const thread = randomUUID();
      for (const text of [pay(1), 'Hi', pay(200), pay(2, 300)]) {
        const { interrupts } = await run({ ...say(thread, text), context: [{ value: `on ${text}` }] });
        if (interrupts.length) await run(answer(thread, interrupts));
      }
      return heard;
    };
    const { view } = counting(open());
    const { saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages } = view;
    for (const limit of [1, 2, 3, 4, 5]) {
      const whole = await hear({ saveCall, findCall, listCalls, listOverdue, saveMessage, listMessages }, limit);
      assert.deepEqual(await hear(open(), limit), whole);
    }
  });

  it('reads no more for a plan and its step as the conversation grows', async () => {
    const readAfter = async (count: number) => {
      const { view, tally } = counting(open());
      const { tool, paid } = payTool();
      const assistant = createAssistant({ tools: [tool], provider: parrot, historyLimit: 4 });
      const session = { ...scopeOf(randomUUID()), ledger: view };
      const carryOut = async (...ids: string[]) => {
        const steps = ids.map((id) => ({ id, name: 'pay', args: { amount: 1, to: id } }));
        const { request, version } = await assistant.proposePlan({ id: 'p', title: 'Pay', steps }, session);
        const decisions = request!.tools.map((call) => ({ id: (call as { id: string }).id, approved: true }));
        await assistant.executePlan({ requestId: request!.id!, decisions }, session);
        return version;
      };
      await carryOut('a');
      await bank({ ledger: open() }).run(say(session.conversationId, 'Hi'));
      await chatter(open(), session.conversationId, count);
      await carryOut('a', 'b');
      tally.read = 0;
      assert.deepEqual([await carryOut('a', 'b', 'c'), paid.map(({ to }) => to)], [3, ['a', 'b', 'c']]);
      return tally.read;
    };
    assert.equal(await readAfter(60), await readAfter(10));
  });

  it('reads no more for a turn with a remote agent as the conversation grows, and knows its old messages', async () => {
    const readAfter = async (count: number) => {
      const { view, tally } = counting(open());
      const sent: Turn[] = [];
      const verdicts: unknown[] = [];
      const transport: Transport = {
        async *send(_, turn) {
          sent.push(turn);
          yield { type: 'request', request: { id: randomUUID(), tools: [{ id: randomUUID(), name: 'pay' }] } };
        },
        async *decide(verdict) {
          verdicts.push(verdict);
          yield { type: 'outcome', callId: verdict.decisions[0]!.id, status: 'succeeded' };
        },
      };
      const assistant = remoteAssistant({ transport, historyLimit: 6 });
      const handler = createHandler({ assistant, ledger: view, identify: () => 'ann' });
      const run = (body: object) => readRun(handler(post('https://bank.example/', body)));
      const thread = randomUUID();
      const approval = answer(thread, (await run(say(thread, 'Pay', 'old'))).interrupts);
      await run(approval);
      await chatter(open(), thread, count);
      tally.read = 0;
      const { interrupts } = await run(say(thread, 'Pay again'));
      assert.deepEqual((await run(answer(thread, interrupts))).statuses, ['succeeded']);
      const { read } = tally;
      await run(say(thread, 'Pay', 'old'));
      assert.deepEqual((await run(approval)).statuses, ['succeeded']);
      assert.deepEqual([sent.length, verdicts.length, sent[1]!.history.length], [2, 2, 6]);
      assert.equal(Number.parseInt(sent[1]!.messageId!.slice(-12), 16), count + 2);
      return read;
    };
    assert.equal(await readAfter(60), await readAfter(10));
  });

  it('finds every version of a plan, while searches race and some of their notes are lost', async () => {
    const [ledger, scope] = [open() as IndexingLedger, scopeOf(randomUUID())];
    let writes = 0;
    const saveState: Ledger['saveState'] = async (...given) => ++writes % 3 > 0 && ledger.saveState(...given);
    const flaky = { ...ledger, saveState, sliceMessages: ledger.sliceMessages.bind(ledger) } as IndexingLedger;
    flaky.findState = ledger.findState.bind(ledger);
    // The last two share a key.
    const planIds = ['p', 'q.', 'q1a'];
    const searches = [];
    for (let round = 0; round < 18; round++) {
      const plan = { id: planIds[round % 3]!, title: 'Pay', version: Math.floor(round / 3) + 1 };
      const reply = { role: 'assistant' as const, text: 'Done', calls: [] };
      await ledger.saveMessage(scope, 2 * round, { ...reply, id: `plan${round}`, plan });
      await ledger.saveMessage(scope, 2 * round + 1, { ...reply, id: `reply${round}` });
      searches.push(indexedVersions(flaky, scope, plan.id, 2 * round + 2).then(({ length }) => length - plan.version));
      if (round % 4 > 1) await Promise.all(searches);
    }
    assert.deepEqual(await Promise.all(searches), Array(18).fill(0));
  });

  it("knows a plan's completed step, however long ago that was", async () => {
    const { tool, paid } = payTool();
    const assistant = createAssistant({ tools: [tool], provider: scriptedProvider(() => 'Hello'), historyLimit: 2 });
    const session = { ...scopeOf(randomUUID()), ledger: open() };
    const step = (id: string) => ({ id, name: 'pay', args: { amount: 1, to: 'Bob' } });
    const { request } = await assistant.proposePlan({ id: 'p', title: 'Pay', steps: [step('one')] }, session);
    const decisions = request!.tools.map((call) => ({ id: (call as { id: string }).id, approved: true }));
    await assistant.executePlan({ requestId: request!.id!, decisions }, session);
    await bank({ ledger: open() }).run(say(session.conversationId, 'Hi'));
    await chatter(open(), session.conversationId, 10);
    // Notes that are left from messages which were deleted by hand must not hide the first version.
    const { version = 0 } = (await open().findState!(scopeOf(session.conversationId), 'plans')) ?? {};
    const mark = { version: version + 1, value: { position: 7, id: 'gone' } };
    await open().saveState!(scopeOf(session.conversationId), 'plans', mark);
    const next = await assistant.proposePlan({ id: 'p', title: 'Pay', steps: [step('one'), step('two')] }, session);
    assert.deepEqual([next.version, next.steps.map(({ id }) => id), paid.length], [2, ['two'], 1]);
  });
}
