import { expect } from '@open-wc/testing';
import { bindingsOfCard, renderCard, styles } from '../../../src/elements/blocks/index.js';
import type { RenderContext } from '../../../src/elements/shared/render-context.js';
import { CardUIBuilder } from '../../../src/model/card/card-builder.js';
import { ExactNumber, type JsonObject } from '../../../src/model/json/json.js';
import { toJson } from '../../../src/model/json/to-json.js';
import { stage, type Stage } from '../markdown/stage.js';

const card = (): CardUIBuilder => new CardUIBuilder();

async function shown(source: object, scope: JsonObject = {}, settings?: Partial<RenderContext>): Promise<Stage> {
  const page = await stage(styles, settings);
  const ui = toJson(source instanceof CardUIBuilder ? source.build() : source, 'ui');
  await page.show(() => renderCard(ui, { view: page.view, scope }));
  return page;
}

describe('a card', () => {
  it('draws every type of block, and axe finds nothing', async () => {
    const page = await shown(
      card()
        .title('Refund {order}')
        .content('To **{name}**')
        .addField('Notify', true)
        .addField('Note', null)
        .addTable(['', 'Count'], [['Pen', 2, 'extra']])
        .addAlert('Final for {name}', { variant: 'warning', title: 'Careful' })
        .addCode('<b>{order}</b>', 'html')
        .addDiff('{order}\nold', '{order}\nnew')
        .addImage('/logo.png', 'Logo of {name}')
        .addChild(card().title('Inner')),
      { order: 'A-1', name: 'Ann' },
    );
    expect(page.texts('.caption')).to.eql(['Refund A-1', 'Careful', 'Inner']);
    expect(page.texts('.markdown strong, dd, tbody td')).to.eql(['Ann', 'Yes', 'None', 'Pen', '2', 'extra']);
    expect(page.texts('.notice.warn')).to.eql(['Warning: CarefulFinal for Ann']);
    expect(page.texts('pre, .diff > span, del span, ins span')).to.eql(['<b>{order}</b>', '{order}', 'old', 'new']);
    expect(page.all('img[alt="Logo of Ann"]')).to.have.length(1);
    await expect(page.root).to.be.accessible();
  });

  it('draws indented content as prose, line by line', async () => {
    const description = 'First line\nsecond line';
    const page = await shown(
      card().content(`
        ## Details

        **Summary:** ${description}

        **Owner:** Ann
        **Due:** Friday
      `),
    );
    expect(page.all('pre')).to.eql([]);
    expect(page.all('p').map((paragraph) => paragraph.innerText)).to.eql([
      'Details',
      'Summary: First line\nsecond line',
      'Owner: Ann\nDue: Friday',
    ]);
  });

  it('draws the rest around a malformed and an unknown block', async () => {
    const page = await shown({
      type: 'card',
      children: [{ type: 'alert' }, { type: 'chart' }, { type: 'code', code: 'kept' }],
    });
    expect(page.texts('[data-testid=error], p.dim, pre')).to.eql([
      'ui.children[0].message is missing.',
      'A part of this card cannot be shown (chart).',
      'kept',
    ]);
  });

  it('formats bound values, and shows those that do not fit as they are', async () => {
    const page = await shown(
      card()
        .addField('A', '{amount}', { currency: '{currency}' })
        .addField('B', '{long}', { format: 'number' })
        .addField('C', '{typed}', { currency: 'EUR' })
        .addField('D', '{amount}', { currency: '{typed}', scale: 2 })
        .addField('E', 'about {amount}', { format: 'number' })
        .addField('F', '{absent}', { currency: 'EUR' }),
      { amount: 1200.5, currency: 'eur', long: new ExactNumber('12345678901234567.891'), typed: '1,2' },
      { locale: 'de' },
    );
    expect(page.texts('dd')).to.eql([
      '1.200,50 €',
      '12.345.678.901.234.567,891',
      '1,2 EUR',
      '1200.5 ÷ 100 1,2',
      'about 1200,5',
      '{absent}',
    ]);
  });

  it('never reads a binding inside an argument', async () => {
    const scope = { items: [{ name: '{secret}' }, {}], note: '{secret}', secret: 'x' };
    const page = await shown(card().addTable(['name'], '{items}').addField('Note', '{note}'), scope);
    expect(page.texts('td, dd')).to.eql(['{secret}', '', '{secret}']);
  });

  it('marks invisible characters wherever text can stand', async () => {
    const odd = 'a\u202eb';
    const page = await shown(
      card()
        .title(odd)
        .content(odd)
        .addField(odd, odd)
        .addTable([odd], [[odd]])
        .addAlert(odd)
        .addCode(odd)
        .addDiff('', odd),
    );
    expect(page.all('mark')).to.have.length(9);
    expect(page.root.textContent).not.to.contain('\u202e');
  });

  it('leaves typography in its own text unmarked, but not in an argument', async () => {
    const price = '1\u202f200,50\u00a0€';
    const own = card().title('می\u200cخواهم').content(`**${price}**`).addField('A', price);
    expect((await shown(own)).all('mark')).to.eql([]);
    expect((await shown(own.addText('*{price}*'), { price })).texts('mark')).to.eql(['U+202F', 'U+00A0']);
  });

  it('keeps the line breaks of a bound value, with or without Markdown around it', async () => {
    const page = await shown(card().addText('{body}').addText('> {body}'), { body: 'Hello,\n\nthanks' });
    expect(page.all('p').map((paragraph) => paragraph.innerText)).to.eql(['Hello,\n\nthanks', 'Hello,\n\nthanks']);
  });

  it('asks for no chunk that it does not need, and shows the text while one loads', async () => {
    let asked = 0;
    const use = (): undefined => void asked++;
    await shown(card().content('Pay {payee_name} today?').addField('A', 1), { payee_name: '*' }, { use });
    expect(asked).to.equal(0);
    const page = await shown(card().content('**Pay** {n}').addDiff('old', 'new'), { n: 5 }, { use });
    expect(asked).to.equal(2);
    expect(page.texts('.verbatim')).to.eql(['**Pay** 5', 'old', 'new']);
  });

  it('folds the unchanged lines of a diff, and says how many', async () => {
    const lines = Array.from({ length: 40 }, (_, line) => `line ${line}`);
    const page = await shown(card().addDiff(lines.join('\r\n'), lines.with(20, 'changed').join('\n')));
    expect(page.texts('summary')).to.eql(['17 unchanged lines', '16 unchanged lines']);
    expect(page.texts('.diff span')).to.eql(lines.toSpliced(21, 0, 'changed'));
  });

  it('shows both texts whole when too many lines differ', async () => {
    const page = await shown(card().addDiff('a\n'.repeat(900), 'b\n'.repeat(800)));
    expect([page.all('del span').length, page.all('ins span').length]).to.eql([900, 800]);
  });

  it('says what it binds', () => {
    expect([...bindingsOfCard({ type: 'card', title: 'Pay {amount}' }, { amount: 80 }).names]).to.eql(['amount']);
    expect(bindingsOfCard({ type: 'card', title: 'Pay 120' }, { amount: 80 }).fixedText).to.equal('Pay 120');
  });
});
