// After a reload, a transport that can read its backend's record does so before anything new is sent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chatWith, memoryStorage, paid, payment, scripted, tick } from './support.js';

/** A chat that was reloaded with a result lost, and whose transport loads when `arrive` is called. */
async function reloaded() {
  const storage = memoryStorage();
  const send = (_, turn) => (turn.saveState('thread'), [payment()]);
  const first = chatWith(scripted({ send, decide: () => [new Error('Cut')] }), { storage });
  await first.turns.send('Pay Bob');
  await first.confirm();
  await first.idle();
  first.sync.flush();

  const transport = scripted({
    send: () => [],
    async *restore() {
      transport.log.push('restore');
      yield paid();
    },
  });
  let arrive;
  const loading = new Promise((resolve) => (arrive = () => resolve(transport)));
  const chat = chatWith(undefined, { storage, transport: () => loading });
  assert.deepEqual(chat.statuses(), ['unknown']);
  return { ...chat, log: transport.log, arrive };
}

for (const order of [
  ['start', 'send'],
  ['send', 'start'],
]) {
  test(`a message waits in sight for the restore, which runs once: ${order.join(', then ')}`, async () => {
    const chat = await reloaded();
    const steps = order.map((step) => (step === 'start' ? chat.start() : chat.turns.send('Hello')));
    await tick();
    assert.equal(chat.store.state.sending, 'Hello');
    chat.arrive();
    await Promise.all(steps);
    await chat.turns.send('Bye');
    assert.deepEqual(chat.log, ['restore', 'Hello', 'Bye']);
    assert.deepEqual([chat.statuses(), chat.store.state.sending], [['succeeded'], undefined]);
  });
}

test('a conversation that is dropped meanwhile is not restored', async () => {
  const chat = await reloaded();
  const steps = [chat.start(), chat.turns.send('Hello')];
  await tick();
  chat.turns.restart();
  steps.push(chat.turns.send('Anew'));
  chat.arrive();
  await Promise.all(steps);
  assert.deepEqual([chat.log, chat.statuses()], [['Anew'], []]);
});
