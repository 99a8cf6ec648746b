// A call that our server holds for the rest of an agent's pause.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { localized } from '../../../src/assistant/remote/strings.js';
import { openCard, reduceCard, type CardAction } from '../../../src/conversation/state/card-reducer.js';
import { asOutcome } from '../../../src/model/localized-text.js';
import { checkRequest } from '../../../src/model/request/check-request.js';

it('stays queued when its turn ends, where any other queued call becomes unknown', () => {
  const actions: CardAction[] = [
    { type: 'confirm', revision: 0 },
    { type: 'report', key: 'held', report: { status: 'queued', ...asOutcome(localized('runHeldBack')) } },
    { type: 'report', key: 'other', report: { status: 'queued' } },
    { type: 'lose-contact' },
  ];
  const card = openCard(checkRequest({ tools: ['held', 'other'] }), {}, 0);
  const { rows } = actions.reduce((state, action) => reduceCard(state, action, 0), card);
  assert.deepEqual(
    rows.map(({ status }) => status),
    ['queued', 'unknown'],
  );
});
