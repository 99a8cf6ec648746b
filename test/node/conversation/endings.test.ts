import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UserFacingError } from '../../../src/model/user-facing-error.js';
import { chatWith, paid, payment, scripted } from './support.js';

test('Retry sends the same message id, and warns unless every attempt was refused', async () => {
  const ids = [];
  const failures = [
    new UserFacingError('Busy', { refused: true }),
    new Error('Cut'),
    new UserFacingError('Busy', { refused: true }),
  ];
  const chat = chatWith(scripted({ send: (_, { messageId }) => (ids.push(messageId), [failures.shift()]) }));
  const offers = [];
  await chat.turns.send('Pay');
  for (offers.push(chat.entries().at(-1).retry); failures.length; offers.push(chat.entries().at(-1).retry)) {
    await chat.turns.retry();
  }
  assert.deepEqual(offers, ['safe', 'may-run-twice', 'may-run-twice']);
  assert.deepEqual(ids, Array(3).fill(chat.entries()[0].messageId));
});

for (const [what, events] of [
  ['nothing', []],
  ['only reasoning', [{ type: 'reasoning', id: 'r', delta: 'Hm' }]],
]) {
  test(`an answer of ${what} gets a notice`, async () => {
    const chat = chatWith(scripted({ send: () => events }));
    await chat.turns.send('Hi');
    assert.deepEqual(chat.errors(), ['The assistant gave no answer.']);
  });
}

test('a request that a reload cuts off is not blamed on the network', async () => {
  const chat = chatWith(scripted({ decide: () => [new Error('Could not be reached, or CORS')] }));
  await chat.turns.send('Pay');
  chat.turns.expectLeaving();
  await chat.confirm();
  await chat.idle();
  assert.equal(chat.card().error.code, 'pageLeft');
});

for (const [intent, status] of [
  [{ type: 'confirm', revision: 0 }, 'succeeded'],
  [{ type: 'cancel', cause: 'declined' }, 'declined'],
]) {
  test(`a call that asks again ends as ${status} on both of its cards`, async () => {
    const again = { type: 'request', request: { ...payment().request, id: 'second' } };
    const decide = ({ requestId, decisions }) => (requestId === 'r1' ? [again] : decisions[0].approved ? [paid()] : []);
    const chat = chatWith(scripted({ decide }));
    await chat.turns.send('Pay');
    await chat.confirm();
    await chat.idle();
    await chat.act(intent);
    await chat.idle();
    assert.deepEqual(chat.statuses(), [status, status]);
  });
}

test('a call that reuses the id of one that has ended gets a row of its own', async () => {
  const call = (to) => [
    { type: 'call', id: 'call_0', name: 'pay', config: { to } },
    { type: 'outcome', callId: 'call_0', status: to === 'Ana' ? 'succeeded' : 'failed' },
  ];
  const chat = chatWith(scripted({ send: () => [...call('Ana'), ...call('Ana'), ...call('Ben')] }));
  await chat.turns.send('Pay both');
  assert.deepEqual(chat.statuses(), ['succeeded', 'failed']);
});

const halfWritten = { type: 'call', id: 'c', name: 'pay', delta: '{"amo' };

for (const [ending, last, status] of [
  ['ends', [], 'stopped'],
  ['is cut', [new Error('Cut')], 'unknown'],
]) {
  test(`a half-written call is ${status} when the answer ${ending}`, async () => {
    const chat = chatWith(scripted({ send: () => [halfWritten, ...last] }));
    await chat.turns.send('Pay');
    assert.deepEqual(chat.statuses(), [status]);
  });
}

for (const [status, shown] of [
  ['succeeded', [['succeeded', { amount: 5 }]]],
  ['pending', []],
]) {
  test(`a half-written call gives way to a record that has it as ${status}`, async () => {
    const check = async () => [{ id: 'c', name: 'pay', args: { amount: 5 }, status }];
    const chat = chatWith(scripted({ send: () => [{ type: 'on-record' }, halfWritten, new Error('Cut')], check }));
    await chat.turns.send('Pay');
    await chat.turns.verify();
    chat.turns.pause();
    const rows = chat.entries().flatMap(({ confirmation }) => confirmation?.rows ?? []);
    assert.deepEqual(
      rows.map(({ status, call }) => [status, call.config]),
      shown,
    );
  });
}

test('the result of a later call with the same id does not land on a declined card', async () => {
  const decide = () => [{ type: 'call', id: 'r1-call', name: 'get_balance', config: {} }, paid()];
  const chat = chatWith(scripted({ decide }));
  await chat.turns.send('Pay');
  await chat.act({ type: 'cancel', cause: 'declined' });
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['declined', 'succeeded']);
});
