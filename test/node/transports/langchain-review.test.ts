import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerReview } from '../../../src/transports/langchain/review-answer.js';
import { readReview } from '../../../src/transports/langchain/review.js';
import { resultOf } from '../../../src/transports/langchain/tool-result.js';

const args = { amount: 200 };
const ALL = ['approve', 'edit', 'reject'];
const batch = (...allowed: string[][]) => ({
  actionRequests: allowed.map(() => ({ name: 'pay', args })),
  reviewConfigs: allowed.map((allowedDecisions) => ({ actionName: 'pay', allowedDecisions })),
});
const open = ['a', 'b'].map((id) => ({ id, name: 'pay', config: args }));
const read = (value, responseSchema?) => readReview({ id: 'pause', value, responseSchema }, open)!;
const yes = (id: string, config = args) => ({
  key: id,
  id,
  name: 'pay',
  approved: true,
  edited: config !== args,
  config,
});
const typesOf = (answer) => answer?.decisions.map(({ type }) => type);

describe("LangChain's approval middleware", () => {
  it('tells two identical calls apart by position', () => {
    const { pending, tools } = read(batch(ALL, ALL));
    assert.deepEqual(
      tools.map(({ id }) => id),
      ['a', 'b'],
    );
    assert.deepEqual(typesOf(answerReview(pending, [yes('b')])), ['reject', 'approve']);
  });

  it('spells an edit as the server spelled the pause', () => {
    const snake = {
      action_requests: [{ name: 'pay', args }],
      review_configs: [{ action_name: 'pay', allowed_decisions: ALL }],
    };
    const action = { name: 'pay', args: { amount: 5 } };
    const edit = (value: object) => answerReview(read(value).pending, [yes('a', action.args)]);
    assert.deepEqual(edit(batch(ALL)), { decisions: [{ type: 'edit', editedAction: action }] });
    assert.deepEqual(edit(snake), { decisions: [{ type: 'edit', edited_action: action }] });
  });

  it('sends only the decisions that are allowed', () => {
    const answer = (allowed: string[], ...decisions) => typesOf(answerReview(read(batch(allowed)).pending, decisions));
    assert.deepEqual(answer(['edit'], yes('a')), ['edit']);
    assert.deepEqual(answer(['approve', 'respond']), ['respond']);
    assert.equal(answer(['approve']), undefined);
    assert.equal(answer(['approve', 'reject'], yes('a', { amount: 5 })), undefined);
    const { tools } = read(batch(['approve'], ['reject']));
    assert.deepEqual([tools[0]!.required, tools[0]!.editable, tools[1]!.blocked], [true, false, true]);
  });

  it('reads a per-call pause from its response schema', () => {
    const value = { type: 'tool_approval', tool_call_id: 'b', name: 'pay', args, description: 'Sure?' };
    const { pending, tools } = read(value, { properties: { type: { const: 'approve' } } });
    assert.deepEqual([tools[0]!.id, tools[0]!.hint], ['b', 'Sure?']);
    assert.deepEqual(answerReview(pending, [yes('b')]), { type: 'approve' });
    assert.equal(answerReview(pending, []), undefined);
  });

  it('shows what it does not know, and drops only the stock description', () => {
    const description = 'Tool execution requires approval\n\nTool: pay\nArgs: {\n  "amount": 200\n}';
    const value = { ...batch(ALL), actionRequests: [{ name: 'pay', args, description }] };
    assert.equal(read(value).tools[0]!.hint, undefined);
    assert.equal(read({ ...value, fee: 9 }).tools[0]!.hint, '{"fee":9}');
  });

  it('leaves any other value to be shown whole', () => {
    for (const value of [
      'Sure?',
      null,
      [],
      { actionRequests: [{ name: 'pay', args }] },
      { ...batch(ALL), actionRequests: [1] },
    ]) {
      assert.equal(read(value), undefined);
    }
  });

  it('takes the notice of an edit off a result', () => {
    const notice =
      'Note: a human reviewer replaced this. Executed instead: pay with arguments {"amount": 5}.\n\nTool response:';
    assert.deepEqual(resultOf(`${notice}\n{"ok":false}`), { ok: false });
    assert.deepEqual(resultOf([{ type: 'text', text: notice }, 'Paid']), ['Paid']);
  });
});
