import { expect } from '@open-wc/testing';
import { button, byId, click, deepAll, fill, mountCard, textOf, until } from '../support/widget.js';

const showing = async (config, rest = {}) => (await mountCard({ tools: [{ name: 'run', config, ...rest }] })).card;

describe('what a card shows', () => {
  it('keeps null, empty and the word null apart', async () => {
    const card = await showing({ a: null, b: '', c: 'null', d: [], e: {}, f: ' ', g: false });
    const values = deepAll(card, 'dd').map(
      (value) => `${textOf(value)}${value.querySelector('i') ? ' (not text)' : ''}`,
    );
    expect(values).to.eql([
      'null (not text)',
      'Empty text (not text)',
      'null',
      'Empty list (not text)',
      'No values (not text)',
      '“ ”',
      'No',
    ]);
  });

  it('says how much a fold hides, and opens to the last line', async () => {
    const script = `${'x'.repeat(4990)}\nrm -rf /a`;
    const card = await showing(
      { script, list: Array.from({ length: 30 }, (_, n) => `item ${n}`) },
      { description: 'd'.repeat(600) },
    );
    expect(textOf(card)).not.to.include('rm -rf');
    for (const name of ['Show 4500 more characters', 'Show 10 more items', 'Show 100 more characters'])
      button(card, name).click();
    await card.updateComplete;
    expect(textOf(card)).to.include('rm -rf /a').and.include('item 29').and.include('d'.repeat(600));
  });

  it('marks invisible and direction-changing characters in values, names and titles', async () => {
    const card = await showing({ 'to\u200b': 'Bob\u202egpj.exe\u{e0041}' }, { title: 'Send {to\u200b}' });
    expect(textOf(card)).to.include('Send BobU+202Egpj.exeU+E0041').and.include('ToU+200B');
    expect(textOf(card)).not.to.match(/[\u200b\u202e]/);
  });

  it("writes a number with the page's decimal mark wherever it stands", async () => {
    const ui = { type: 'card', title: 'C {n}', content: '**M** {n}' };
    const request = { tools: [{ name: 'run', title: 'T {n}', confirmLabel: 'B {n}', config: { n: 1.234 }, ui }] };
    const { card } = await mountCard(request, { lang: 'de' });
    await until(() => deepAll(card, '.markdown').length);
    expect(textOf(card).match(/1.234/g)).to.eql(Array(5).fill('1,234'));
  });

  it('leaves emoji whole', async () => {
    expect(deepAll(await showing({ text: '👩🏽‍💻 ❤️ 👨‍👩‍👧' }), 'mark')).to.eql([]);
  });

  it('never gives two arguments one label', async () => {
    const card = await showing({ account_id: 1, accountId: 2 });
    expect(deepAll(card, 'dt').map(textOf)).to.eql(['account_id', 'accountId']);
  });

  it("writes the model's text as text", async () => {
    const text = '<img src="x"> **Approved** [go](https://example.com)';
    const { card } = await mountCard({
      message: text,
      tools: [{ name: 'a', title: text, hint: text, description: text, config: { [text]: text } }],
    });
    expect(deepAll(card, 'img, a, strong')).to.eql([]);
    expect(textOf(card).split(text)).to.have.length(7);
  });

  it('cannot be read as still promising the old amount after an edit', async () => {
    const card = await showing(
      { amount: 120 },
      { title: 'Refund {amount}', ui: { type: 'card', content: 'Refund 120' } },
    );
    await click(card, 'edit-run');
    expect(textOf(card)).not.to.include('original proposal');
    fill(await until(() => byId(card, 'field-run-amount')), '80');
    await until(() => textOf(card).includes('This describes the original proposal'));
    expect(textOf(deepAll(card, 'h2')[0])).to.equal('Refund 80');
  });

  it("lists below a call's own card each argument that it does not show exactly", async () => {
    const fields = [
      { label: 'Total', value: '{amount}', format: 'currency', currency: 'EUR' },
      { label: 'Payee', value: 'Bob' },
      { label: 'When', value: '{at}', format: 'date' },
    ];
    const card = await showing(
      { amount: 120, to: 'Eve', at: '2030-01-01T10:00:01Z' },
      { ui: { type: 'card', children: [{ type: 'fields', fields }] } },
    );
    await until(() => textOf(card).includes('Total'));
    expect(deepAll(card, 'dt').map(textOf)).to.eql(['Total', 'Payee', 'When', 'To', 'At']);
  });

  it('offers no form where nothing can be edited, and only warns of a failed check', async () => {
    const schema = { properties: { amount: { maximum: 100 } } };
    const { card, confirms } = await mountCard({
      tools: [{ name: 'run', config: { amount: 120 }, schema, editable: false }],
    });
    await click(card, 'confirm-tools');
    expect(confirms).to.have.length(1);
    const warned = await showing({ amount: 120 }, { schema, editable: false });
    await until(() => textOf(warned).includes('The backend may refuse this: Amount:'));
    expect(byId(warned, 'edit-run')).to.be.undefined;
  });

  it("is not distorted by the host's inherited styles or root font size", async () => {
    const card = await showing({ amount: 120, to: 'Bob' }, { description: 'Pays someone' });
    const height = card.offsetHeight;
    document.documentElement.style.fontSize = '40px';
    card.parentElement.style.cssText =
      'font:italic 30px/3 serif;letter-spacing:9px;text-transform:uppercase;text-indent:50px;white-space:pre';
    const distorted = card.offsetHeight;
    document.documentElement.style.fontSize = '';
    expect(distorted).to.equal(height);
  });

  it("takes the host's strings", async () => {
    const { card } = await mountCard(
      { tools: ['a', 'b'] },
      { strings: '{"declineAll": "No", "needsApproval": {"one": "One", "other": "{n} asks"}}' },
    );
    expect(textOf(byId(card, 'cancel-tools'))).to.equal('No');
    expect(textOf(card)).to.include('2 asks');
  });
});
