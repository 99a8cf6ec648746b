import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { canConfirm, openCard, reduceCard } from '../../../src/conversation/state/card-reducer.js';
import { detailOf } from '../../../src/conversation/state/decision-detail.js';
import { checkRequest } from '../../../src/model/request/check-request.js';

const open = (tools, rest = {}) => openCard(checkRequest({ id: 'r', tools, ...rest }), { edits: true }, 0);
const after = (card, ...actions) => actions.reduce((state, action) => reduceCard(state, action, 1000), card);
const ticked = (card) => detailOf(card).tools;
const select = (key, selected) => ({ type: 'select', keys: [key], selected });
const confirm = { type: 'confirm', revision: 0 };
const chain = ['a', { name: 'b', dependsOn: ['a'] }, { name: 'c', dependsOn: ['b'] }];

test('a high-risk call starts unticked in a batch, but not alone', () => {
  assert.deepEqual(ticked(open(['a', { name: 'b', risk: 'high' }])), ['a']);
  assert.deepEqual(ticked(open([{ name: 'b', risk: 'high' }])), ['b']);
});

test('ticks follow dependencies both ways, and say why', () => {
  const none = after(open(chain), select('a', false));
  assert.deepEqual(ticked(none), []);
  assert.deepEqual(none.rows[2].because, { relation: 'needs', key: 'b' });
  const all = after(none, select('c', true));
  assert.deepEqual(ticked(all), ['a', 'b', 'c']);
  assert.deepEqual(all.rows[0].because, { relation: 'neededBy', key: 'b' });
  assert.equal(after(none, select('a', true)).rows[1].because, undefined);
});

test('no clicks can approve a blocked call, drop a required one, or approve a call without what it needs', () => {
  const call = fc.record(
    { required: fc.boolean(), blocked: fc.boolean(), selected: fc.boolean(), needs: fc.nat() },
    { requiredKeys: [] },
  );
  const clicks = fc.array(fc.tuple(fc.nat(4), fc.boolean()), { maxLength: 8 });
  let confirmed = 0;
  fc.assert(
    fc.property(fc.array(call, { minLength: 1, maxLength: 5 }), clicks, (calls, list) => {
      const tools = calls.map(({ needs, ...rest }, i) => ({
        ...rest,
        name: `t${i}`,
        dependsOn: i && needs !== undefined ? [`t${needs % i}`] : [],
      }));
      const card = after(open(tools), ...list.map(([i, on]) => select(`t${i}`, on)), confirm);
      if (!card.decision) return;
      confirmed++;
      const approved = detailOf(card)
        .decisions.filter((decision) => decision.approved)
        .map(({ key }) => key);
      assert.notEqual(approved.length, 0);
      for (const { name, blocked, required, dependsOn } of tools) {
        if (!approved.includes(name)) assert.ok(!required);
        else assert.ok(!blocked && dependsOn.every((key) => approved.includes(key)));
      }
    }),
    { seed: 20261225, numRuns: 1000 },
  );
  assert.ok(confirmed > 100);
});

test('an edit outside `editable` is not taken', () => {
  const card = open([{ name: 'pay', config: { amount: 1, to: 'Bob' }, editable: ['amount'] }]);
  const edit = (value) => detailOf(after(card, { type: 'edit', key: 'pay', value }, confirm)).decisions[0];
  assert.deepEqual(edit({ amount: 2, to: 'Eve' }).config, { amount: 1, to: 'Bob' });
  assert.deepEqual(edit({ amount: 2, to: 'Bob' }).config, { amount: 2, to: 'Bob' });
  assert.equal(edit({ to: 'Bob', amount: 1 }).edited, false);
});

test('a confirmation of an older revision, or after the expiry, is not taken', () => {
  assert.equal(after(open(['a']), { type: 'confirm', revision: -1 }).decision, undefined);
  const card = open(['a'], { expiresAt: '1970-01-01T00:00:01Z' });
  assert.deepEqual([canConfirm(card, 999), canConfirm(card, 1000)], [true, false]);
});

test('a call that ran is not approved again when its batch reopens', () => {
  const ran = after(open(chain), confirm, { type: 'report', key: 'a', report: { status: 'succeeded' } });
  const again = after(ran, { type: 'reopen' }, { type: 'confirm', revision: 1 });
  assert.deepEqual(
    detailOf(again).decisions.map(({ approved }) => approved),
    [false, true, true],
  );
  assert.equal(again.rows[0].status, 'succeeded');
});

test('declining a call that may have run does not claim that it did not', () => {
  const card = after(
    open(['a']),
    confirm,
    { type: 'lose-contact' },
    { type: 'reopen', keys: ['a'] },
    { type: 'cancel', cause: 'declined' },
  );
  assert.equal(card.rows[0].status, 'unknown');
  assert.equal(detailOf(card).decisions[0].approved, false);
});

test('a new title keeps edits, ticks and results, and a stricter rule undoes only what it forbids', () => {
  const tools = (rest) => [
    { name: 'pay', config: { amount: 120 }, ...rest },
    { name: 'wipe', ...rest },
    { name: 'mail', ...rest },
  ];
  const edit = { type: 'edit', key: 'pay', value: { amount: 80 } };
  const worked = after(open(tools()), edit, select('wipe', false), {
    type: 'report',
    key: 'mail',
    report: { status: 'succeeded' },
  });
  const redressed = (rest) => openCard(checkRequest({ id: 'r', tools: tools(rest) }), { edits: true }, 0, worked);
  assert.deepEqual(detailOf(redressed({ title: 'New' })).configs, { pay: { amount: 80 } });
  assert.deepEqual(ticked(redressed({ title: 'New' })), ['pay']);
  assert.deepEqual(detailOf(redressed({ editable: false })).configs, { pay: { amount: 120 } });
  assert.deepEqual(ticked(redressed({ risk: 'high' })), []);
});

test('refusing one call does not quietly reopen the others', () => {
  const taken = after(open(['a', 'b', 'c']), confirm, { type: 'report', key: 'a', report: { status: 'confirmed' } });
  const { rows } = after(taken, { type: 'reopen', keys: ['b'] });
  assert.deepEqual(
    rows.map(({ status, mayHaveRun }) => [status, !!mayHaveRun]),
    [
      ['confirmed', false],
      ['pending', false],
      ['pending', true],
    ],
  );
});
