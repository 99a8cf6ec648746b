import { expect, fixture } from '@open-wc/testing';
import {
  allById,
  armed,
  byId,
  click,
  deepAll,
  fill,
  mountCard,
  record,
  statusOf,
  textOf,
  until,
} from '../support/widget.js';

const payment = (amount = 120, id = 'r') => ({ id, tools: [{ name: 'pay', config: { amount } }] });

async function set(card, properties) {
  Object.assign(card, properties);
  await card.updateComplete;
}

async function confirmed(request = payment()) {
  const mounted = await mountCard(request);
  await click(mounted.card, 'confirm-tools');
  const report = (status, rest) =>
    set(mounted.card, { outcomes: [{ requestId: mounted.confirms[0].requestId, key: 'pay', status, ...rest }] });
  return { ...mounted, report };
}

describe('giving a card its request', () => {
  const json = '{"tools": [{"name": "pay", "config": {"id": 2512292042121000001}}]}';

  for (const [way, markup] of Object.entries({
    'an attribute': `<tool-confirmation request='${json}'></tool-confirmation>`,
    'a child script': `<tool-confirmation><script type="application/json">\ufeff${json.replaceAll('"', '“')}</script></tool-confirmation>`,
    'the shorthand': `<tool-confirmation tools='["pay"]' tool-configs='{"pay": {"id": 2512292042121000001}}'></tool-confirmation>`,
  })) {
    it(`reads ${way}, with every digit`, async () => {
      const card = await fixture(markup);
      const heard = record(card, 'confirm');
      await click(card, 'confirm-tools');
      expect(heard.confirm[0].configs.pay.id).to.equal(2512292042121000001n);
      expect(heard.confirm[0].configsJson).to.equal('{"pay":{"id":2512292042121000001}}');
    });
  }

  it('follows a child script that comes later', async () => {
    const card = await fixture('<tool-confirmation></tool-confirmation>');
    expect(textOf(card)).to.equal('');
    card.append(Object.assign(document.createElement('script'), { type: 'application/json', text: json }));
    await until(() => statusOf(card, 'pay') === 'pending');
  });

  for (const [request, message] of [
    ['{"tools": [oops]}', 'request is not valid JSON: unexpected "o" at line 1, column 12'],
    [{ tools: [{ name: 'a', risk: 'huge' }] }, 'request.tools[0].risk must be one of low, medium, high'],
    [{ tools: Array(501).fill('a') }, 'The limit is 500'],
  ]) {
    it(`shows "${message}", and can still be declined`, async () => {
      const { card, cancels } = await mountCard(request);
      expect(textOf(byId(card, 'error'))).to.include(message);
      expect(byId(card, 'confirm-tools').disabled).to.be.true;
      await click(card, 'cancel-tools');
      expect(cancels[0].cause).to.equal('declined');
    });
  }

  it('changes nothing when an equal request is set again, or the element moves', async () => {
    const { card } = await confirmed({ tools: ['pay'], message: 'Why' });
    await set(card, { request: { message: 'Why', tools: ['pay'] } });
    card.parentElement.append(card);
    await card.updateComplete;
    expect(statusOf(card, 'pay')).to.equal('confirmed');
  });

  it('asks again after the request is cleared, and an old outcome does not answer', async () => {
    const { card, report } = await confirmed({ tools: ['pay'] });
    await report('succeeded');
    card.request = undefined;
    await set(card, { request: { tools: ['pay'] } });
    expect(statusOf(card, 'pay')).to.equal('pending');
  });

  it('does not show an old outcome for other arguments under the same id', async () => {
    const { card, report } = await confirmed();
    await report('succeeded');
    await set(card, { request: payment(900) });
    expect(statusOf(card, 'pay')).to.equal('pending');
  });

  it('does not answer a cleared and reused id with its old outcome', async () => {
    const { card, report } = await confirmed();
    await report('succeeded');
    await set(card, { request: null });
    await set(card, { request: payment(999) });
    expect(statusOf(card, 'pay')).to.equal('pending');
    await click(card, 'confirm-tools');
    await report('succeeded');
    expect(statusOf(card, 'pay')).to.equal('succeeded');
  });

  it('keeps a decided request decided when it comes back after another', async () => {
    const { card } = await confirmed();
    await set(card, { request: payment(1, 'other') });
    await set(card, { request: payment() });
    expect(statusOf(card, 'pay')).to.equal('confirmed');
  });

  it('gives the host a long decimal as a number, and exactly as text', async () => {
    const { confirms } = await confirmed('{"tools": [{"name": "pay", "config": {"rate": 0.10000000000000001}}]}');
    expect([confirms[0].configs, confirms[0].configsJson]).to.eql([
      { pay: { rate: 0.1 } },
      '{"pay":{"rate":0.10000000000000001}}',
    ]);
  });

  it('lets a property set after the upgrade win over one set before it', async () => {
    const card = Object.assign(await fixture('<late-card></late-card>'), { request: payment(1) });
    customElements.define('late-card', class extends customElements.get('tool-confirmation') {});
    await set(card, { request: payment(2) });
    expect(textOf(card)).to.include('Amount 2');
  });

  it('disables Confirm at first, and again when the host changes the call', async () => {
    const { card, confirms } = await mountCard(payment());
    expect(byId(card, 'confirm-tools').disabled).to.be.true;
    const confirm = await armed(card);
    card.request = payment(900);
    confirm.click();
    expect(confirm.disabled).to.be.true;
    expect(confirms).to.eql([]);
  });

  it('disables Confirm again when a hidden card comes into view', async () => {
    const dialog = await fixture(`<dialog><tool-confirmation tools='["pay"]'></tool-confirmation></dialog>`);
    const confirm = await armed(dialog);
    dialog.show();
    await until(() => confirm.disabled);
  });

  it("lets a dialog's handler tell the card's cancel from its own", async () => {
    const dialog = await fixture(`<dialog open><tool-confirmation tools='["pay"]'></tool-confirmation></dialog>`);
    const targets = [];
    dialog.addEventListener('cancel', (event) => targets.push(event.target === dialog));
    await click(dialog.firstElementChild, 'cancel-tools');
    expect(targets).to.eql([false]);
  });
});

describe('reporting outcomes', () => {
  it('shows progress, then the result', async () => {
    const { card, report } = await confirmed();
    await report('running', { progress: 0.6, text: '6 of 10' });
    expect(deepAll(card, 'progress')[0].value).to.equal(0.6);
    await report('succeeded', { text: '{"reference": "TX-1"}' });
    expect(textOf(byId(card, 'call-pay')))
      .to.include('Done')
      .and.include('Reference TX-1');
  });

  it('does not call a result "Done" that the host marks as prose', async () => {
    const { card, report } = await confirmed();
    await report('succeeded', { text: 'The bank said no.', prose: true });
    expect(textOf(card)).to.include('Answered').and.not.include('Done');
  });

  it('ignores outcomes of another request, and names a malformed one', async () => {
    const { card, report } = await confirmed();
    await report('succeeded', { requestId: 'other' });
    expect(statusOf(card, 'pay')).to.equal('confirmed');
    await report('done');
    expect(textOf(byId(card, 'error'))).to.include('outcomes[0].status must be one of');
  });

  it('reopens on `pending` with the edits and the reason, but not when the same list is set again', async () => {
    const { card, confirms } = await mountCard(payment());
    await click(card, 'edit-pay');
    fill(await until(() => byId(card, 'field-pay-amount')), '80');
    await click(card, 'confirm-tools');
    const entry = { requestId: 'r', key: 'pay', status: 'pending', text: 'Try later' };
    const refusal = () => ({ outcomes: [entry] });
    await set(card, refusal());
    expect(textOf(byId(card, 'error'))).to.equal('Try later');
    await click(card, 'edit-pay');
    expect(byId(card, 'field-pay-amount').value).to.equal('80');
    await click(card, 'confirm-tools');
    await set(card, refusal());
    expect(statusOf(card, 'pay')).to.equal('confirmed');
    expect(confirms.map(({ configs }) => configs.pay.amount)).to.eql([80, 80]);
    await set(card, { outcomes: [{ ...entry }] });
    expect(statusOf(card, 'pay')).to.equal('pending');
  });

  it('warns before a call with an unknown outcome is confirmed again', async () => {
    const { card, report } = await confirmed();
    await report('unknown');
    await report('pending');
    expect(textOf(card)).to.include('may already have run');
  });

  it('shows a receipt, and no live Confirm, when it is mounted with its outcomes', async () => {
    const { card } = await mountCard(payment(), { outcomes: [{ requestId: 'r', key: 'pay', status: 'succeeded' }] });
    expect(statusOf(card, 'pay')).to.equal('succeeded');
    expect(allById(card, 'confirm-tools')).to.eql([]);
  });

  it('shows the conflict when a declined call is reported to have run', async () => {
    const { card } = await mountCard(payment());
    await click(card, 'cancel-tools');
    await set(card, { outcomes: [{ requestId: 'r', key: 'pay', status: 'succeeded' }] });
    expect(textOf(byId(card, 'error'))).to.include('You did not approve this');
  });
});
