import { expect } from '@open-wc/testing';
import { until } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

const AMOUNT = { amount: { type: 'number', maximum: 120 } };

describe('what a form sends', () => {
  it('leaves absent arguments absent, and sends a number as a number', async () => {
    const form = await openForm(
      { amount: 120 },
      { ...AMOUNT, limit: { type: 'integer', default: 30 }, tags: { type: 'array' } },
    );
    await form.fill('amount', '80.00');
    await form.fill('limit', '5');
    await form.fill('limit', '');
    expect(form.field('amount').value).to.equal('80.00');
    expect(await form.confirm()).to.deep.equal({ amount: 80 });
  });

  it('sends a default only when it is picked', async () => {
    const form = await openForm({}, { limit: { type: 'integer', default: 30 } });
    await form.press('Use default: 30');
    expect(await form.confirm()).to.deep.equal({ limit: 30 });
  });

  it('keeps text, null, empty and absent apart', async () => {
    const topic = { anyOf: [{ type: 'string' }, { type: 'null' }] };
    const form = await openForm({ a: null, b: 'x', c: 'x', d: 'x' }, { a: topic, b: topic, c: topic, d: topic });
    await form.fill('a', 'books');
    await form.choose('b', 'None (null)', 'kind');
    await form.fill('c', '');
    await form.choose('d', 'Not set', 'kind');
    expect(['b', 'c', 'd'].map((name) => form.field(name).placeholder)).to.deep.equal([
      'None (null)',
      'Empty',
      'Not set',
    ]);
    expect(await form.confirm()).to.deep.equal({ a: 'books', b: null, c: '' });
  });

  for (const [lang, typed, amount, echo] of [
    ['de-DE', '123,45', 123.45, ''],
    ['en-GB', '123,45', 123.45, 'Read as 123.45'],
    ['en-GB', '1,234', 1234, 'Read as 1234'],
    ['de-DE', '1,234', 1.234, 'Gelesen als Dezimalzahl zwischen 1 und 2'],
  ] as const) {
    it(`reads ${typed} under ${lang} as ${amount}`, async () => {
      const form = await openForm({ amount: 1 }, undefined, { lang });
      await form.fill('amount', typed);
      expect(form.description('amount')).to.equal(echo);
      expect(await form.confirm()).to.deep.equal({ amount });
    });
  }

  it('writes values and limits with the language’s decimal mark', async () => {
    const form = await openForm({ rate: 0.75 }, { rate: { type: 'number', maximum: 0.5 } }, { lang: 'de-DE' });
    expect([form.field('rate').value, form.description('rate')]).to.deep.equal(['0,75', 'Darf höchstens 0,5 sein.']);
  });

  it('keeps all 19 digits of an id when its sibling is edited', async () => {
    const form = await openForm({ id: 2512292042121000001n, note: 'a' });
    await form.fill('note', 'b');
    expect(form.field('id').value).to.equal('2512292042121000001');
    await form.confirm();
    expect(form.sent!.configsJson).to.equal('{"tool":{"id":2512292042121000001,"note":"b"}}');
  });

  it('keeps the line endings of a text that is edited', async () => {
    const form = await openForm({ body: 'one\r\ntwo\r\n' });
    await form.fill('body', 'one\ntwo\nthree\n');
    expect(await form.confirm()).to.deep.equal({ body: 'one\r\ntwo\r\nthree\r\n' });
  });

  it('keeps the zone and the seconds of a time whose day is edited', async () => {
    const at = { type: 'string', format: 'date-time' };
    const form = await openForm(
      { at: '2030-01-31T14:30:07.000+05:30', exact: '2030-01-31T14:30:07.123456Z' },
      { at, exact: at },
    );
    expect(form.text).to.include('UTC+05:30');
    expect(form.field('exact').value).to.equal('2030-01-31T14:30:07.123456Z');
    await form.fill('at', form.field('at').value.replace('-31', '-30'));
    expect(await form.confirm()).to.deep.equal({
      at: '2030-01-30T14:30:07.000+05:30',
      exact: '2030-01-31T14:30:07.123456Z',
    });
  });

  it('cannot change the call’s name or id through JSON', async () => {
    const form = await openForm({ data: {} }, { data: { type: 'object' } }, { id: 'call-1' });
    await form.fill('data', '{}, "name": "other"');
    expect(form.description('data')).to.include('line 1, column 3');
    await form.fill('data', '\ufeff{“name”: “other”, “id”: “call-2”,}');
    await form.confirm();
    expect(form.sent!.decisions[0]).to.deep.include({
      name: 'tool',
      id: 'call-1',
      config: { data: { name: 'other', id: 'call-2' } },
    });
  });

  it('edits a payload, and leaves the arguments beside it alone', async () => {
    const form = await openForm({ days: 5 }, undefined, { payload: { approved_days: 0 } });
    expect(form.field('days')).to.equal(null);
    expect(form.root.textContent).to.match(/Days\s*5/);
    await form.fill('approved_days', '3');
    await form.confirm();
    expect(form.sent!.decisions[0]).to.deep.include({ config: { days: 5 }, payload: { approved_days: 3 } });
  });

  it('calls an answer required only once Confirm is tried', async () => {
    const schema = { properties: { speed: { enum: ['normal', 'instant'] } }, required: ['speed'] };
    const form = await mountCard({ config: { days: 5 }, payload: {}, schema });
    await until(() => form.field('speed'));
    expect(form.description('speed')).to.equal('');
    expect(await form.confirm()).to.equal(undefined);
    expect(form.description('speed')).to.equal('This is required.');
  });

  it('puts a heading between arguments and a payload that share a name', async () => {
    const form = await openForm({ days: 5 }, undefined, { payload: { days: 5 } });
    await form.fill('days', '3');
    await form.confirm();
    expect(form.root.textContent).to.match(/Days\s*5\s*Answer to the tool\s*Days\s*3/);
  });

  it('shows what a value was, and resets it', async () => {
    const form = await openForm({ amount: 120 }, AMOUNT);
    await form.fill('amount', '80');
    expect(form.text).to.include('was 120');
    await form.press('Reset Amount');
    expect([form.field('amount').value, form.focused]).to.deep.equal(['120', 'field-tool-amount']);
    await form.confirm();
    expect(form.sent!.decisions[0]).to.deep.include({ config: { amount: 120 }, edited: false });
  });
});

describe('what a form shows', () => {
  it('draws no line through an earlier value, which would hide its minus sign', async () => {
    const form = await openForm({ amount: -120 }, AMOUNT);
    await form.fill('amount', '80');
    const was = (form.field('amount').getRootNode() as ShadowRoot).querySelector('.form-was bdi')!;
    expect([was.textContent, getComputedStyle(was).textDecorationLine]).to.deep.equal(['-120', 'none']);
  });

  it('holds all of a long script, and says how long it is', async () => {
    const script = `${'echo fine\n'.repeat(500)}rm -r data`;
    const form = await openForm({ script });
    expect(form.field('script').value).to.equal(script);
    expect(form.text).to.include('501 lines, 5010 characters');
  });

  it('grows a box until none of a shorter text is cut off', async () => {
    const form = await openForm({ to: 'a long line '.repeat(40), id: 10n ** 150n });
    for (const box of [form.field('to'), form.field('id')]) {
      expect([box.scrollHeight, box.scrollWidth]).to.deep.equal([box.clientHeight, box.clientWidth]);
    }
  });

  it('points out what cannot be seen in a value', async () => {
    const form = await openForm({ file: 'pay\u202egnp.exe', to: 'ada ' });
    expect(form.description('file')).to.include('U+202E');
    expect(form.description('to')).to.equal('This begins or ends with a space.');
  });

  it('shows locked arguments, and those that the schema does not know', async () => {
    const form = await openForm({ order: 'A-1042', amount: 1, extra: 'x' }, AMOUNT, { editable: ['amount', 'extra'] });
    expect(form.text).to.include('A-1042');
    expect([form.field('order'), form.field('extra').value, form.find('add-tool-')]).to.deep.equal([null, 'x', null]);
  });

  it('shows a value of the wrong type as it is, and offers the right one', async () => {
    const form = await openForm({ amount: '80' }, AMOUNT);
    expect([form.field('amount').value, form.description('amount')]).to.deep.equal(['"80"', 'Must be a number.']);
    await form.choose('amount', 'Number', 'kind');
    expect(await form.confirm()).to.deep.equal({ amount: 80 });
  });
});

describe('what blocks Confirm', () => {
  it('a value past its maximum: the field says why and takes the focus', async () => {
    const form = await openForm({ note: '', amount: 120 }, AMOUNT);
    await form.fill('amount', '500');
    expect(await form.confirm()).to.equal(undefined);
    expect([form.description('amount'), form.focused]).to.deep.equal(['Must be 120 or less.', 'field-tool-amount']);
    await form.fill('amount', '50');
    expect(await form.confirm()).to.deep.equal({ note: '', amount: 50 });
  });

  it('text that cannot be read, even while the form is hidden', async () => {
    const form = await openForm({ amount: 120 });
    await form.fill('amount', '8o');
    await form.show(false);
    expect(await form.confirm()).to.equal(undefined);
    expect([form.field('amount').value, form.focused]).to.deep.equal(['8o', 'field-tool-amount']);
  });

  it('an emptied number that no schema calls optional', async () => {
    const form = await openForm({ amount: 120 });
    await form.fill('amount', '');
    expect(await form.confirm()).to.equal(undefined);
    expect(form.description('amount')).to.equal('Enter a value.');
  });

  it('a missing required value, which opens the form at its field', async () => {
    const form = await mountCard({
      config: {},
      schema: { properties: { a: {}, to: { type: 'string' } }, required: ['to'] },
    });
    await until(() => form.field('to'));
    expect(form.description('to')).to.equal('This is required.');
    expect(await form.confirm()).to.equal(undefined);
    expect(form.focused).to.equal('field-tool-to');
  });

  it('not a failed check on a locked value', async () => {
    const form = await openForm({ amount: 500, note: '' }, AMOUNT, { editable: ['note'] });
    expect(form.text).to.include('Must be 120 or less.');
    expect(await form.confirm()).to.deep.equal({ amount: 500, note: '' });
  });

  it('not a schema that cannot be read', async () => {
    const form = await openForm({ a: 1 }, { a: { $ref: '#/gone' } });
    expect(form.text).to.include('could not be checked');
    expect(await form.confirm()).to.deep.equal({ a: 1 });
  });
});
