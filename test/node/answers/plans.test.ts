import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { CallRecord } from '../../../src/assistant/calls/ledger.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, scriptedProvider, type Plan, type PlanState, type ToolCall } from '../../../src/core.js';
import { latch } from '../assistant/support/fixtures.js';
import { inBothHomes } from '../assistant/support/homes.js';
import { desk, planOf, SELECTED, statuses } from './support.js';

/** Proposes the plan that a message gives as JSON. */
const planner = scriptedProvider(({ text, results }) => (results.length ? 'Over.' : { plan: JSON.parse(text) }));
const ALL = [true, true, true];

function fail(): never {
  throw new Error('The bank is closed.');
}

inBothHomes('a plan', (start) => {
  async function setUp(overrides = {}) {
    const made = desk(overrides);
    const client = await start(made.tools, { collectors: made.collectors, provider: planner });
    const propose = (plan: Plan = planOf('a', 'b', 'c')) => {
      client.context = { ...made.record };
      return client.send(JSON.stringify(plan));
    };
    return { ...made, client, propose };
  }

  it('is one request, and its steps run in order, each on the context that the last one left', async () => {
    const { client, propose, ran } = await setUp();
    const asked = await propose();
    assert.equal(asked.request!.message, 'Mend it (version 1)');
    assert.deepEqual(
      asked.calls.map(({ dependsOn }) => dependsOn),
      [undefined, ['change'], ['change#2']],
    );
    assert.deepEqual(ran, []);
    assert.deepEqual(statuses(await client.decide(asked.verdict(ALL))), ['succeeded', 'succeeded', 'succeeded']);
    assert.deepEqual(
      ran.map(({ context }) => context),
      [1, 2, 3].map((revision) => ({ id: 'A', revision })),
    );
  });

  it('runs steps that need no other one at a time, so that they do not make each other stale', async () => {
    const { client, propose, whats } = await setUp();
    const plan = planOf('a', 'b', 'c');
    plan.steps[2]!.dependsOn = [];
    await client.decide((await propose(plan)).verdict(ALL));
    assert.deepEqual(whats(), ['a', 'b', 'c']);
  });

  it('applies nothing again when the approval is repeated', async () => {
    const { client, propose, whats } = await setUp();
    const verdict = (await propose()).verdict(ALL);
    await client.decide(verdict);
    assert.deepEqual(statuses(await client.decide(verdict)), ['succeeded', 'succeeded', 'succeeded']);
    assert.deepEqual(whats(), ['a', 'b', 'c']);
  });

  it('skips every step, with the reason, if the revision changed before the confirmation', async () => {
    const { client, propose, record, ran } = await setUp();
    const asked = await propose();
    record.revision = 7;
    const done = await client.decide(asked.verdict(ALL));
    assert.deepEqual([statuses(done), ran], [['skipped', 'skipped', 'skipped'], []]);
    for (const { text } of done.ends) assert.match(text!, /stale: revision was 1, and is now 7/);
  });

  it('stops at a change by someone else during a step', async () => {
    const { client, propose, record, during } = await setUp();
    during.a = () => record.revision++;
    assert.deepEqual(statuses(await client.decide((await propose()).verdict(ALL))), [
      'succeeded',
      'skipped',
      'skipped',
    ]);
  });

  it('stops where it cannot be checked', async () => {
    let checks = 0;
    const { client, propose, ran } = await setUp({ current: () => (checks++ ? fail() : {}) });
    const done = await client.decide((await propose()).verdict(ALL));
    assert.match(done.ends[0]!.text!, /could not be checked/);
    assert.deepEqual(ran, []);
  });

  it('is retried as a new version, without what is done, and under the same command id', async () => {
    const { client, propose, ran, during, whats } = await setUp();
    during.b = fail;
    assert.deepEqual(statuses(await client.decide((await propose()).verdict(ALL))), ['succeeded', 'failed', 'skipped']);
    delete during.b;
    const again = await propose();
    assert.deepEqual([again.request!.message, again.calls.length, ran.length], ['Mend it (version 2)', 2, 2]);
    await client.decide(again.verdict(ALL));
    assert.deepEqual(whats(), ['a', 'b', 'b', 'c']);
    assert.equal(ran[2]!.id, ran[1]!.id);
    assert.equal(new Set(ran.map(({ id }) => id)).size, 3);
    await assert.rejects(propose(), /already done/);
  });

  it('gives a step with other arguments another command id, and refuses to redo a completed one', async () => {
    const { client, propose, ran, during } = await setUp();
    during.b = fail;
    await client.decide((await propose()).verdict(ALL));
    await client.decide((await propose()).verdict([{ config: { what: 'x' } }, false]));
    assert.notEqual(ran[2]!.id, ran[1]!.id);
    const changed = planOf('a', 'c');
    changed.steps[0]!.args = { what: 'z' };
    await assert.rejects(propose(changed), /"a".*already ran with other arguments/);
  });

  it('goes on under another label, but not on another selection, once a step has started', async () => {
    for (const current of [({ id }) => ({ revision: id === 'A' ? 2 : 1 }), ({ id }) => ({ id }), undefined]) {
      let hasRun = false;
      const { client, propose } = await setUp({ current: current && ((named) => (hasRun ? current(named) : {})) });
      await client.decide((await propose()).verdict([true, false, false]));
      hasRun = true;
      const again = (context) => Object.assign(client, { context }).send(JSON.stringify(planOf('a', 'b', 'c')));
      await assert.rejects(again({ id: 'B', revision: 1 }), /another selection/);
      await assert.rejects(again(undefined), /another selection/);
      assert.equal((await again({ id: 'A', revision: 2, label: 'Mended' })).calls.length, 2);
    }
  });

  it("gives no failed step's command id to another record", async () => {
    const { client, propose, record, during } = await setUp();
    during.a = fail;
    await client.decide((await propose()).verdict(ALL));
    record.id = 'B';
    await assert.rejects(propose(), /another selection/);
  });

  it('moves to another selection while no step has started', async () => {
    const { propose, record } = await setUp();
    await propose();
    record.id = 'B';
    assert.equal((await propose()).request!.message, 'Mend it (version 2)');
  });

  it('is refused, without the cause, where its context cannot be checked', async () => {
    await assert.rejects((await setUp({ current: fail })).propose(), /selection could not be checked\.$/);
  });

  it('is refused whole for any fault', async () => {
    const { client, propose } = await setUp();
    const withStep = (step: object) => ({
      ...planOf(),
      steps: [...planOf('a').steps, { ...planOf('b').steps[0]!, ...step }],
    });
    for (const [plan, message] of [
      [planOf(), /plan.steps\[0\] is missing/],
      [planOf(...'abcdefghijklmnopqrstu'), /21 steps. The limit is 20/],
      [planOf('a', 'a'), /Two steps/],
      [withStep({ name: 'wipe' }), /"b".*no tool named "wipe"/],
      [withStep({ args: { what: 1 } }), /"b".*what:/],
      [withStep({ dependsOn: ['b'] }), /depends on "b"/],
    ] as const) {
      await assert.rejects(propose(plan), message);
    }
    client.context = { id: 'A', revision: 0 };
    await assert.rejects(client.send(JSON.stringify(planOf('a'))), /out of date/);
  });
});

describe("a host's own plan", () => {
  const session = { conversationId: 't', context: SELECTED };
  const stepsOf = ({ steps }: PlanState) => steps.map(({ status }) => status);
  const approval = ({ request }: PlanState) => ({
    requestId: request!.id!,
    decisions: (request!.tools as ToolCall[]).map(({ id }, index) => ({ id, key: `k${index}`, approved: true })),
  });
  function setUp() {
    const made = desk();
    return { ...made, assistant: createAssistant({ ...made, provider: scriptedProvider(fail), onError() {} }) };
  }

  it('reports live steps, and runs once however often it is executed', async () => {
    const { assistant, whats } = setUp();
    const proposed = await assistant.proposePlan(planOf('a', 'b'), session);
    assert.deepEqual(stepsOf(proposed), ['pending', 'pending']);
    const heard: string[] = [];
    const onOutcome = ({ key, status }) => key === 'k1' && heard.push(status);
    const states = await Promise.all(
      [{ ...session, onOutcome }, session, session].map((given) => assistant.executePlan(approval(proposed), given)),
    );
    for (const state of states) assert.deepEqual(stepsOf(state), ['succeeded', 'succeeded']);
    assert.deepEqual(
      [whats(), heard],
      [
        ['a', 'b'],
        ['queued', 'running', 'succeeded'],
      ],
    );
  });

  it('runs one step at a time where two approvals each claim some', async () => {
    const { assistant, whats } = setUp();
    const kept = { ...session, ledger: new MemoryLedger() };
    const plan = planOf('a', 'b');
    plan.steps[1]!.dependsOn = [];
    const decision = approval(await assistant.proposePlan(plan, kept));

    // The first approval's claim on the second step is slow, so the second approval gets it.
    const [started, claimed] = [latch(), latch()];
    const slow: MemoryLedger = new Proxy(kept.ledger, {
      get: (ledger, key: keyof MemoryLedger) =>
        key === 'saveCall'
          ? async (record: CallRecord) => {
              if (record.args.what === 'b') await (started.open(), claimed.reached);
              return ledger.saveCall(record);
            }
          : ledger[key].bind(ledger),
    });
    const first = assistant.executePlan(decision, { ...kept, ledger: slow });
    await started.reached;
    const second = assistant.executePlan(decision, { ...kept, onOutcome: () => setImmediate(claimed.open) });
    for (const state of await Promise.all([first, second]))
      assert.deepEqual(stepsOf(state), ['succeeded', 'succeeded']);
    assert.deepEqual(whats(), ['a', 'b']);
  });

  it('needs a new confirmation for a new version, and from its own user', async () => {
    const { assistant, whats } = setUp();
    const first = await assistant.proposePlan(planOf('a'), session);
    const second = await assistant.proposePlan(planOf('a', 'b'), session);
    assert.deepEqual(stepsOf(await assistant.executePlan(approval(first), session)), ['declined']);
    const crossed = { ...approval(first), requestId: second.request!.id! };
    await assert.rejects(assistant.executePlan(crossed, session), /not on record/);
    await assert.rejects(assistant.executePlan(approval(second), { ...session, user: 'eve' }), /not on record/);
    assert.deepEqual([second.version, whats()], [2, []]);
  });

  it('is not proposed again after a crash inside a step', async () => {
    const { assistant } = setUp();
    const kept = { ...session, ledger: new MemoryLedger() };
    await assistant.proposePlan(planOf('a'), kept);
    const [record] = await kept.ledger.listCalls({ user: '' });
    await kept.ledger.saveCall({ ...record!, version: 2, status: 'running', deadline: 0 });
    await assert.rejects(assistant.proposePlan(planOf('a'), kept), /may already have taken effect/);
  });

  it('is not proposed again where a step went on past its question, and does not repeat it once it has succeeded', async () => {
    for (const [status, refusal] of [
      ['pending', /may already have taken effect/],
      ['declined', /may already have taken effect/],
      ['expired', /may already have taken effect/],
      ['succeeded', /already done/],
    ] as const) {
      const { assistant } = setUp();
      const kept = { ...session, ledger: new MemoryLedger() };
      await assistant.proposePlan(planOf('a'), kept);
      const [record] = await kept.ledger.listCalls({ user: '' });
      await kept.ledger.saveCall({ ...record!, version: 2, status, wentOn: true });
      await assert.rejects(assistant.proposePlan(planOf('a'), kept), refusal);
    }
  });

  it("is refused where no collector's schema fits its context, and the host hears why", async () => {
    const errors: Error[] = [];
    const assistant = createAssistant({
      ...desk(),
      provider: planner,
      onError: (error) => errors.push(error as Error),
    });
    const context = { id: 'A', revision: '1' };
    await assert.rejects(assistant.proposePlan(planOf('a'), { ...session, context }), /could not be checked/);
    await assert.rejects(assistant.explain({ question: 'Why?', context }), /Select something/);
    assert.equal(errors.length, 2);
    for (const { message } of errors) assert.match(message, /The record: context\.revision: .*expected number/);
    assert.equal((await assistant.proposePlan(planOf('a'), { conversationId: 't' })).version, 1);
  });

  it('names what is wrong with a session or a decision', async () => {
    const { assistant } = setUp();
    const { request } = await assistant.proposePlan(planOf('a'), session);
    await assert.rejects(assistant.proposePlan(planOf('a'), undefined as never), /session is missing/);
    await assert.rejects(assistant.cancelSession({} as never), /session\.conversationId is missing/);
    await assert.rejects(assistant.executePlan(request as never, session), /decision\.requestId is missing/);
  });

  it("leaves a chat's conversation to the chat, which alone can store a change", async () => {
    const assistant = createAssistant({ ...desk(), provider: planner });
    const turn = { conversationId: 't', history: [], signal: new AbortController().signal, saveState() {} };
    for await (const event of assistant.send(JSON.stringify(planOf('a')), turn as never)) assert.ok(event.type);
    await assert.rejects(assistant.cancelSession(session), /resetToolConfirmation/);
  });

  it('is cancelled while it waits', async () => {
    const { assistant } = setUp();
    const proposed = await assistant.proposePlan(planOf('a'), session);
    await assistant.cancelSession(session);
    assert.deepEqual(stepsOf(await assistant.executePlan(approval(proposed), session)), ['declined']);
  });

  it('is cancelled while it runs', async () => {
    const { assistant, during, whats } = setUp();
    const started = latch();
    during.b = (signal) => new Promise((_, reject) => (started.open(), (signal.onabort = () => reject(signal.reason))));
    const running = assistant.executePlan(
      approval(await assistant.proposePlan(planOf('a', 'b', 'c'), session)),
      session,
    );
    await started.reached;
    await assistant.cancelSession(session);
    assert.deepEqual(
      [stepsOf(await running), whats()],
      [
        ['succeeded', 'stopped', 'stopped'],
        ['a', 'b'],
      ],
    );
  });
});
