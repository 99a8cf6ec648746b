import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod/mini';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { checkChoices, spelledOut } from '../../../src/forms/choice-list.js';
import { checkCatalog, withCatalog } from '../../../src/model/request/catalog.js';
import { checkRequest } from '../../../src/model/request/check-request.js';
import { reviewCatalog } from '../../../src/validation/review/index.js';
import { Client } from '../assistant/support/client.js';

const ANN = { value: 'cus_1', label: 'Ann' };
const search = async () => [ANN];

describe('a list of choices', () => {
  it('is read as hosts write it', () => {
    const list = ['a', { value: 1, label: 2, save() {} }, { value: 'b', label: null }, { value: 'a', label: 'Again' }];
    assert.deepEqual(checkChoices([...list, { value: null, label: ` No\n one ${'x'.repeat(200)}` }], 'list'), [
      { value: 'a', label: 'a' },
      { value: 1, label: '2' },
      { value: 'b', label: 'b' },
      { value: null, label: `No one ${'x'.repeat(113)}…` },
    ]);
  });

  it('has its mistake named', () => {
    assert.throws(() => checkChoices([ANN, { id: 2, label: 'Bob' }], 'list'), /list\[1\]\.value is missing/);
    assert.throws(() => checkChoices([{ value: 1, label: {} }], 'list'), /list\[0\]\.label must be text/);
  });

  it('takes typed text for a value only where it can mean no other choice', () => {
    assert.equal(spelledOut([ANN], ' cus_1'), ANN);
    assert.equal(spelledOut([ANN], 'Ann'), undefined);
    assert.equal(spelledOut([ANN, { value: 'cus_2', label: 'cus_1' }], 'cus_1'), undefined);
    assert.equal(spelledOut(checkChoices([1, '1'], 'list'), '1'), undefined);
  });
});

describe('a search for choices', () => {
  it("passes a catalog's checks, and leaves the call's other lists in place", () => {
    const catalog = checkCatalog({ refund: { choices: { payer: search, bank: [] } } }, 'catalog', assert.ifError);
    const request = checkRequest({ tools: [{ name: 'refund', choices: { to: [ANN], bank: [ANN], from: search } }] });
    assert.deepEqual(withCatalog(request, catalog).calls[0].choices, { to: [ANN], bank: [] });
  });

  it('is the only function that a request may hold', () => {
    const request = checkRequest({ tools: [{ name: 'poll', config: { choices: { first: search } } }] });
    assert.match(request.problem.message, /config\.choices\.first is a .*JSON cannot hold/);
  });

  it('does not hide the mistakes beside it from debug', () => {
    const schema = { properties: { customer: {}, bank: {} } };
    const mistakes = reviewCatalog({ refund: { schema, choices: { customer: search, bnak: [], bank: 'ING' } } });
    assert.deepEqual(
      mistakes.map(({ field }) => field),
      ['catalog.refund.choices.bnak', 'catalog.refund.choices.bank'],
    );
  });
});

describe("a tool's choices", () => {
  const refund = (choices) =>
    defineTool({
      name: 'refund',
      description: 'Refunds.',
      input: z.object({ customer: z.string() }),
      suggestConfirmation: true,
      choices,
      handler: () => 'Done',
    });

  it('come with its request', async () => {
    const provider = scriptedProvider(() => ({ calls: [{ name: 'refund', args: { customer: 'cus_1' } }] }));
    const client = new Client(createAssistant({ tools: [refund({ customer: [ANN] })], provider }));
    assert.deepEqual((await client.send('Refund Ann')).request.tools[0].choices, { customer: [ANN] });
  });

  it('are lists, for arguments that it has', () => {
    assert.throws(() => refund({ customer: search }), /Put a search in the page's catalog/);
    assert.throws(() => refund({ client: [ANN] }), /choices names "client"/);
  });
});
