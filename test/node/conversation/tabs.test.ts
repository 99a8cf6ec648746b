import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryStorage, chatWith, scripted, tick } from './support.js';

const echo = () => scripted({ send: (text) => [{ type: 'text-end', id: 't', text: `Heard ${text}` }] });
const texts = (tab) => tab.entries().flatMap(({ text }) => text ?? []);

/** Two tabs on one local storage. Nothing that they say to each other arrives until `deliver`. */
function twoTabs(transport, claim = async () => undefined) {
  const storage = memoryStorage();
  const post = [];
  const tabs = [0, 1].map((index) => {
    const tabs = { claim, post: (message) => post.push([1 - index, message]) };
    return chatWith(transport(), { storage, shared: true, tabs });
  });
  async function deliver() {
    for (let next; (next = post.shift()); await tick()) tabs[next[0]].sync.receive(next[1]);
  }
  return { tabs, deliver, reopened: () => chatWith(transport(), { storage }) };
}

for (const earlier of [[], ['Hi']]) {
  test(`two tabs that send at once keep both messages, after ${earlier.length} earlier`, async () => {
    const { tabs, deliver, reopened } = twoTabs(echo);
    for (const text of earlier) await tabs[0].turns.send(text);
    await deliver();
    await Promise.all([tabs[0].turns.send('One'), tabs[1].turns.send('Two')]);
    await deliver();
    const expected = [...earlier, 'One', 'Two'].flatMap((text) => [text, `Heard ${text}`]);
    assert.deepEqual(texts(tabs[0]).toSorted(), expected.toSorted());
    assert.deepEqual([texts(tabs[1]), texts(reopened())], [texts(tabs[0]), texts(tabs[0])]);
  });
}

test('a new conversation stays new when the other tab’s copy of the old one arrives meanwhile', async () => {
  const claims = {};
  const { tabs, deliver, reopened } = twoTabs(scripted, () => claims.pending);
  await tabs[0].turns.send('Pay');
  await deliver();
  await tabs[1].turns.send('Pay again');
  let claimed;
  claims.pending = new Promise((resolve) => (claimed = resolve));
  tabs[0].turns.restart();
  await deliver();
  claimed();
  await tick();
  await tabs[0].turns.send('Fresh');
  await deliver();
  for (const tab of [...tabs, reopened()]) assert.deepEqual(texts(tab), ['Fresh']);
});

test('a decline that loses to another tab’s approval is not what stays stored', async () => {
  const { tabs, reopened } = twoTabs(scripted, async (_, mine) => mine && { at: 1, approved: [true] });
  await tabs[0].turns.send('Pay');
  await tabs[0].act({ type: 'cancel', cause: 'declined' });
  await tabs[0].idle();
  assert.deepEqual(reopened().statuses(), ['unknown']);
});
