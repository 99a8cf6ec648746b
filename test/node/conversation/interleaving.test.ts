import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { isCard } from '../../../src/conversation/state/conversation.js';
import { UserFacingError } from '../../../src/model/user-facing-error.js';
import { memoryStorage, chatWith, paid, payment, tick } from './support.js';

/** One browser with its tabs, and a backend. Nothing that is in flight lands until a step lets it. */
class World {
  tabs = [];
  inFlight = [];
  claims = new Map();
  requests = 0;
  lostClaims = 0;
  /** By request id. */
  clicked = new Set();
  results = new Set();
  accepted = new Map();

  constructor(shared) {
    this.shared = shared;
    this.open(0, memoryStorage());
  }

  wait(kind, tab) {
    return new Promise((land) => this.inFlight.push({ kind, tab, land }));
  }

  open(index, storage) {
    if (this.tabs[index]) this.tabs[index].closed = true;
    const tab = { storage };
    const guarded = { ...storage, setItem: (...item) => tab.closed || storage.setItem(...item) };
    const claim = async (key, mine) => {
      await this.wait('claim', tab);
      const earlier = this.claims.get(key);
      if (mine && !earlier) this.claims.set(key, mine);
      if (mine && earlier) this.lostClaims++;
      return earlier;
    };
    const post = (message) => {
      for (const other of tab.closed ? [] : this.tabs.filter((item) => item !== tab)) {
        this.wait('message', other).then((fate) => fate === 'cut' || other.sync.receive(message));
      }
    };
    Object.assign(tab, chatWith(this.transport(tab), { storage: guarded, tabs: { claim, post }, shared: this.shared }));
    this.tabs[index] = tab;
    tab.start();
  }

  transport(tab) {
    const ask = () => payment(`r${++this.requests}`);
    const receive = async (id, approved) => {
      if (approved) assert.ok(this.clicked.has(id), `${id} was approved with no click`);
      this.accepted.set(id, (this.accepted.get(id) ?? 0) + 1);
      const fate = await this.wait('response', tab);
      if (fate === 'refuse') this.accepted.set(id, this.accepted.get(id) - 1);
      if (approved && (fate === 'land' || fate === 'repeat')) this.results.add(id);
      return fate;
    };
    return {
      async *send() {
        const request = ask();
        yield* [request, request];
      },
      async *decide({ requestId, decisions: [{ approved }] }) {
        const fate = await receive(requestId, approved);
        if (fate === 'refuse') throw new UserFacingError('Refused', { refused: true });
        if (fate === 'cut') throw new Error('Cut');
        if (fate === 'repeat') yield* [payment(requestId), payment(requestId)];
        if (approved) yield* [paid(requestId), paid(requestId)];
      },
    };
  }

  step({ action, which, pick, fate }) {
    const index = which % this.tabs.length;
    const tab = this.tabs[index];
    if (action === 'confirm' && tab.card() && !tab.card().decision) this.clicked.add(tab.card().request.id);
    if (action === 'confirm') tab.confirm();
    if (action === 'decline') tab.act({ type: 'cancel', cause: 'declined' });
    if (action === 'send') tab.turns.send('Pay');
    if (action === 'restart') this.restart(tab);
    if (action === 'reload') tab.sync.leave();
    if (action === 'reload' || action === 'crash') this.open(index, tab.storage);
    if (action === 'duplicate') this.open(1, this.shared ? tab.storage : memoryStorage(tab.storage.items));
    if (action === 'deliver') this.deliver(pick, fate);
  }

  restart(tab) {
    (tab.dropped ??= []).push(tab.store.state.conversation.id);
    tab.turns.restart();
  }

  deliver(pick, fate) {
    this.inFlight = this.inFlight.filter(({ tab }) => !tab.closed);
    this.inFlight.splice(pick % (this.inFlight.length || 1), 1)[0]?.land(fate);
  }

  check() {
    for (const [id, count] of this.accepted) assert.ok(count <= 1, `${id} was decided ${count} times`);
    for (const tab of this.tabs) {
      assert.ok(!tab.dropped?.includes(tab.store.state.conversation.id), 'a dropped conversation came back');
      assert.ok(!tab.errors().some((message) => message.includes('no click')), tab.errors().join());
      for (const { confirmation } of tab.entries().filter(isCard)) {
        if (confirmation.rows[0].status === 'succeeded')
          assert.ok(this.results.has(confirmation.request.id), 'succeeded with no result');
      }
    }
  }
}

const step = fc.record({
  action: fc.constantFrom(
    'confirm',
    'confirm',
    'confirm',
    'decline',
    'send',
    'reload',
    'restart',
    'crash',
    'duplicate',
    ...Array(8).fill('deliver'),
  ),
  which: fc.nat(1),
  pick: fc.nat(5),
  fate: fc.constantFrom('land', 'land', 'repeat', 'cut', 'refuse'),
});

test('clicks, repeats, cuts, reloads and a second tab never send twice, confirm unasked or invent a result', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const seen = { results: 0, contested: 0 };
  await fc.assert(
    fc.asyncProperty(
      fc.boolean(),
      fc.array(step, { minLength: 10, maxLength: 40, size: 'max' }),
      async (shared, steps) => {
        const world = new World(shared);
        await world.tabs[0].turns.send('Pay');
        for (const next of [{ action: 'duplicate', which: 0 }, ...steps]) {
          world.step(next);
          await tick();
          world.check();
        }
        while (world.inFlight.length) {
          world.deliver(0, 'land');
          await tick();
          world.check();
        }
        seen.results += world.results.size;
        seen.contested += world.lostClaims;
      },
    ),
    { seed: 20261225, numRuns: 1000 },
  );
  assert.ok(seen.results > 200 && seen.contested > 20, JSON.stringify(seen));
});
