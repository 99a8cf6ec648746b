import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { createAssistant, defineCollector, templateProvider } from '../../../src/core.js';
import { desk, planOf } from './support.js';

const SELECTED = { rows: [1, 2].map((rowId) => ({ rowId, meta: { lastEdit: 'Monday' } })) };
const EDITED = { rows: [SELECTED.rows[0], { rowId: 2, meta: { lastEdit: 'Friday' } }] };
const LABELLED = () => ['Rent', 'Heating'].map((label, at) => ({ id: String(at + 1), label }));

function assistantWith(current, collect) {
  const collector = defineCollector({
    name: 'The bills',
    context: z.object({ rows: z.array(z.any()) }),
    current,
    collect,
  });
  return createAssistant({ tools: desk().tools, collectors: [collector], provider: templateProvider(), onError() {} });
}

describe('A selection that is out of date', () => {
  const gone = () => Promise.reject(new Error('No such row'));
  for (const [title, current, collect, expected] of [
    ['by the label of its evidence', EDITED, LABELLED, /“Heating”.*: last edit was Monday, and is now Friday\./],
    ['by its collector and id, where no evidence has that id', EDITED, () => [], /“The bills \(2\)”/],
    [
      'by its collector and id, where it cannot be read',
      { rows: SELECTED.rows.slice(0, 1) },
      gone,
      /“The bills \(2\)”/,
    ],
  ]) {
    it(`is named ${title}`, async () => {
      const explained = assistantWith(() => current, collect).explain({ question: 'Why?', context: SELECTED });
      await assert.rejects(explained, ({ message }) => expected.test(message) && !/[[{]/.test(message));
    });
  }

  it('is named on the steps of a plan that it stops', async () => {
    let current = SELECTED;
    const assistant = assistantWith(() => current, LABELLED);
    const session = { conversationId: 'c', context: SELECTED };
    const { request } = await assistant.proposePlan(planOf('a', 'b'), session);
    current = EDITED;
    const decisions = request.tools.map(({ id }) => ({ id, approved: true }));
    const { steps } = await assistant.executePlan({ requestId: request.id, decisions }, session);
    assert.equal(steps.length, 2);
    for (const { text } of steps) assert.match(text, /“Heating” has changed/);
  });
});
