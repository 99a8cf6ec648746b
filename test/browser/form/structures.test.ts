import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { openForm } from './harness.js';

const NUMBERS = { n: { type: 'array', items: { type: 'number' }, maxItems: 3 } };

describe('lists', () => {
  it('add an item, which must be filled in', async () => {
    const form = await openForm({ n: [1, 2] }, NUMBERS);
    await form.press('Add an item');
    expect([form.focused, form.find('add-tool-n')]).to.deep.equal(['field-tool-n.2', null]);
    expect(await form.confirm()).to.equal(undefined);
    await form.fill('n.2', '3');
    expect(await form.confirm()).to.deep.equal({ n: [1, 2, 3] });
  });

  it('that are folded have the fold between their first items and one from further down', async () => {
    const form = await openForm({ n: Array.from({ length: 150 }, (_, index) => index) }, { n: { type: 'array' } });
    await form.press('Add an item');
    const next = form.field('n.19').closest('[part=field]').nextElementSibling;
    expect([next.textContent.trim(), form.focused]).to.deep.equal(['Show 130 more', 'field-tool-n.150']);
  });

  it('keep typed text with its item when an earlier one is removed', async () => {
    const form = await openForm({ n: [1, 2, 3] }, NUMBERS);
    await form.fill('n.1', 'two');
    await form.press('Remove N 1');
    expect([form.field('n.0').value, form.field('n.1').value, form.focused]).to.deep.equal([
      'two',
      '3',
      'field-tool-n.0',
    ]);
    await form.press('Remove N 1');
    expect(await form.confirm()).to.deep.equal({ n: [3] });
  });

  it('are reset as a whole once their length has changed', async () => {
    const form = await openForm({ n: [1, 2] }, NUMBERS);
    await form.press('Remove N 1');
    await form.press('Reset N');
    expect(await form.confirm()).to.deep.equal({ n: [1, 2] });
  });

  it('say how many items a fold hides', async () => {
    const form = await openForm({ n: [...Array(130).keys()] });
    await form.press('Show 110 more');
    expect(form.field('n.129').value).to.equal('129');
  });

  it('of options are ticked, and keep the proposed order', async () => {
    const form = await openForm(
      { by: ['post', 'sms'] },
      { by: { type: 'array', items: { enum: ['email', 'sms', 'post'] } } },
    );
    for (const option of ['post', 'email', 'post']) {
      form.field(`by.${option}`).click();
      await form.card.updateComplete;
    }
    expect(await form.confirm()).to.deep.equal({ by: ['post', 'sms', 'email'] });
  });
});

describe('unions', () => {
  const step = (op: string, key: string) => ({
    type: 'object',
    properties: { op: { const: op }, path: { type: 'string' }, [key]: { type: 'string' } },
    required: ['op', key],
  });
  const STEP = { step: { oneOf: [step('set', 'value'), step('move', 'to')] } };

  it('set the tag of the picked branch, and keep what the branches share', async () => {
    const form = await openForm({ step: { op: 'set', path: 'a', value: 'b' } }, STEP);
    await form.choose('step', 'Move', 'kind');
    await form.fill('step.to', 'c');
    expect(await form.confirm()).to.deep.equal({ step: { op: 'move', path: 'a', to: 'c' } });
  });

  it('lose nothing when the person looks at another branch', async () => {
    const config = { step: { op: 'set', path: 'a', value: 'b' } };
    const form = await openForm(config, STEP);
    for (const name of ['Move', 'Not set', 'Set']) await form.choose('step', name, 'kind');
    expect(await form.confirm()).to.deep.equal(config);
  });

  it('of options tell null, absent and a number from their names', async () => {
    const size = { enum: ['null', 7, null] };
    const form = await openForm({ a: 7, b: 7, c: 7, d: null }, { a: size, b: size, c: size, d: size });
    for (const [name, text] of Object.entries({ a: 'null', b: 'None (null)', c: 'Not set', d: '7' }))
      await form.choose(name, text);
    expect(await form.confirm()).to.deep.equal({ a: 'null', b: null, d: 7 });
  });
});

describe('groups and maps', () => {
  it('leave an optional group absent until it is filled in', async () => {
    const address = { type: 'object', properties: { city: { type: 'string' } } };
    const form = await openForm({}, { home: address, work: address });
    await form.press('Fill in');
    await sendKeys({ type: 'Oslo' });
    expect(await form.confirm()).to.deep.equal({ work: { city: 'Oslo' } });
  });

  it('take a new argument where there is no schema, but not a name twice', async () => {
    const form = await openForm({ query: 'x' });
    await form.press('Add an argument');
    await sendKeys({ type: 'query' });
    await sendKeys({ press: 'Enter' });
    expect(form.text).to.include('This name is already in use.');
    (form.root.activeElement as HTMLInputElement).select();
    await sendKeys({ type: ' bucketUrl ' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ type: 'gs://files' });
    expect(await form.confirm()).to.deep.equal({ query: 'x', bucketUrl: 'gs://files' });
  });

  it('keep a new entry in place while it is emptied and typed again', async () => {
    const form = await openForm(
      { limits: { a: 1 } },
      { limits: { type: 'object', additionalProperties: { type: 'integer' } } },
    );
    await form.press('Add an entry');
    await sendKeys({ type: 'b' });
    await form.press('Add');
    for (const press of ['1', 'Backspace', '2']) await sendKeys({ press });
    await form.choose('limits.a', 'Not set', 'kind');
    expect(await form.confirm()).to.deep.equal({ limits: { b: 2 } });
  });
});
