import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod/mini';
import { createAssistant, defineTool } from '../../../src/core.js';
import { Client } from './support/client.js';

const basics = { name: 'count', description: '', input: z.object({ n: z.number().check(z.maximum(5)) }), handler() {} };
const provider = {
  name: 'Counts to nine',
  async *respond({ messages }: { messages: readonly unknown[] }) {
    if (messages.length === 1) yield { type: 'call' as const, name: 'count', args: { n: 9 } };
  },
};

it('says what is wrong with a tool', () => {
  assert.throws(() => defineTool({ ...basics, name: 'two words' }), /name must be/);
  assert.throws(() => defineTool({ ...basics, input: z.string() }), /input must be a zod 4 object schema/);
  assert.throws(() => defineTool({ ...basics, input: { type: 'string' } }), /input must be a zod 4 object schema/);
  assert.throws(() => defineTool({ ...basics, editable: ['m'] }), /editable names "m"/);
  assert.throws(() => defineTool({ ...basics, handler: undefined as never }), /handler must be/);
});

it('says what is wrong with an assistant', () => {
  const tool = defineTool(basics);
  assert.throws(() => createAssistant({ tools: [tool, tool], provider }), /Two tools are named "count"/);
  assert.throws(() => createAssistant({ tools: [basics as never], provider }), /defineTool/);
  assert.throws(() => createAssistant({ tools: [], provider, concurrency: 0 }), /concurrency must be/);
  assert.throws(() => createAssistant({ tools: [], provider: {} as never }), /provider must/);
});

it('names the cause of invalid input where zod/mini has no message', async () => {
  const heard = await new Client(createAssistant({ tools: [defineTool(basics)], provider })).send('go');
  assert.equal(heard.ends[0]!.text, 'n: Must be 5 or less.');
});
