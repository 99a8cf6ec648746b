import { expect } from '@open-wc/testing';
import { until } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

describe('what is typed', () => {
  it('loses stray space where a format or a pattern allows none, and keeps it elsewhere', async () => {
    const form = await openForm(
      { to: 'a@example.com', code: 'AB', note: 'x' },
      { to: { type: 'string', format: 'email' }, code: { type: 'string', pattern: '^[A-Z]+$' } },
    );
    await form.fill('to', 'anna@example.com ');
    await form.fill('code', '\u00a0CD');
    await form.fill('note', 'y ');
    expect(await form.confirm()).to.deep.equal({ to: 'anna@example.com', code: 'CD', note: 'y ' });
  });

  it('is no date while its year is short', async () => {
    const form = await openForm({ day: '2030-01-31' }, { day: { type: 'string', format: 'date' } });
    await form.fill('day', '0031-02-15');
    expect(form.description('day')).to.equal('Write the year with four digits.');
    expect(await form.confirm()).to.equal(undefined);
    await form.fill('day', '2031-02-15');
    expect(await form.confirm()).to.deep.equal({ day: '2031-02-15' });
  });

  it('keeps a time without a zone as it is, and a warning does not stop Confirm', async () => {
    const form = await openForm({ at: '2030-05-06T10:30:00' }, { at: { type: 'string', format: 'date-time' } });
    await form.fill('at', '2030-05-07T11:00');
    expect(form.field('at').ariaInvalid).to.equal('false');
    expect(await form.confirm()).to.deep.equal({ at: '2030-05-07T11:00:00' });
  });
});

describe('a warning', () => {
  it('leaves the form closed, and stands at its field once it is open', async () => {
    const schema = { properties: { name: { type: 'string', pattern: '^[a-z]+$' } } };
    const form = await mountCard({ config: { name: 'Bob' }, schema });
    await until(() => form.root.querySelector('.notice.warn'));
    expect(form.field('name')).to.equal(null);
    await form.show(true);
    expect(form.description('name')).to.include('^[a-z]+$');
    expect(form.find('error')).to.equal(null);
    expect(await form.confirm()).to.deep.equal({ name: 'Bob' });
  });
});

describe('readOnly', () => {
  const $defs = { id: { type: 'string', readOnly: true }, order: { properties: { id: { $ref: '#/$defs/id' } } } };
  const id = { $ref: '#/$defs/id' };
  for (const [name, schema] of Object.entries({
    $ref: { properties: { id } },
    allOf: { properties: { id: { readOnly: false, allOf: [id] } } },
    'a union with null': { properties: { id: { anyOf: [id, { type: 'null' }] } } },
    'the object’s allOf': { properties: { id: { type: 'string' } }, allOf: [{ $ref: '#/$defs/order' }] },
    'a second description': { allOf: [{ properties: { id: { readOnly: true } } }, { properties: { id: {} } }] },
  })) {
    it(`locks a value behind ${name}`, async () => {
      const form = await openForm({ id: 'A-1', note: '' }, undefined, { schema: { $defs, ...schema } });
      expect([form.field('id'), !!form.field('note')]).to.deep.equal([null, true]);
      expect(form.text).to.include('A-1');
    });
  }
});

describe('a new item in a list with no schema', () => {
  it('has its siblings’ fields and types, and waits for its numbers', async () => {
    const first = { sku: 'A', count: 2, gift: true, size: { cm: 30 }, codes: [7] };
    const form = await openForm({ items: [first] });
    form.find('add-tool-items').click();
    await until(() => form.focused === 'field-tool-items.1.sku');
    await form.fill('items.1.sku', '12');
    expect(await form.confirm()).to.equal(undefined);
    await form.fill('items.1.count', '3');
    await form.fill('items.1.size.cm', '4');
    form.find('add-tool-items.1.codes').click();
    await until(() => form.field('items.1.codes.0'));
    await form.fill('items.1.codes.0', '8');
    expect(await form.confirm()).to.deep.equal({
      items: [first, { sku: '12', count: 3, gift: false, size: { cm: 4 }, codes: [8] }],
    });
  });

  it('is like the items that were removed', async () => {
    const form = await openForm({ items: [{ count: 2 }] });
    await form.press('Remove Items 1');
    await form.press('Add an item');
    await form.fill('items.0.count', '3');
    expect(await form.confirm()).to.deep.equal({ items: [{ count: 3 }] });
  });
});
