import { expect } from '@open-wc/testing';
import { mountChat } from '../support/chat.js';
import { armed, byId, click, deepAll, fill, mountCard, textOf, until } from '../support/widget.js';

/** The characters of a one-line element from left to right, as they are drawn, without spaces. */
function drawn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const placed = [];
  for (let node; (node = walker.nextNode());) {
    for (const { 0: character, index } of node.data.matchAll(/\S/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const { left, width } = [...range.getClientRects()].sort((a, b) => b.width - a.width)[0];
      placed.push({ character, middle: left + width / 2 });
    }
  }
  return placed
    .sort((a, b) => a.middle - b.middle)
    .map(({ character }) => character)
    .join('');
}

const withoutArabic = (text) => text.replace(/[\u0600-\u06ff]/g, '');

async function mount(call, lang) {
  const { card } = await mountCard({ tools: [{ name: 'pay', ...call }] }, { lang });
  card.style.width = '700px';
  await armed(card);
  return card;
}

/** The line that reports an edit. */
async function changeLine(lang, before, after) {
  const card = await mount({ config: { x: before } }, lang);
  await click(card, 'edit-pay');
  fill(await until(() => byId(card, 'field-pay-x')), after);
  await click(card, 'confirm-tools');
  return until(() => deepAll(card, 'p.dim.small').at(-1));
}

describe('right to left', () => {
  it('puts labels on the right, and keeps signs and ids in order', async () => {
    const card = await mount({ config: { amount: -12.5, id: '12-34/AB-7', phone: '+49 30 1234' } }, 'ar');
    const [label] = deepAll(card, 'dt');
    const values = deepAll(card, 'dd');
    expect(label.getBoundingClientRect().left).to.be.above(values[0].getBoundingClientRect().left);
    expect(values.map(drawn)).to.deep.equal(['-12.5', '12-34/AB-7', '+49301234']);
  });

  it('lets an English title and label read from the left', async () => {
    const card = await mount({ title: 'Pay {to}', confirmLabel: 'Send {sum}', config: { to: 'Bob', sum: -5 } }, 'ar');
    expect(drawn(deepAll(card, 'h2')[0])).to.equal('PayBob');
    expect(drawn(byId(card, 'confirm-tools'))).to.equal('Send-5');
  });

  it('lets an English alert and argument name read from the left', async () => {
    const ui = { type: 'card', children: [{ type: 'alert', message: 'Over your limit.' }] };
    const card = await mount({ ui, config: { '2 sum (EUR)': 1 } }, 'ar');
    expect(drawn(deepAll(card, '.ui .notice')[0])).to.equal('Overyourlimit.');
    expect(drawn(deepAll(card, 'dt')[0])).to.match(/^2sum\(EUR\)$/i);
  });

  it('keeps code and cells in order, on the edge of their column', async () => {
    const content = 'احذف `--force` الآن\n\n| المبلغ الكامل | هاتف |\n|-|-|\n| -5 | +49 30 123 |';
    const card = await mount({ ui: { type: 'card', content } }, 'ar');
    await until(() => deepAll(card, 'td').length);
    expect(deepAll(card, '.markdown :is(code, td)').map(drawn)).to.deep.equal(['--force', '-5', '+4930123']);
    const [head, cell] = ['th', 'td'].map((tag) => {
      const range = document.createRange();
      range.selectNodeContents(deepAll(card, tag)[0]);
      return range.getBoundingClientRect().right;
    });
    expect(cell).to.be.closeTo(head, 1);
  });

  it('starts an empty message field on the right, and then follows what is typed', async () => {
    const { chat } = await mountChat({}, 'lang="ar"');
    const field = byId(chat, 'chat-input');
    expect(getComputedStyle(field).direction).to.equal('rtl');
    fill(field, 'Hello');
    expect(getComputedStyle(field).direction).to.equal('ltr');
  });

  it('reports an edit from right to left, each number with its sign', async () => {
    expect(withoutArabic(drawn(await changeLine('ar', -120, '-80')))).to.equal('-80-120X');
  });

  it('keeps right-to-left values apart in an English sentence', async () => {
    expect(drawn(await changeLine('en', 'אב', '12 גד'))).to.equal('YouchangedXfromבאtoדג12');
  });

  it('keeps English in order where the language has no translation', async () => {
    expect(drawn(await changeLine('he', 1, '2'))).to.equal('YouchangedXfrom1to2');
  });

  it('keeps a value in order inside an error', async () => {
    const card = await mount(
      { config: { x: 1 }, schema: { properties: { x: { type: 'number', minimum: -5 } } } },
      'ar',
    );
    await click(card, 'edit-pay');
    fill(await until(() => byId(card, 'field-pay-x')), '-9');
    expect(withoutArabic(drawn(await until(() => byId(card, 'error'))))).to.equal('.-5');
  });

  it('still marks a character that would turn the line round', async () => {
    expect(textOf(await changeLine('ar', 'a', 'b\u202ec'))).to.contain('bU+202Ec');
  });
});

it('an edit is reported with the language’s decimal mark', async () => {
  expect(textOf(await changeLine('de', 1.234, '2,5'))).to.equal('Sie haben X von 1,234 auf 2,5 geändert');
});
