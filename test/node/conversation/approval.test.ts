// The chat's side of a call that awaits approval, on a scripted transport.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { latch } from '../assistant/support/fixtures.js';
import { chatWith, payment, scripted, tick } from './support.js';

const awaiting = { status: 'awaiting', approval: { by: ['manager'] } };
const withdrawn = { status: 'declined', approval: { by: ['manager'], withdrawn: true } };
const recorded = (report) => [{ id: 'r1-call', name: 'pay', args: { amount: 200 }, ...report }];

async function confirmed(t, check, decide = () => [{ type: 'outcome', callId: 'r1-call', ...awaiting }]) {
  const chat = chatWith({ ...scripted({ send: () => [{ type: 'on-record' }, payment()], decide }), check });
  t.after(() => chat.turns.pause());
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  return chat;
}

it('keeps looking for days, through failures, and at least every 15 seconds', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  let look = () => recorded(awaiting);
  const chat = await confirmed(t, async () => look());
  const pass = async (ms) => (t.mock.timers.tick(ms), await tick());
  for (let hour = 0; hour < 70; hour++) await pass(3_600_000);
  look = () => assert.fail('Offline');
  for (let count = 0; count < 50; count++) await pass(15_000);
  assert.deepEqual([chat.statuses(), chat.errors()], [['awaiting'], []]);
  look = () => recorded({ status: 'succeeded' });
  await pass(15_000);
  assert.deepEqual(chat.statuses(), ['succeeded']);
});

it('is not taken back to awaiting by a look that a withdrawal overtook', async (t) => {
  let answerLook;
  const chat = await confirmed(t, async ({ withdraw }) =>
    withdraw ? recorded(withdrawn) : new Promise((resolve) => (answerLook = resolve)),
  );
  const looking = chat.turns.verify();
  await chat.act({ type: 'withdraw', key: 'pay' });
  answerLook(recorded(awaiting));
  await looking;
  assert.deepEqual(chat.statuses(), ['declined']);
});

it("does not blame the line for an approver's decline that followed a lost answer", async (t) => {
  const approval = { by: ['manager'], decision: { approved: false, name: 'Dana' } };
  const chat = await confirmed(
    t,
    async () => recorded({ status: 'declined', approval }),
    () => [new Error('Lost')],
  );
  assert.deepEqual(chat.statuses(), ['unknown']);
  await chat.turns.verify();
  const [row] = chat.card().rows;
  assert.deepEqual([row.status, row.approval, row.undelivered], ['declined', approval, undefined]);
});

it('says that a lost confirmation ran nothing, unless its handler had gone on without it', async (t) => {
  for (const [notes, undelivered] of [
    [undefined, true],
    [[{ code: 'runWentOn', message: 'It may have taken effect.' }], undefined],
  ]) {
    const check = async () => recorded({ status: 'expired', notes });
    const chat = await confirmed(t, check, () => [new Error('Lost')]);
    await chat.turns.verify();
    assert.deepEqual([chat.statuses(), chat.card().rows[0].undelivered], [['expired'], undelivered]);
  }
});

it('looks for the decision in a tab that only heard of the call from another', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const first = await confirmed(t, async () => recorded(awaiting));
  first.turns.pause();
  const second = chatWith({ ...scripted(), check: async () => recorded({ status: 'succeeded' }) });
  const conversation = first.store.state.conversation;
  second.store.dispatch({ type: 'adopt', conversation: { ...conversation, entries: [] } });
  await tick();
  second.store.dispatch({ type: 'adopt', conversation });
  await tick();
  assert.deepEqual(second.statuses(), ['awaiting']);
  t.mock.timers.tick(15_000);
  await tick();
  assert.deepEqual(second.statuses(), ['succeeded']);
});

it('learns of an approval during a long turn, whose end casts no doubt on the call', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] });
  const answer = latch();
  const replies = [[{ type: 'on-record' }, payment()], [answer.reached]];
  const approval = { by: ['manager'], decision: { approved: true, name: 'Dana' } };
  const chat = chatWith({
    ...scripted({ send: () => replies.shift(), decide: () => [{ type: 'outcome', callId: 'r1-call', ...awaiting }] }),
    check: async () => recorded({ status: 'running', approval }),
  });
  t.after(() => chat.turns.pause());
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  const turn = chat.turns.send('Write an essay');
  await tick();
  t.mock.timers.tick(15_000);
  await tick();
  assert.deepEqual([chat.statuses(), chat.store.state.turn], [['running'], 'running']);
  answer.open();
  await turn;
  assert.deepEqual(chat.statuses(), ['running']);
});
