// A chat whose backend keeps a record of the conversation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UserFacingError } from '../../../src/model/user-facing-error.js';
import { chatWith, memoryStorage, payment, scripted, tick } from './support.js';

const ON_RECORD = { type: 'on-record' };
const recorded = (id, amount) => ({ id, name: 'pay', args: { amount }, status: 'succeeded' });
const rowsOf = (chat) => chat.entries().flatMap(({ confirmation }) => confirmation?.rows ?? []);

test('Retry does not carry a message that may have run into a new conversation', async () => {
  const gone = new UserFacingError({ message: 'Gone', code: 'conversationGone' }, { refused: true });
  const answers = [[ON_RECORD], [new Error('Cut')], [gone]];
  const transport = scripted({ send: () => answers.shift() ?? [] });
  const chat = chatWith(transport);
  await chat.turns.send('Hi');
  await chat.turns.send('Pay 50');
  await chat.turns.retry();
  assert.deepEqual(transport.log, ['Hi', 'Pay 50', 'Pay 50']);
  assert.deepEqual([chat.entries().map(({ type }) => type), chat.turns.canRetry], [['error'], false]);
});

test('a check shows what the model ran after a decision whose answer was lost', async () => {
  const check = async ({ messageId }) => [recorded('r1-call', 200), ...(messageId ? [recorded('next', 50)] : [])];
  const chat = chatWith(scripted({ send: () => [ON_RECORD, payment()], decide: () => [new Error('Cut')], check }));
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  await chat.act({ type: 'check' });
  await chat.idle();
  chat.turns.pause();
  assert.deepEqual(
    rowsOf(chat).map(({ call, status }) => `${call.config.amount} ${status}`),
    ['200 succeeded', '50 succeeded'],
  );
});

test('a card that was edited and confirmed elsewhere shows the arguments that ran', async () => {
  const storage = memoryStorage();
  const transport = scripted({ send: () => [ON_RECORD, payment()], check: async () => [recorded('r1-call', 900)] });
  await chatWith(transport, { storage }).turns.send('Pay');
  const copy = chatWith(transport, { storage });
  await copy.start();
  assert.deepEqual([copy.statuses(), rowsOf(copy)[0].edits], [['succeeded'], { amount: 900 }]);
});

test('a change of user during a turn is checked when it ends', async () => {
  let finish;
  const send = () => [ON_RECORD, new Promise((resolve) => (finish = resolve)), payment()];
  const check = () => Promise.reject(new UserFacingError({ message: 'Gone', code: 'conversationGone' }));
  const chat = chatWith(scripted({ send, check }));
  const sending = chat.turns.send('Pay');
  await tick();
  await chat.turns.verify();
  finish();
  await sending;
  await chat.idle();
  assert.deepEqual(chat.entries(), []);
});

for (const status of ['failed', 'unknown']) {
  test(`a decline that came too late gives way to a record of ${status}`, async () => {
    const check = async () => [{ ...recorded('r1-call', 200), status }];
    const chat = chatWith(scripted({ send: () => [ON_RECORD, payment()], decide: () => [], check }));
    await chat.turns.send('Pay');
    await chat.act({ type: 'cancel', cause: 'declined' });
    await chat.idle();
    await chat.turns.verify();
    chat.turns.pause();
    assert.deepEqual(chat.statuses(), [status]);
  });
}

for (const [settled, real] of [
  ['failed', 'succeeded'],
  ['succeeded', 'failed'],
  ['succeeded', 'succeeded'],
]) {
  test(`an operator's word of ${settled} is shown, and gives way to a late result of ${real}`, async () => {
    const notes = [{ message: 'An operator…', code: settled === 'failed' ? 'runSettledNotDone' : 'runSettledDone' }];
    let record = { status: settled, text: 'An operator…', notes };
    const check = async ({ callIds }) => callIds.map((id) => ({ ...recorded(id, 200), ...record }));
    const answers = [[ON_RECORD, payment()], []];
    const decide = () => [{ type: 'outcome', callId: 'r1-call', status: 'unknown' }];
    const chat = chatWith(scripted({ send: () => answers.shift(), decide, check }));
    const shown = async () => {
      await chat.turns.verify();
      chat.turns.pause();
      return rowsOf(chat).map(({ status, text }) => [status, text]);
    };
    await chat.turns.send('Pay');
    await chat.confirm();
    await chat.idle();
    assert.deepEqual(await shown(), [[settled, 'An operator…']]);
    await chat.turns.send('Thanks');
    record = { status: real, text: 'Its own result' };
    assert.deepEqual(await shown(), [[real, 'Its own result']]);
  });
}
