// A second approver, through the handler and on PGlite. The model is scripted.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { mcpTools } from '../../../src/mcp.js';
import { sqlLedger, sweep } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { latch, parrot, pay, payTool, until } from '../assistant/support/fixtures.js';
import { confirm, over500, verdictOn } from './support/approvers.js';
import { bank, refusalOf, textOf } from './support/bank.js';
import { calling, serveShop } from './support/mcp.js';
import { office } from './support/office.js';
import { answer, readRun, say } from './support/wire.js';

const db = new PGlite();
const ledger = await sqlLedger(db);
after(() => db.close());

const open = (options = {}) => office({ ledger, ...options });
const outcomesOf = ({ events }) => events.flatMap(({ metadata }) => metadata?.outcome ?? []);
const statusOf = async (response) => (await (await response).json()).status;
const chained = (...amounts) =>
  JSON.stringify(
    amounts.map((amount, index) => ({
      id: `c${index}`,
      name: 'pay',
      args: { amount, to: 'Bob' },
      dependsOn: index ? [`c${index - 1}`] : [],
    })),
  );

describe('An approval rule', () => {
  it('judges the edit, and two managers who approve at once pay once, as the person who asked', async () => {
    const [events, callers] = [[], []];
    const permission = (_, { user, roles }) => (callers.push([user, roles]), 'allow');
    const suggestConfirmationUI = ({ amount }) => ({ success: true, ui: { type: 'card', title: `For ${amount}` } });
    const ann = open({ onEvent: ({ type }) => events.push(type), tool: { permission, suggestConfirmationUI } });
    const { interrupts } = await ann.propose(pay(100));
    const held = await ann.confirm(interrupts, { approved: true, editedArgs: { amount: 900, to: 'Bob' } });
    assert.deepEqual([held.statuses, outcomesOf(held)[0].approval.by, ann.paid], [['awaiting'], ['manager'], []]);
    assert.match(textOf(held), /has not run\. It waits for approval by: manager/);
    const waiting = await ann.record();
    assert.equal(Math.round((waiting.deadline - Date.now()) / 3_600_000), 72);
    assert.deepEqual([waiting.approval.card.ui.title, waiting.approval.card.editable], ['For 900', false]);

    const answers = await Promise.all(['manager-dana', 'manager-eli'].map((approver) => ann.decide(approver)));
    assert.ok(answers.every(({ ok }) => ok));
    const { status, proposed, args, approval, trail } = await ann.ended();
    assert.deepEqual([status, proposed.amount, args.amount, ann.paid], ['succeeded', 100, 900, [args]]);
    assert.equal(trail.map((step) => step.status).join(), 'pending,awaiting,queued,running,succeeded');
    assert.deepEqual(new Set(callers.map(String)), new Set([`${ann.user},ann`]));
    assert.equal(
      events.filter((type) => type !== 'turn-ended').join(),
      'call-proposed,call-decided,call-awaiting,call-reviewed,call-ended',
    );

    const next = await ann.propose('And now?');
    assert.match(textOf(next), new RegExp(`900.*"${approval.decision.by.name}" has since given.\nPaid 900`, 's'));
    assert.deepEqual([next.statuses, (await ann.propose('Again?')).statuses], [['succeeded'], []]);
  });

  it('lets an edit below the limit run at once, and implies a card above it', async () => {
    const ann = open({ tool: { suggestConfirmation: false } });
    const { interrupts } = await ann.propose(pay(900));
    const done = await ann.confirm(interrupts, { approved: true, editedArgs: { amount: 20, to: 'Bob' } });
    assert.deepEqual([done.statuses, (await ann.propose(pay(30))).statuses], [['succeeded'], ['succeeded']]);
  });

  const broken = [{}, { by: '' }, { by: [] }, { by: [' '] }, { by: 7 }, { by: 'a', expiresIn: 0 }, true, 'manager', 0];
  it('denies where it throws or names nobody, at the proposal and after an edit', async () => {
    for (const rule of [() => Promise.reject(new Error('db.internal')), ...broken.map((terms) => () => terms)]) {
      const ann = open({ tool: { approval: ({ amount }) => (amount > 500 ? rule() : undefined) } });
      assert.deepEqual((await ann.propose(pay(900))).statuses, ['declined']);
      const { interrupts } = await ann.propose(pay(100));
      const edit = { approved: true, editedArgs: { amount: 900, to: 'Bob' } };
      await assert.rejects(ann.confirm(interrupts, edit), /422.*not permitted/);
      assert.deepEqual([ann.paid, ann.faults.length], [[], 2]);
    }
  });

  it('stops start-up where it is wrong, or the ledger cannot list what awaits', () => {
    for (const approval of broken) assert.throws(() => payTool({ approval }), /approval/);
    assert.throws(() => bank({ tool: { approval: over500 }, ledger: new MemoryLedger() }), /listAwaiting\(\)/);
    assert.throws(() => open({ canApprove: true }), /canApprove must be a function/);
  });

  it('tells a client that has not declared `awaiting` of `confirmed`, with a sentence', async () => {
    const ann = open();
    const [told] = outcomesOf(await ann.run(answer(ann.threadId, (await ann.propose()).interrupts), ann.user));
    assert.deepEqual([told.status, told.text], ['confirmed', 'This has not run yet. It awaits approval by: manager.']);
  });
});

describe('A call that awaits approval', () => {
  it('outlasts a repeated confirmation, a new message, and the process', async () => {
    const ann = open();
    const { interrupts } = await ann.propose();
    await ann.confirm(interrupts);
    const other = await ann.confirm(interrupts, { approved: true, editedArgs: { amount: 5, to: 'Bob' } });
    assert.deepEqual([other.statuses, outcomesOf(other)[0].elsewhere.args.amount], [['awaiting'], 900]);
    const resume = interrupts.map(({ id }) => ({ interruptId: id, status: 'cancelled' }));
    assert.deepEqual((await ann.run({ ...confirm(ann.threadId, []), resume }, ann.user)).statuses, ['awaiting']);
    assert.match(await ann.heard(), /has not run/);
    await ann.handler.close();

    const next = open();
    await next.send(await verdictOn(await ann.record(), 'manager-dana'), 'manager-dana', 'approval');
    assert.deepEqual([(await ann.ended()).status, next.paid.length, ann.paid], ['succeeded', 1, []]);
  });

  it('is closed to a stranger, the person who asked, and whoever `canApprove` refuses', async () => {
    const canApprove = ({ id }) => (id === 'manager-broken' ? assert.fail('down') : id !== 'manager-abroad');
    const ann = open({ user: 'manager-ann', canApprove });
    await ann.ask();
    const record = await ann.record();
    const never = await ann.send(await verdictOn({ ...record, id: 'none' }, 'bob'), 'bob', 'approval');
    const refusal = [never.status, await never.text()];
    const danas = await verdictOn(record, 'manager-dana');
    for (const who of ['bob', 'manager-ann', 'manager-abroad', 'manager-broken']) {
      for (const response of [
        await ann.decide(who),
        await ann.decide(who, false),
        await ann.send(danas, who, 'approval'),
      ])
        assert.deepEqual([response.status, await response.text()], refusal);
    }
    assert.equal((await ann.withdraw('manager-dana')).status, 403);
    assert.deepEqual([refusal[0], await ann.record(), ann.paid], [404, record, []]);
  });

  const endings = {
    declined: [(ann) => ann.decide('manager-eli', false, 'Too much'), /"Manager-eli", declined.*reason: "Too much"/],
    withdrawn: [(ann) => ann.withdraw(), /withdrew this call/],
    'declined on a card that was still open': [
      (ann, interrupts) => ann.confirm(interrupts, { approved: false }),
      /withdrew this call/,
    ],
    cancelled: [(ann) => ann.send({ threadId: ann.threadId }, ann.user, 'cancel'), /withdrew this call/],
  };
  for (const [name, [end, words]] of Object.entries(endings)) {
    it(`never runs once it is ${name}, and the model hears so`, async () => {
      const ann = open();
      const { interrupts } = await ann.propose();
      await ann.confirm(interrupts);
      await end(ann, interrupts);
      assert.equal(await statusOf(ann.decide()), 'declined');
      assert.deepEqual((await ann.confirm(interrupts)).statuses, ['declined']);
      assert.match(await ann.heard(), words);
      assert.deepEqual(ann.paid, []);
    });
  }

  it('expires, whether an approver, the model or a sweep finds it so', async () => {
    const finders = [
      async (ann) => assert.equal(await statusOf(ann.decide()), 'expired'),
      async (ann) => assert.match(await ann.heard(), /Nobody approved this call in time/),
      () => sweep(ledger),
    ];
    for (const find of finders) {
      const ann = open({ tool: { approval: { by: ['clerk', 'manager'], expiresIn: 1 } } });
      await ann.ask();
      await sleep(5);
      await find(ann);
      assert.deepEqual([(await ann.record()).status, ann.paid], ['expired', []]);
    }
  });

  it('cannot be withdrawn once it is approved, and close() waits for it', async () => {
    const [started, release] = [latch(), latch()];
    const ann = open({ tool: { handler: async () => (started.open(), await release.reached, { paid: true }) } });
    await ann.ask();
    await ann.decide();
    await started.reached;
    const [told] = (await (await ann.withdraw()).json()).calls;
    assert.deepEqual([told.status, told.approval.decision], ['running', { approved: true, name: 'Manager-dana' }]);
    assert.match(await ann.heard(), /under way/);
    const closing = ann.handler.close();
    assert.equal(await Promise.race([closing, sleep(50, 'open')]), 'open');
    release.open();
    await closing;
    assert.equal((await ann.record()).status, 'succeeded');
  });

  it('stays as it is on a server that is closing', async () => {
    const ann = open();
    await ann.ask();
    await ann.handler.close();
    assert.deepEqual(
      [await refusalOf(ann.decide()), (await ann.record()).status],
      [[503, 'serverClosing'], 'awaiting'],
    );
  });

  for (const [check, toolFor] of Object.entries({
    permission: (isAllowed) => ({ permission: () => (isAllowed() ? 'allow' : 'deny') }),
    card: (isAllowed) => ({ suggestConfirmationUI: () => ({ success: isAllowed() }) }),
  })) {
    it(`does not run if its ${check} has come to forbid it`, async () => {
      let isAllowed = true;
      const ann = open({ tool: toolFor(() => isAllowed) });
      await ann.ask();
      isAllowed = false;
      assert.deepEqual([await statusOf(ann.decide()), ann.paid], ['declined', []]);
      assert.match(await ann.heard(), /did not run.*(not permitted|blocked)/);
    });
  }

  it('is withdrawn with its conversation, also after a crash, and gone when that is erased', async () => {
    const [deleted, crashed, erased] = [open(), open(), open()];
    for (const ann of [deleted, crashed, erased]) await ann.ask();
    await deleted.send({ threadId: deleted.threadId }, deleted.user, 'delete');
    assert.equal((await deleted.record()).approval.withdrawn, true);
    await ledger.deleteConversation({ user: crashed.user, conversationId: crashed.threadId });
    assert.equal(await statusOf(crashed.decide()), 'declined');
    const verdict = await verdictOn(await erased.record(), 'manager-dana');
    await erased.handler.erase({ user: erased.user });
    assert.equal((await erased.send(verdict, 'manager-dana', 'approval')).status, 404);
    assert.deepEqual([deleted.paid, crashed.paid, erased.paid], [[], [], []]);
  });
});

describe('Approval among other calls', () => {
  it('lets the rest of a batch run, and skips what needs the awaiting call', async () => {
    assert.deepEqual((await open().ask(pay(900, 200))).statuses, ['awaiting', 'succeeded']);
    const ann = open();
    const [held, skipped] = outcomesOf(await ann.ask(chained(900, 200)));
    assert.deepEqual([held.status, skipped.status, ann.paid], ['awaiting', 'skipped', []]);
    assert.match(skipped.text, /"pay" awaits approval/);
  });

  it('keeps the order of calls that both await, and skips one whose need was declined', async () => {
    for (const approved of [true, false]) {
      const ann = open();
      await ann.ask(chained(900, 800));
      const [first, second] = ['c0', 'c1'].map(async (id) => (await ann.records()).findIndex((call) => call.id === id));
      assert.deepEqual(await refusalOf(ann.decide('manager-dana', true, '', await second)), [422, 'runApproveFirst']);
      await ann.decide('manager-dana', approved, '', await first);
      await ann.decide('manager-dana', true, '', await second);
      assert.equal((await ann.ended(await second)).status, approved ? 'succeeded' : 'skipped');
      assert.equal(ann.paid.map(({ amount }) => amount).join(), approved ? '900,800' : '');
    }
  });

  it('is refused in a plan, also after an edit', async () => {
    const planOf = (amount) => ({
      id: 'p',
      title: 'Pay',
      steps: [{ id: 's', name: 'pay', args: { amount, to: 'Bob' } }],
    });
    const provider = scriptedProvider(({ text, results }) =>
      results.length ? 'Done.' : { plan: planOf(Number(text)) },
    );
    const [large, edited] = [open({ assistant: { provider } }), open({ assistant: { provider } })];
    const [denied] = outcomesOf(await large.propose('900'));
    assert.deepEqual([denied.status, denied.notes[0].code], ['declined', 'runApprovalInPlan']);
    const edit = { approved: true, editedArgs: { amount: 900, to: 'Bob' } };
    await assert.rejects(edited.confirm((await edited.propose('100')).interrupts, edit), /422.*step of a plan/);
    assert.deepEqual([large.paid, edited.paid], [[], []]);
  });

  it('stops a handler that asks after it, and claims nothing of one that goes on', async () => {
    for (const method of ['ask', 'requestConfirmation']) {
      const asks = (_, call) => call[method]({ hint: 'Sure?' });
      const goesOn = (...given) => new Promise(() => asks(...given)).catch(() => 'Paid anyway.');
      for (const [handler, ending, advice] of [
        [asks, ['stopped', 'runAskedAfterApproval'], /^$/],
        [goesOn, ['unknown', 'runWentOn'], /Ask outside try/],
      ]) {
        const ann = open({ tool: { handler } });
        await ann.ask();
        await ann.decide();
        const { status, display } = await ann.ended();
        assert.deepEqual([status, display.notes[0].code], ending);
        assert.match(String(ann.faults), advice);
      }
    }
  });

  /** Approves a person's latest call, and gives the card of the question that then follows it. */
  async function questionAfter(ann, index: number) {
    await Promise.all(['manager-dana', 'manager-eli'].map((approver) => ann.decide(approver, true, undefined, index)));
    await until(() => ann.record(index + 1));
    const address = `https://bank.example/conversation?threadId=${ann.threadId}`;
    const { events } = await readRun(ann.handler(new Request(address, { headers: { 'x-user': ann.user } })));
    return events.find(({ type }) => type === 'interrupt').interrupts;
  }

  it("puts a handler's later questions to the person, and each answer to an approver, and then runs once", async () => {
    const done = [];
    const handler = (_, call) => {
      const { fee } = call.ask({ hint: 'Which fee?', payload: { fee: 0 } });
      if (!call.confirmation) call.requestConfirmation({ hint: 'Sure?' });
      return done.push([fee, call.context]);
    };
    const ann = open({ tool: { handler } });
    const { interrupts } = await ann.run({ ...say(ann.threadId, pay(900)), context: [{ value: 'order 7' }] }, ann.user);
    await ann.confirm(interrupts);
    await ann.heard();
    await ann.confirm(await questionAfter(ann, 0), { approved: true, payload: { fee: 3 } });
    await ann.confirm(await questionAfter(ann, 1));
    const { status, approval, follows } = await ann.record(2);
    assert.deepEqual([status, follows, done], ['awaiting', (await ann.record(1)).id, []]);
    assert.equal(approval.card.hint, 'Which fee? → {"fee":3}\nSure? → ✓');
    await ann.decide('manager-dana', true, undefined, 2);
    assert.equal((await ann.ended(2)).status, 'succeeded');
    assert.deepEqual([done.length, done[0][0], (await ann.records()).length], [1, 3, 3]);
    assert.match(JSON.stringify(done[0][1]), /order 7/);
  });

  it('gives the handler one id through all its questions, so what it guards with that is done once', async () => {
    const ids = [];
    const handler = (_, call) => (ids.push(call.id), call.ask({ hint: 'Sure?' }), call.ask({ hint: 'Quite sure?' }));
    const ann = open({ tool: { handler } });
    await ann.ask();
    for (const index of [0, 1]) await ann.confirm(await questionAfter(ann, index));
    await ann.decide('manager-dana', true, undefined, 2);
    assert.equal((await ann.ended(2)).status, 'succeeded');
    assert.deepEqual(ids, Array(3).fill((await ann.record()).id));
  });

  it('starts no follow-up that a crash kept off the record, when an old message comes again', async () => {
    let [runs, isDown] = [0, false];
    const saveCall = (record) =>
      record.follows ? ((isDown = true), Promise.reject(new Error('Down'))) : ledger.saveCall(record);
    const approval = () => (runs ? undefined : { by: 'manager' });
    const tool = { approval, suggestConfirmation: false, handler: (_, call) => (runs++, call.ask()) };
    const ann = open({ ledger: { ...ledger, saveCall }, tool });
    const message = say(ann.threadId, pay(900));
    await ann.confirm((await ann.run(message, ann.user)).interrupts);
    await ann.decide();
    await until(() => isDown);
    const { statuses } = await ann.run(message, ann.user);
    assert.deepEqual([statuses, runs], [['stopped', 'stopped'], 1]);
  });

  it('shows an approver the answers too where the rule came to apply only after the question', async () => {
    let hasAsked = false;
    const handler = (_, call) => ((hasAsked = true), call.ask({ hint: 'Which fee?', payload: { fee: 0 } }));
    const ann = open({ tool: { handler, approval: () => (hasAsked ? { by: 'manager' } : undefined) } });
    await ann.confirm((await ann.ask()).interrupts, { approved: true, payload: { fee: 3 } });
    const { status, approval } = await ann.record();
    assert.deepEqual([status, approval.card.hint], ['awaiting', 'Which fee? → {"fee":3}']);
  });

  it('does not start a handler unapproved to tell it of a no to such a question', async () => {
    let runs = 0;
    const ann = open({ tool: { handler: (_, call) => (runs++, call.confirmation ?? call.requestConfirmation()) } });
    await ann.ask();
    const { statuses } = await ann.confirm(await questionAfter(ann, 0), { approved: false });
    assert.deepEqual([statuses[0], runs], ['declined', 1]);
  });

  it('asks canApprove once for a decision', async () => {
    let count = 0;
    const ann = open({ canApprove: () => ++count > 0 });
    await ann.ask();
    await ann.decide();
    assert.deepEqual([(await ann.ended()).status, count], ['succeeded', 1]);
  });

  it('claims nothing of an MCP tool that asks after it, since that may go on unanswered', async (t) => {
    const shop = await serveShop(t);
    const { tools, close } = await mcpTools({ url: shop.url }, { tools: { book: { approval: { by: 'manager' } } } });
    t.after(close);
    const ann = open({ assistant: { tools } });
    await ann.ask(calling('book', { show: 'Hamlet' }));
    await ann.decide();
    const { status, display } = await ann.ended();
    assert.deepEqual([status, display.notes[0].code], ['unknown', 'runLeftOpenAfterApproval']);
  });

  it('never puts an approved call back on a card, though what it needs has asked a question', async () => {
    const ann = open({ tool: { handler: (_, call) => call.ask({ hint: 'Sure?' }) } });
    const { interrupts } = await ann.propose(chained(900, 800));
    const answers = [{ approved: true, editedArgs: { amount: 5, to: 'Bob' } }, { approved: true }];
    const resume = interrupts.map(({ id }, index) => ({
      interruptId: id,
      status: 'resolved',
      payload: answers[index],
    }));
    await ann.run({ ...confirm(ann.threadId, []), resume }, ann.user);
    const index = (await ann.records()).findIndex(({ status }) => status === 'awaiting');
    await ann.decide('manager-dana', true, '', index);
    assert.equal((await ann.ended(index)).status, 'skipped');
  });

  it('is refused for a typed secret, which is then stored nowhere', async () => {
    const input = z.object({ pin: z.string().meta({ format: 'password' }).optional() });
    const tool = defineTool({ name: 'unlock', description: '', input, approval: { by: 'manager' }, handler() {} });
    const ann = open({ assistant: { tools: [tool] } });
    const { interrupts } = await ann.propose(calling('unlock'));
    const typed = ann.send(
      confirm(ann.threadId, interrupts, { approved: true, editedArgs: { pin: 'x7391y' } }),
      ann.user,
    );
    await assert.rejects(readRun(typed), /422.*hidden field/);
    assert.doesNotMatch(JSON.stringify(await ann.record()), /x7391y|awaiting/);
  });

  it('is denied in the page, where nobody else can be asked', async () => {
    const { tool, paid } = payTool({ approval: over500 });
    const client = new Client(createAssistant({ tools: [tool], provider: parrot }));
    assert.match((await client.send(pay(900))).ends[0].text, /cannot be asked from here/);
    const edited = (await client.send(pay(100))).verdict([{ config: { amount: 900, to: 'Bob' } }]);
    await assert.rejects(client.decide(edited), /cannot be asked from here/);
    assert.deepEqual(paid, []);
  });

  it('holds for an MCP tool, waits while its server is away, and is void once the tool has changed', async (t) => {
    const shop = await serveShop(t, { modern: true });
    const rules = { 'orders.refund': { permission: 'allow', approval: over500 } };
    const { tools, close } = await mcpTools(
      { url: shop.url, headers: ({ user }) => ({ 'X-User': user }) },
      { tools: rules },
    );
    t.after(close);
    const [ann, bob] = [open({ assistant: { tools } }), open({ assistant: { tools } })];
    for (const person of [ann, bob]) await person.ask(calling('orders.refund', { amount: 900 }));
    shop.state.status = 503;
    assert.deepEqual(await refusalOf(ann.decide()), [422, 'runToolAway']);
    shop.state.status = undefined;
    await ann.decide();
    assert.equal((await ann.ended()).status, 'succeeded');
    shop.state.description = 'Does something else.';
    shop.restart();
    assert.deepEqual([await statusOf(bob.decide()), shop.log], ['skipped', [`refund 900 as ${ann.user}`]]);
  });
});
