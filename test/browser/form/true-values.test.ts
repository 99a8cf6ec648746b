import { expect } from '@open-wc/testing';
import { textOf, until } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

const OUTDATED = 'This describes the original proposal, not your changes.';
const PAYMENT = {
  title: 'Refund {amount} to {to}',
  description: 'Sends money back.',
  ui: {
    type: 'card',
    title: 'For {to}',
    content: 'We pay **{amount}**.',
    children: [
      { type: 'fields', fields: [{ label: 'You pay', value: '{amount}', currency: 'EUR' }] },
      { type: 'table', columns: ['Sum'], rows: [['{amount}']] },
    ],
  },
} as never;

/** Swaps text nodes for `<font>` elements, as Chromium's translator does. */
function translate(root: ShadowRoot, rewrite: (text: string) => string, heedsAttribute = true): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  for (const node of nodes.filter(({ data }) => data.trim())) {
    if (heedsAttribute && !node.parentElement?.translate) continue;
    const font = document.createElement('font');
    font.append(Object.assign(document.createElement('font'), { textContent: rewrite(node.data) }));
    node.replaceWith(font);
  }
}

describe('a page that the browser translates', () => {
  const garble = (text: string): string => text.replace(/Rose/, 'Rosa').replace(/\d/g, '7').replace('money', 'Geld');

  it('changes no value on the card, in the form or on the receipt, while its prose is translated', async () => {
    const form = await mountCard({ config: { amount: 120, to: 'Rose', also: ['Rose'] }, ...(PAYMENT as object) });
    await until(() => form.root.querySelector('.markdown'));
    const check = (): void => {
      translate(form.root, garble);
      expect(textOf(form.card).replace(/\d+:\d+/, '')).not.to.match(/Rosa|7/);
    };
    check();
    expect(textOf(form.card)).to.include('Sends Geld back.');
    await form.show(true);
    await form.fill('amount', '900');
    check();
    await form.confirm();
    check();
    expect(textOf(form.card)).to.include('Refund €900.00 to Rose');
    Object.assign(form.card, { outcomes: [{ requestId: form.sent!.requestId, key: 'tool', status: 'failed' }] });
    await until(() => textOf(form.root.querySelector('[part=status]')) === 'Failed');
  });

  for (const heedsAttribute of [true, false]) {
    it(`freezes none, with a translator that ${heedsAttribute ? 'heeds' : 'ignores'} translate="no"`, async () => {
      const form = await openForm({ amount: 120, to: 'Rose', urgent: true }, undefined, PAYMENT);
      await until(() => form.root.querySelector('.markdown'));
      translate(form.root, String, heedsAttribute);
      await form.fill('amount', '900');
      await form.fill('to', 'Ann');
      form.field('urgent').click();
      await form.card.updateComplete;
      expect(textOf(form.card).replace(/was (€120.00|Rose|Yes) /g, ''))
        .to.match(/Refund €900.00 to Ann.*For Ann We pay €900.00. You pay €900.00 Sum €900.00/)
        .and.not.match(/120|Rose|Yes(?! or no)/);
    });
  }
});

describe('words that spell out a value', () => {
  it('mark a title once that value is edited, and on the receipt', async () => {
    const form = await openForm({ amount: 120, note: 'a' }, undefined, { title: 'Refund 120 euros' });
    await form.fill('note', 'b');
    expect(textOf(form.card)).not.to.include('your changes');
    await form.fill('amount', '900');
    expect(textOf(form.card)).to.include(`Refund 120 euros before your changes ${OUTDATED}`);
    await form.confirm();
    expect(textOf(form.card)).to.include('Refund 120 euros before your changes');
  });

  it('leave the Confirm button', async () => {
    const form = await openForm({ amount: 120 }, undefined, { confirmLabel: 'Pay 120' });
    expect(textOf(form.find('confirm-tools'))).to.equal('Pay 120');
    await form.fill('amount', '900');
    expect(textOf(form.find('confirm-tools'))).to.equal('Confirm');
  });

  it('mark a hint, and leave alone a title that binds the value', async () => {
    const form = await openForm({ to: 'Alice' }, undefined, { title: 'Pay {to}', hint: 'Really pay Alice?' });
    await form.fill('to', 'Bob');
    expect(textOf(form.root.querySelector('.title'))).to.equal('Pay Bob');
    expect(textOf(form.root.querySelector('.stale'))).to.equal(`${OUTDATED} Really pay Alice?`);
  });
});

describe('text that cannot be read', () => {
  it('is no amount on the card, with the form open or hidden', async () => {
    const form = await openForm({ amount: 120, to: 'Ann' }, undefined, PAYMENT);
    await form.fill('amount', '2');
    await form.fill('amount', '2k');
    expect(textOf(form.card)).to.include('Refund ? to Ann').and.include('You pay ? EUR');
    await form.show(false);
    expect(textOf(form.card)).to.include('You pay ? EUR').and.not.include('€2.00');
    expect(textOf(form.find('error'))).to.equal('Amount cannot be read. Enter a number, such as 1234.5');
    expect(await form.confirm()).to.equal(undefined);
    await form.fill('amount', '2000');
    expect(textOf(form.card)).to.include('You pay €2,000.00');
  });

  it('leaves no half-typed value behind', async () => {
    const form = await openForm({ amount: 120 });
    await form.fill('amount', '2');
    await form.fill('amount', '2k');
    form.find('cancel-tools').click();
    await until(() => !form.find('cancel-tools'));
    expect(textOf(form.card)).to.include('Amount 120').and.not.include('You changed');
  });
});
