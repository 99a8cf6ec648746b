import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UserFacingError } from '../../../src/model/user-facing-error.js';
import { chatWith, paid, payment, scripted, tick } from './support.js';

const never = new Promise(() => {});
const call = { type: 'call', id: 'r1-call', name: 'pay', config: { amount: 200 } };

async function asked(script, options) {
  const transport = scripted(script);
  const chat = chatWith(transport, options);
  await chat.turns.send('Pay Bob');
  return { ...chat, log: transport.log };
}

async function confirmed(script, options) {
  const chat = await asked(script, options);
  await chat.confirm();
  await chat.idle();
  return chat;
}

test('the same events three times give one card, one decision and one result', async () => {
  const thrice = (...events) => [...events, ...events, ...events];
  const chat = await asked({ send: () => thrice(call, payment()), decide: () => thrice(call, payment(), paid()) });
  await Promise.all([chat.confirm(), chat.confirm()]);
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['succeeded']);
  assert.equal(chat.log.length, 2);
  assert.equal(chat.notices.filter(({ type }) => type === 'pending').length, 1);
  assert.equal(chat.notices.filter(({ detail }) => detail?.status === 'succeeded').length, 1);
});

test('nothing can be confirmed while arguments stream, and changed ones are reviewed again', async () => {
  let resume;
  const pause = new Promise((resolve) => (resume = resolve));
  const chat = chatWith(
    scripted({ send: () => [{ ...call, config: undefined, delta: '{"am' }, payment(), pause, payment('r1', 900)] }),
  );
  const sending = chat.turns.send('Pay');
  await tick();
  const { revision } = chat.card();
  assert.equal(await chat.confirm(), undefined);
  resume();
  await sending;
  assert.equal(await chat.act({ type: 'confirm', revision }), undefined);
  assert.deepEqual(chat.statuses(), ['pending']);
  assert.equal(chat.card().rows[0].call.config.amount, 900);
});

test('a refusal reopens the card with its edits and the reason', async () => {
  const chat = await asked({ decide: () => [new UserFacingError('No permission', { refused: true })] });
  await chat.act({ type: 'edit', key: 'pay', value: { amount: 80 } });
  await chat.confirm();
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['pending']);
  assert.deepEqual(chat.card().rows[0].edits, { amount: 80 });
  assert.deepEqual(chat.errors(), ['No permission']);

  await chat.act({ type: 'cancel', cause: 'declined' });
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['declined']);
});

for (const [name, steps, error] of [
  ['a failure', [new Error('503')], /503/],
  ['an answer with no result', [{ type: 'text-end', id: 't', text: 'Done!' }], /without reporting a result/],
  [
    'a refusal after the tool started',
    [{ ...paid(), status: 'running' }, new UserFacingError('No', { refused: true })],
    /No/,
  ],
]) {
  test(`${name} gives unknown and an error, and nothing is resent`, async () => {
    const chat = await confirmed({ decide: () => steps });
    assert.deepEqual(chat.statuses(), ['unknown']);
    assert.match(chat.errors().join(), error);
    assert.equal(chat.log.length, 2);
  });
}

test('a silent backend times out to unknown', async () => {
  const chat = await confirmed({ decide: () => [never] }, { silenceMs: () => 5 });
  assert.deepEqual(chat.statuses(), ['unknown']);
  assert.match(chat.errors()[0], /sent nothing/);
});

test('a failure after the result keeps the result and shows the error', async () => {
  const chat = await confirmed({ decide: () => [paid(), new Error('The model failed')] });
  assert.deepEqual(chat.statuses(), ['succeeded']);
  assert.deepEqual(chat.errors(), ['The model failed']);
});

test('a refusal of a resend leaves the first attempt unknown', async () => {
  const failures = [new Error('503'), new UserFacingError('Unknown approval', { refused: true })];
  const chat = await confirmed({ decide: () => [failures.shift()] });
  await chat.act({ type: 'resend' });
  await chat.idle();
  assert.deepEqual(chat.log[2], chat.log[1]);
  assert.deepEqual(chat.statuses(), ['unknown']);
});

test('Stop ends a transport that ignores it, and the call is unknown', async () => {
  const chat = await asked({ decide: () => [never] });
  await chat.confirm();
  await tick();
  chat.turns.stop();
  await chat.idle();
  assert.deepEqual(chat.statuses(), ['unknown']);
});

test('a new message first declines the card in a turn of its own', async () => {
  const chat = await asked({ send: (text) => (text === 'Pay Bob' ? [payment()] : []), decide: () => [] });
  await chat.turns.send('make it 20');
  assert.deepEqual(
    chat.log.map((item) => item.cause ?? item),
    ['Pay Bob', 'superseded', 'make it 20'],
  );
  assert.equal(chat.log[1].decisions[0].approved, false);
  assert.equal(chat.notices.filter(({ type }) => type === 'decided').length, 1);
});

test('a model that keeps asking cannot hold back a message', async () => {
  let count = 1;
  const chat = await asked({
    send: (text) => (text === 'Pay Bob' ? [payment()] : []),
    decide: () => [payment(`r${++count}`)],
  });
  await chat.turns.send('stop');
  assert.equal(chat.log.at(-1), 'stop');
  assert.deepEqual(new Set(chat.statuses()), new Set(['declined']));
});

test('a backend that reuses its ids gets a new card for each question', async () => {
  const chat = await confirmed({ send: () => [call, payment()] });
  await chat.turns.send('Again');
  assert.deepEqual(chat.statuses(), ['succeeded', 'pending']);
});

test('a call that waits behind a gate keeps its one row', async () => {
  const second = { ...call, id: 'r2-call' };
  const chat = await confirmed({ send: () => [call, second, payment()], decide: () => [paid(), payment('r2')] });
  assert.deepEqual(chat.statuses(), ['succeeded', 'pending']);
});

test('a new conversation hears nothing of the old one', async () => {
  let resume;
  const late = new Promise((resolve) => (resume = resolve));
  const chat = chatWith(scripted({ send: () => [late, payment()] }));
  const sending = chat.turns.send('Pay');
  await tick();
  chat.turns.restart();
  resume();
  await sending;
  assert.deepEqual(chat.entries(), []);
});

test('a failed message can be retried, from the state that it first had', async () => {
  const states = [];
  const send = (_, turn) => {
    states.push(turn.state);
    turn.saveState('half');
    return states.length === 1
      ? [{ type: 'text', id: 't', delta: 'Hal' }, new Error('Cut')]
      : [{ type: 'text-end', id: 't', text: 'Hello' }];
  };
  const chat = await asked({ send });
  await chat.turns.retry();
  assert.deepEqual(
    chat.entries().map(({ text }) => text),
    ['Pay Bob', 'Hello'],
  );
  assert.deepEqual(states, [undefined, undefined]);
});

test('a message that made a call is not offered for retry', async () => {
  const chat = await asked({ send: () => [call, new Error('Cut')] });
  assert.equal(chat.turns.canRetry, false);
  assert.deepEqual(chat.statuses(), ['unknown']);
});

test('a decision that the host has heard of goes out, though the conversation is dropped at once', async () => {
  const chat = await asked({ decide: () => [never] }, { silenceMs: () => 50 });
  const confirming = chat.confirm();
  chat.turns.restart();
  await confirming;
  await chat.idle();
  assert.equal(chat.log[1].decisions[0].approved, true);
  assert.deepEqual(chat.entries(), []);
});

test('Stop also stops a message that has not left yet', async () => {
  const transport = scripted();
  const { turns } = chatWith(transport);
  await Promise.all([turns.send('Pay'), turns.stop()]);
  assert.deepEqual(transport.log, []);
});

test('a gate that is replayed after its result gives no second card', async () => {
  const replay = { type: 'request', request: { ...payment().request, id: 'another run' } };
  assert.deepEqual((await confirmed({ decide: () => [paid(), replay] })).statuses(), ['succeeded']);
});

test('a request that cannot be read takes over the rows of its calls', async () => {
  const chat = await asked({
    send: () => [call, { type: 'request', request: { ...payment().request, expiresAt: 'soon' } }],
  });
  assert.deepEqual(chat.statuses(), []);
  assert.match(chat.errors()[0], /expiresAt/);
});

test('the host hears of a card that the backend replaces, and never that a gated call is queued', async () => {
  const { notices } = await asked({ send: () => [call, payment(), payment('r2')] });
  assert.deepEqual(
    notices.flatMap(({ detail }) => detail?.status ?? []),
    ['pending', 'declined', 'pending'],
  );
  assert.equal(notices.find(({ type }) => type === 'decided').confirmation.decision.cause, 'superseded');
});
