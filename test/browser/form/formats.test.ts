import { expect } from '@open-wc/testing';
import { chatAsking } from '../support/chat.js';
import { armed, mountCard as mountRequest, textOf, until } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

const USD = { amount: { currency: 'USD' } };
const fields = (...list: object[]) => ({ type: 'fields', fields: list }) as never;
const title = (root: ParentNode): string => textOf(root.querySelector('.title'));

describe('an argument’s format', () => {
  for (const [source, call] of [
    ['formats', { formats: USD }],
    ['a card’s field', { ui: fields({ label: 'Total', value: '{amount}', currency: 'USD' }) }],
  ] as const) {
    it(`from ${source} holds in the title, the form, "was" and the receipt`, async () => {
      const form = await openForm({ amount: 200.5 }, undefined, { ...call, title: 'Send ${amount}', lang: 'en-US' });
      expect([title(form.root), form.field('amount').value]).to.deep.equal(['Send $200.50', '200.50']);
      await form.fill('amount', '$150.50');
      expect(title(form.root)).to.equal('Send $150.50');
      expect(form.text).to.include('$150.50').and.include('was $200.50');
      expect(await form.confirm()).to.deep.equal({ amount: 150.5 });
      expect(textOf(form.card))
        .to.include('Send $150.50')
        .and.include('Amount $150.50')
        .and.include('You changed Amount from $200.50 to $150.50');
    });
  }

  it('holds in a card’s text, fields and tables, in lists, and where it is locked', async () => {
    const ui = {
      type: 'card',
      content: 'You pay **${amount}**.',
      children: [fields({ label: 'Total', value: '{amount}' }), { type: 'table', columns: ['price'], rows: '{items}' }],
    };
    const formats = { ...USD, 'items.price': { currency: 'USD', scale: 2 }, day: { format: 'date' } };
    const config = { amount: 5, items: [{ price: 1999 }], day: '2030-01-31', note: '' };
    const form = await mountCard({ config, formats, ui, editable: ['note'] } as never, 'en-US');
    await until(() => form.root.querySelector('strong'));
    expect(textOf(form.card)).to.match(
      /You pay \$5\.00\. Total \$5\.00 price \$19\.99 .*Price \$19\.99 Day Jan 31, 2030/,
    );
    await form.show(true);
    expect(form.text).to.include('Amount $5.00').and.include('Price $19.99');
  });

  it('follows a bound currency, and keeps the earlier one for what a value was', async () => {
    const formats = { amount: { currency: '{unit}' } };
    const form = await openForm({ amount: 5, unit: 'USD' }, undefined, { formats, lang: 'en-US' });
    await form.fill('amount', '6');
    await form.fill('unit', 'EUR');
    expect(form.text).to.include('€6.00').and.include('was $5.00');
    await form.confirm();
    expect(textOf(form.card)).to.include('from $5.00 to €6.00');
  });

  it('passes between a request’s card and its calls', async () => {
    const { card } = await mountRequest(
      {
        ui: fields({ label: 'Out', value: '{pay.amount}' }, { label: 'In', value: '{refund.amount}', currency: 'EUR' }),
        tools: ['pay', 'refund'].map((name) => ({ name, config: { amount: 5 }, formats: name === 'pay' ? USD : {} })),
      },
      { lang: 'en-US' },
    );
    await armed(card);
    expect(textOf(card)).to.match(/Out \$5\.00 In €5\.00 .*Amount \$5\.00 .*Amount €5\.00/);
  });

  it('comes from a catalog, beside the call’s formats for other arguments', async () => {
    const catalog = { pay: { title: 'Pay {amount}', formats: { amount: { currency: 'EUR' } } } };
    const call = { name: 'pay', config: { amount: 150.5, fee: 199 }, formats: { fee: { currency: 'EUR', scale: 2 } } };
    const { chat } = await chatAsking({ tools: [call] }, {}, `lang="en-US" catalog='${JSON.stringify(catalog)}'`);
    await armed(chat);
    expect(textOf(chat)).to.include('Pay €150.50').and.include('Amount €150.50 Fee €1.99');
  });

  it('refuses another currency, and names its own', async () => {
    const form = await openForm({ amount: 5 }, undefined, { formats: USD });
    await form.fill('amount', '€150');
    expect(form.description('amount')).to.equal('This amount is in USD. Enter it in that currency.');
    expect(await form.confirm()).to.equal(undefined);
  });

  it('keeps "US$" in one piece on an Arabic card', async () => {
    const form = await mountCard({ config: { amount: 200 }, formats: USD, title: 'إرسال {amount}' }, 'ar');
    await armed(form.card);
    const values = [...form.root.querySelectorAll('bdi[translate=no]')].filter((bdi) => bdi.textContent.includes('$'));
    expect(values).to.have.length(2);
    for (const value of values) {
      const text = [...value.childNodes].find((node) => node instanceof Text && node.data.includes('$')) as Text;
      const [u, s, sign] = [...'US$'].map((char) => {
        const range = new Range();
        range.setStart(text, text.data.indexOf(char));
        range.setEnd(text, text.data.indexOf(char) + 1);
        return range.getBoundingClientRect().left;
      });
      expect(u! < s! && s! < sign!).to.equal(true);
    }
    expect(textOf(form.card)).not.to.include('U+');
  });
});

describe('a receipt', () => {
  it('names each change in the card’s words', async () => {
    const form = await openForm({ notify: true, payee: { urgent: false, name: 'Ann' }, tags: ['a', 'b'], memo: 'x' });
    form.field('notify').click();
    form.field('payee.urgent').click();
    await form.press('Remove Tags 2');
    await form.fill('memo', '');
    await form.confirm();
    expect(textOf(form.card))
      .to.include('You changed Notify from Yes to No')
      .and.include('You changed Payee › Urgent from No to Yes')
      .and.include('You changed Tags from a; b to a')
      .and.include('You changed Memo from x to Empty text');
  });
});
