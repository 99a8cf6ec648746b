// Transition tables for the pure reducers: a state, an action, and what is then shown.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isCard, startConversation } from '../../../src/conversation/state/conversation.js';
import { mergeCopies, stampLatestTurn } from '../../../src/conversation/state/merge.js';
import { reduceConversation } from '../../../src/conversation/state/conversation-reducer.js';
import { payment } from './support.js';

const say = (text) => ({ type: 'say', text, messageId: text });
const hear = (event) => ({ type: 'event', event, capabilities: { edits: true } });
const text = (delta, id = 't') => hear({ type: 'text', id, delta });
const call = (config) => hear({ type: 'call', id: 'r1-call', name: 'pay', config });
const outcome = (status) => hear({ type: 'outcome', callId: 'r1-call', status });
const onCard = (action) => ({ type: 'card', entryId: 1, action });
const checked = (status, entryId) => ({
  type: 'checked',
  calls: [{ id: 'r1-call', name: 'pay', args: {}, status }],
  entryId,
});
const confirm = onCard({ type: 'confirm', revision: 0 });
const decline = onCard({ type: 'cancel', cause: 'declined' });
const edit = onCard({ type: 'edit', key: 'pay', value: { amount: 5 } });
const end = { type: 'end-turn', reason: { message: 'Ended', code: 'noResult' } };

const ASKED = [say('Pay')];
const WAITING = [...ASKED, hear(payment())];
const STATES = {
  asked: ASKED,
  streaming: [...ASKED, text('He')],
  preparing: [...ASKED, call()],
  announced: [...ASKED, call({ amount: 200 })],
  waiting: WAITING,
  confirmed: [...WAITING, confirm],
  declined: [...WAITING, decline],
  unknown: [...WAITING, confirm, end],
  succeeded: [...WAITING, confirm, outcome('succeeded')],
  failed: [...WAITING, confirm, outcome('failed')],
};

const after = (actions, from = startConversation('c'), now = 1000) =>
  actions.reduce((conversation, action) => reduceConversation(conversation, action, { now }), from);

/** Each entry in a word: its text, or the status of its call, in brackets where there was no card. */
function outline({ entries }) {
  return entries.map((entry) => {
    if (!isCard(entry)) return entry.text ?? entry.type;
    const { rows, ungated } = entry.confirmation;
    return ungated ? `(${rows[0].status})` : rows[0].status;
  });
}

const UNCHANGED = Symbol('the same object');

const TRANSITIONS = [
  ['asked', 'an empty delta', text(''), UNCHANGED],
  ['asked', 'an outcome of no call', outcome('succeeded'), UNCHANGED],
  ['asked', 'an event of a later protocol', hear({ type: 'novel' }), UNCHANGED],
  ['asked', 'a fault', hear({ type: 'error', message: 'Oh' }), ['error']],
  ['streaming', 'a delta', text('llo'), ['Hello']],
  ['streaming', 'a delta of another message', text('Bye', 'u'), ['He', 'Bye']],
  ['streaming', 'the whole text', hear({ type: 'text-end', id: 't', text: 'Hi' }), ['Hi']],
  ['streaming', 'a retry', { type: 'begin-turn', entryId: 0, keep: 'nothing' }, []],
  ['preparing', 'its arguments', call({}), ['(queued)']],
  ['preparing', 'the end of the turn', end, ['(stopped)']],
  ['announced', 'a request', hear(payment()), ['pending']],
  ['announced', 'a result', outcome('succeeded'), ['(succeeded)']],
  ['announced', 'the end of the turn', end, ['(unknown)']],
  ['announced', 'a retry', { type: 'begin-turn', entryId: 0, keep: 'calls' }, ['(queued)']],
  ['waiting', 'the same request', hear(payment()), UNCHANGED],
  ['waiting', 'a changed request', hear(payment('r1', 900)), ['pending']],
  ['waiting', 'another request', hear(payment('r2')), ['declined', 'pending']],
  ['waiting', 'Confirm', confirm, ['confirmed']],
  ['waiting', 'Confirm of an older revision', onCard({ type: 'confirm', revision: -1 }), UNCHANGED],
  ['waiting', 'expiry', onCard({ type: 'cancel', cause: 'expired' }), ['expired']],
  ['waiting', 'a result from elsewhere', outcome('succeeded'), ['succeeded']],
  ['waiting', 'the end of the turn', end, ['pending']],
  ['confirmed', 'Confirm', confirm, UNCHANGED],
  ['confirmed', 'Decline', decline, UNCHANGED],
  ['confirmed', 'an edit', edit, UNCHANGED],
  ['confirmed', 'progress', outcome('running'), ['running']],
  ['confirmed', 'a status of a later release', outcome('novel'), UNCHANGED],
  ['confirmed', 'a refusal', onCard({ type: 'reopen' }), ['pending']],
  ['confirmed', 'the end of the turn', end, ['unknown']],
  ['declined', 'Confirm', confirm, UNCHANGED],
  ['declined', 'an error result', outcome('failed'), ['declined']],
  ['declined', 'word that it ran', outcome('succeeded'), ['succeeded']],
  ['unknown', 'a late result', outcome('succeeded'), ['succeeded']],
  ['unknown', 'Send again', onCard({ type: 'resend' }), ['confirmed']],
  ['unknown', 'a record of its end', checked('stopped'), ['stopped']],
  ['unknown', 'a record that it waits', checked('pending'), UNCHANGED],
  ['unknown', 'a check that finds it waiting', checked('pending', 1), ['pending']],
  ['succeeded', 'a late error', outcome('failed'), UNCHANGED],
  [
    'succeeded',
    'a replay of its request',
    hear({ type: 'request', request: { ...payment().request, id: 'x' } }),
    UNCHANGED,
  ],
  ['succeeded', 'Send again', onCard({ type: 'resend' }), UNCHANGED],
  ['failed', 'word that it ran', outcome('succeeded'), ['succeeded']],
];

describe('a conversation', () => {
  for (const [state, what, action, expected] of TRANSITIONS) {
    it(`${state}, then ${what}`, () => {
      const before = after(STATES[state]);
      const next = after([action], before);
      if (expected === UNCHANGED) assert.equal(next, before);
      else assert.deepEqual(outline(next), ['Pay', ...expected]);
    });
  }
});

const waiting = after(WAITING);
const then = (now, ...actions) => stampLatestTurn(after(actions, waiting, now), now);

const MERGES = [
  ['a decision', waiting, then(2000, confirm), ['Pay', 'confirmed']],
  ['a result', then(3000, confirm, end), then(2000, confirm, outcome('succeeded')), ['Pay', 'succeeded']],
  ['an approval over a decline', then(3000, decline), then(2000, confirm), ['Pay', 'confirmed']],
  [
    'both messages, in order',
    then(3000, decline, say('B')),
    then(2000, decline, say('A')),
    ['Pay', 'declined', 'A', 'B'],
  ],
  [
    'one waiting card',
    then(2000, edit),
    then(3000, say('A'), hear(payment('r2'))),
    ['Pay', 'declined', 'A', 'pending'],
  ],
  ['a new conversation', then(9000, confirm), { ...startConversation('new'), replaces: ['c'] }, []],
];

describe('two tabs’ copies', () => {
  for (const [what, one, other, expected] of MERGES) {
    it(`keep ${what}, whichever hears of the other`, () => {
      for (const isLater of [true, false]) {
        assert.deepEqual(outline(mergeCopies(one, other, isLater).conversation), expected);
        assert.deepEqual(outline(mergeCopies(other, one, isLater).conversation), expected);
      }
    });
  }
});
