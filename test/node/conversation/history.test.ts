// Opening a conversation that a backend tells, and adding its news to the copy that a browser has.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Archive } from '../../../src/conversation/history/archive.js';
import { withNews } from '../../../src/conversation/history/news.js';
import { replay } from '../../../src/conversation/history/replay.js';
import { pendingCard, startConversation } from '../../../src/conversation/state/conversation.js';
import { receiptsOf } from '../../../src/conversation/state/summaries.js';
import { chatWith, memoryStorage, paid, payment, scripted } from './support.js';

const user = (text) => ({ type: 'user', text });
const said = (text) => ({ type: 'text-end', id: 't', text });
const approval = (id = 'r1', config = undefined) => ({ type: 'decision', approved: [{ id: `${id}-call`, config }] });
const told = (...events) => ({ ...replay('c', events, { edits: true }, { now: 1 }), transportState: 'theirs' });
const outline = ({ entries }) =>
  entries.map((entry) => entry.text ?? entry.confirmation?.rows.map(({ status }) => status).join() ?? entry.type);

describe('A replayed conversation', () => {
  const cases = [
    ['a receipt', [payment(), approval(), paid()], ['succeeded']],
    ['an approval with no result as unknown', [payment(), approval()], ['unknown']],
    [
      'a running call, where its end can be asked for',
      [{ type: 'on-record' }, payment(), approval(), { ...paid(), status: 'running' }],
      ['running'],
    ],
    ['a decline', [payment(), { type: 'decision', approved: [] }], ['declined']],
    ['an expiry', [payment(), { type: 'decision', approved: [], cause: 'expired' }], ['expired']],
    ['only its last card as waiting', [payment(), user('Again'), payment('r2')], ['declined', 'Again', 'pending']],
  ];
  for (const [name, events, expected] of cases) {
    it(`shows ${name}`, () => assert.deepEqual(outline(told(user('Pay'), ...events)), ['Pay', ...expected]));
  }

  it('has the edit and the time of a decision on its receipt', () => {
    const { entries } = told(user('Pay'), payment(), { ...approval('r1', { amount: 150 }), at: 5000 }, paid());
    const [{ decision, confirmed, decidedAt }] = receiptsOf(entries[1].confirmation);
    assert.deepEqual([decision, confirmed, Date.parse(decidedAt)], ['approved', { config: { amount: 150 } }, 5000]);
  });
});

describe('News from another device', () => {
  async function waitingChat(script = {}) {
    const chat = chatWith(scripted({ send: (_, turn) => (turn.saveState('mine'), [payment()]), ...script }));
    await chat.turns.send('Pay');
    await chat.act({ type: 'edit', key: 'pay', value: { amount: 150 } });
    return chat;
  }
  const copyOf = (chat) => chat.store.state.conversation;

  it('changes nothing where the backend knows no more', async () => {
    const mine = copyOf(await waitingChat());
    assert.equal(withNews(mine, told(user('Pay'), payment())), mine);
  });

  it('keeps an edited card, and the state that answers it, while text is added', async () => {
    const merged = withNews(copyOf(await waitingChat()), told(user('Pay'), said('One moment'), payment()));
    assert.deepEqual(outline(merged), ['Pay', 'One moment', 'pending']);
    assert.deepEqual(
      [pendingCard(merged).confirmation.rows[0].edits, merged.transportState],
      [{ amount: 150 }, 'mine'],
    );
  });

  it('brings the receipt, the answer and the next card, with the state that answers that', async () => {
    const mine = copyOf(await waitingChat());
    const merged = withNews(
      mine,
      told(user('Pay'), payment(), approval(), paid(), said('Done'), user('More'), payment('r2')),
    );
    assert.deepEqual(outline(merged), ['Pay', 'succeeded', 'Done', 'More', 'pending']);
    assert.deepEqual([merged.entries[1].confirmation.rows[0].edits, merged.transportState], [undefined, 'theirs']);
    assert.deepEqual(
      merged.entries.map(({ id }) => id),
      [0, 1, 2, 3, 4],
    );
  });

  it('never opens a card again whose approval may be on its way', async () => {
    const chat = await waitingChat({ decide: () => [new Error('Cut')] });
    await chat.confirm();
    await chat.idle();
    assert.deepEqual(outline(withNews(copyOf(chat), told(user('Pay'), said('Well'), payment()))), [
      'Pay',
      'Well',
      'unknown',
    ]);
  });

  it('keeps a message that never arrived, and still lets the new card be decided', async () => {
    const chat = chatWith(scripted({ send: (text) => [text === 'Lost' ? new Error('Cut') : said('Hello')] }));
    for (const text of ['Hi', 'Lost']) await chat.turns.send(text);
    const merged = withNews(copyOf(chat), told(user('Hi'), said('Hello'), user('Pay'), payment()));
    assert.deepEqual(outline(merged), ['Hi', 'Hello', 'Lost', 'error', 'Pay', 'pending']);
    assert.equal(merged.transportState, 'theirs');
  });
});

describe('The archive', () => {
  function storage() {
    const { items, ...methods } = memoryStorage();
    return {
      ...methods,
      items,
      key: (index) => [...items.keys()][index],
      get length() {
        return items.size;
      },
    };
  }
  const idsIn = (archive) => archive.all().map(({ conversation }) => conversation.id);
  const STORED = { isStored: true };

  it('stores the latest fifty, each for its own chat', (t) => {
    let now = 0;
    t.mock.method(Date, 'now', () => ++now);
    const shared = storage();
    const archive = new Archive(() => shared, 'ann');
    for (let index = 0; index < 52; index++) archive.put(startConversation(`c:${index}`), STORED);
    const reloaded = idsIn(new Archive(() => shared, 'ann'));
    assert.deepEqual([reloaded.length, reloaded[0], reloaded.at(-1)], [50, 'c:51', 'c:2']);
    assert.deepEqual(idsIn(new Archive(() => shared, 'bob')), []);
  });

  it('does not let another tab put back what was deleted', () => {
    const shared = storage();
    const [first, second] = [0, 1].map(() => new Archive(() => shared, 'ann'));
    second.put(startConversation('c'), STORED);
    first.delete('c');
    second.put(startConversation('c'), STORED);
    assert.deepEqual([idsIn(first), idsIn(second), [...shared.items.values()]], [[], [], ['']]);
  });

  it('serves from memory where storage is blocked', () => {
    const archive = new Archive(assert.fail, 'ann');
    archive.put(startConversation('c'), STORED);
    assert.deepEqual(idsIn(archive), ['c']);
  });
});
