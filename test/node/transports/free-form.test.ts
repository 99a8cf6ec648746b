import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { canResend, openCard, reduceCard } from '../../../src/conversation/state/card-reducer.js';
import { verdictOf } from '../../../src/conversation/state/decision-detail.js';
import { checkCatalog, withCatalog } from '../../../src/model/request/catalog.js';
import { checkRequest } from '../../../src/model/request/check-request.js';
import { freeFormAnswer, freeFormCall } from '../../../src/transports/free-form.js';
import { reviewCatalog } from '../../../src/validation/review/index.js';

/** What is sent for Confirm, and for each way of not confirming. */
function sentWith(entry) {
  const catalog = checkCatalog({ action: entry }, 'catalog', assert.ifError);
  const card = openCard(withCatalog(checkRequest({ tools: [freeFormCall('id', 'Go on?')] }), catalog), {}, 0);
  const refusals = ['declined', 'expired', 'superseded'].map((cause) => ({ type: 'cancel', cause }));
  return [{ type: 'confirm', revision: 0 }, ...refusals].map((intent) =>
    freeFormAnswer(verdictOf(reduceCard(card, intent as never, 0)).decisions[0]),
  );
}

describe('a free-form pause', () => {
  it('shows all that the backend said', () => {
    const shown = ['Pay?', { question: 'Pay?', amount: 5 }, { message: 7 }, [1], false].map((said) => {
      const { name, hint, config } = freeFormCall('id', said);
      return [name, hint, config];
    });
    assert.deepEqual(shown, [
      ['action', 'Pay?', undefined],
      ['action', 'Pay?', { amount: 5 }],
      ['action', undefined, { message: 7 }],
      ['action', undefined, { value: [1] }],
      ['action', undefined, { value: false }],
    ]);
  });

  it('has no answer for a decline unless the catalog gives one', () => {
    assert.deepEqual(sentWith({}), [{ approved: true }, undefined, undefined, undefined]);
    assert.deepEqual(sentWith({ answers: { confirm: 'yes' } }), ['yes', undefined, undefined, undefined]);
  });

  it('takes false and null from the catalog as answers', () => {
    assert.deepEqual(sentWith({ answers: { confirm: null, decline: false } }), [null, false, false, false]);
    assert.deepEqual(sentWith({ answers: { confirm: 0, decline: null } }), [0, null, null, null]);
  });

  it('is blocked by answers that cannot be told apart', () => {
    for (const answers of [{ confirm: 'ok', decline: 'ok' }, { decline: { approved: true } }, 'no']) {
      const problems: unknown[] = [];
      const catalog = checkCatalog({ action: { answers } }, 'catalog', (error) => problems.push(error));
      assert.deepEqual(catalog, { action: { blocked: true } });
      assert.match(String(problems[0]), /catalog\.action\.answers/);
    }
  });

  it('is not offered again where a repeat could approve a later call', () => {
    const offers = [{}, { neverResend: true }].map((capabilities) => {
      const card = openCard(checkRequest({ tools: [freeFormCall('id')] }), capabilities, 0);
      return canResend(reduceCard(reduceCard(card, { type: 'confirm', revision: 0 }, 0), { type: 'lose-contact' }, 0));
    });
    assert.deepEqual(offers, [true, false]);
  });

  it('has a misspelt answer named', () => {
    const [first, second] = reviewCatalog({ action: { answer: {} }, pay: { answers: { reject: false } } });
    assert.match(first!.message, /catalog\.action\.answer .*"answers"/);
    assert.match(second!.message, /catalog\.pay\.answers\.reject .*"decline"/);
  });
});
