import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'node:test';
import * as core from '../../../src/core.js';
import { createHandler, runOnce, sqlLedger, sweep } from '../../../src/server.js';
import { bankAssistant, bankTools, ONCE_CALL, RENT_PLAN, transfer } from '../../compatibility/support/bank.js';
import { readFixture, restoreLedger } from '../../compatibility/support/fixtures.js';
import { upgradeSuite } from '../server/support/upgrade-suite.js';
import { post, readRun, say } from '../server/support/wire.js';

const requests = readFixture('requests');
const db = await restoreLedger();
after(() => db.close());

const ran = [];
const ledger = await sqlLedger(db);
const tools = bankTools(core, (call) => ran.push(call));
const assistant = bankAssistant(core, tools);
const handler = createHandler({ assistant, ledger, identify: ({ headers }) => headers.get('x-user') });

const send = (body, user = 'ann') => handler(post('http://127.0.0.1/agent', body, { 'x-user': user }));
const run = (body) => readRun(send(body));
const textOf = ({ events }) =>
  events.flatMap(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : [])).join('');

// These share the ledger, and go on from one another.
describe('A ledger that the first release wrote', () => {
  beforeEach(() => void (ran.length = 0));

  it('gives every record whole, after a second start and a sweep too', async () => {
    await sweep(await sqlLedger(db));
    assert.deepEqual(await ledger.listCalls({ user: 'ann' }), readFixture('calls'));
  });

  for (const [name, status] of Object.entries({ finished: 'succeeded', declined: 'declined', unknown: 'unknown' })) {
    it(`answers the approval of its ${name} call with the stored outcome`, async () => {
      assert.deepEqual([(await run(requests[name])).statuses, ran], [[status], []]);
    });
  }

  it('answers a repeated message with the stored reply', async () => {
    assert.deepEqual([textOf(await run(requests.message)), ran], ['The calls ended: succeeded.', []]);
  });

  it('runs its waiting call once, for its owner alone', async () => {
    assert.equal((await send(requests.waiting, 'bob')).ok, false);
    const replies = await Promise.all([1, 2, 3].map(() => run(requests.waiting)));
    assert.deepEqual(
      replies.flatMap(({ statuses }) => statuses),
      ['succeeded', 'succeeded', 'succeeded'],
    );
    assert.deepEqual(ran, [transfer(300, 'Carol')]);
  });

  it('gives the model the whole history', async () => {
    assert.deepEqual(textOf(await run(say('bank', 'Recap'))).split(' | '), [
      ...['Transfer $50 to Alice', 'succeeded', 'Transfer $200 to Bob', 'succeeded', 'Transfer $5 to Nobody', 'failed'],
      ...['Close account ACC123', 'declined', 'Transfer $300 to Carol', 'succeeded', 'Recap'],
    ]);
  });

  it('takes the answer to a question that a handler had asked', async () => {
    await run(requests.question);
    assert.deepEqual((await run(requests.question)).statuses, ['succeeded']);
    assert.deepEqual(ran, [{ tool: 'raise_limit', args: { limit: 800 } }]);
  });

  it('finishes its plan, without the step that had run', async () => {
    const session = { user: 'ann', conversationId: 'plan', ledger };
    await assistant.executePlan(requests.plan, session);
    const { version, steps } = await assistant.executePlan(requests.plan, session);
    assert.deepEqual([version, steps.map(({ id, status }) => [id, status])], [2, [['month', 'succeeded']]]);
    await assert.rejects(assistant.proposePlan(RENT_PLAN, session), /already done/);
    assert.deepEqual(ran, [transfer(450, 'Landlord')]);
  });

  it('gives runOnce its stored result', async () => {
    assert.deepEqual([await runOnce(ledger, ONCE_CALL, () => ran.push('again')), ran], [{ receipt: 'R-7' }, []]);
  });
});

describe('On PGlite', () => {
  let untouched;
  before(async () => void (untouched = await restoreLedger()));
  after(() => untouched.close());
  upgradeSuite(() => untouched);
});
