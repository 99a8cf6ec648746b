import { aTimeout, expect } from '@open-wc/testing';
import { armed, button, byId, click, deepAll, fill, mountCard, statusOf, textOf, until } from '../support/widget.js';

const search = {
  id: 'r',
  message: 'I need to search the web and our documents.',
  tools: ['google-search', 'ai-search'],
  configs: { 'ai-search': { datastore: 'handbook' } },
};

describe('deciding on a card', () => {
  it('shows the message, each tool ticked, and its arguments', async () => {
    const { card } = await mountCard(search);
    expect(textOf(card)).to.include('Assistant: I need to search the web').and.include('2 actions need your OK');
    expect(textOf(byId(card, 'call-ai-search')))
      .to.include('Ai search')
      .and.include('Datastore handbook');
    expect(search.tools.map((key) => byId(card, `tool-${key}`).checked)).to.eql([true, true]);
  });

  it('opens and closes the exact call', async () => {
    const { card } = await mountCard({ tools: [{ name: 'pay', id: 'c1', config: { id: 2512292042121000001n } }] });
    for (const shown of [true, false]) {
      button(card, 'Technical details').click();
      await card.updateComplete;
      expect(textOf(card).includes('"name": "pay", "id": "c1", "config": { "id": 2512292042121000001 }')).to.equal(
        shown,
      );
    }
  });

  it('confirms only the ticked calls, once, with the full detail', async () => {
    const { card, confirms } = await mountCard(search);
    await click(card, 'tool-google-search');
    const confirm = await armed(card);
    expect(textOf(confirm)).to.equal('Confirm 1 of 2');
    confirm.click();
    confirm.click();
    expect(confirms).to.eql([
      {
        requestId: 'r',
        tools: ['ai-search'],
        configs: { 'ai-search': { datastore: 'handbook' } },
        configsJson: '{"ai-search":{"datastore":"handbook"}}',
        decisions: [
          { key: 'google-search', name: 'google-search', approved: false, edited: false },
          { key: 'ai-search', name: 'ai-search', approved: true, config: { datastore: 'handbook' }, edited: false },
        ],
      },
    ]);
    await card.updateComplete;
    expect(search.tools.map((key) => statusOf(card, key))).to.eql(['declined', 'confirmed']);
    expect([byId(card, 'confirm-tools'), byId(card, 'cancel-tools')]).to.eql([undefined, undefined]);
  });

  it('disables Confirm while nothing is ticked', async () => {
    const { card } = await mountCard(search);
    const confirm = await armed(card);
    for (const [name, disabled] of [
      ['Select none', true],
      ['Select all', false],
    ]) {
      button(card, name).click();
      await card.updateComplete;
      expect(confirm.disabled).to.equal(disabled);
    }
  });

  it('declines in one click, with a reason if one was typed', async () => {
    const { card, cancels } = await mountCard(search);
    const events = [];
    card.parentElement.addEventListener('cancel', (event) => events.push([event.composed, event.cancelable]));
    button(card, 'Add a reason').click();
    fill(await until(() => deepAll(card, '.reason input')[0]), ' Too wide ');
    await click(card, 'cancel-tools');
    expect(events).to.eql([[true, false]]);
    expect(cancels[0]).to.deep.include({ cause: 'declined', tools: search.tools });
    expect(cancels[0].decisions.map(({ approved, reason }) => [approved, reason])).to.eql([
      [false, 'Too wide'],
      [false, 'Too wide'],
    ]);
    expect(textOf(card)).to.include('Your reason: Too wide');
  });

  it("gives one call two buttons with the host's labels, and no checkbox", async () => {
    const { card } = await mountCard({
      tools: [
        { name: 'pay', title: 'Pay {to}', config: { to: 'Bob' }, confirmLabel: 'Pay {to} now', cancelLabel: 'Keep it' },
      ],
    });
    expect(byId(card, 'tool-pay')).to.be.undefined;
    expect(['cancel-tools', 'confirm-tools'].map((id) => textOf(byId(card, id)))).to.eql(['Keep it', 'Pay Bob now']);
  });

  it('lets an empty list be declined only', async () => {
    const { card, cancels } = await mountCard({ tools: [] });
    expect(textOf(card)).to.include('Nothing to confirm');
    expect(byId(card, 'confirm-tools').disabled).to.be.true;
    await click(card, 'cancel-tools');
    expect(cancels[0].decisions).to.eql([]);
  });

  it('takes 500 calls, and keeps the buttons in view', async () => {
    const { card, confirms } = await mountCard({
      tools: Array.from({ length: 500 }, (_, n) => ({ name: 'pay', config: { n } })),
    });
    expect(byId(card, 'confirm-tools').getBoundingClientRect().bottom).to.be.at.most(innerHeight);
    await click(card, 'tool-pay#250');
    await click(card, 'confirm-tools');
    expect(confirms[0].tools).to.have.length(499).and.not.include('pay#250');
    expect(confirms[0].configs['pay#500']).to.eql({ n: 499 });
  });

  it('draws a long card over several frames, and confirms nothing before every call is on it', async () => {
    const tools = Array.from({ length: 120 }, (_, n) => ({ name: 'pay', config: { to: `payee${n}x` } }));
    const held = [];
    const { requestAnimationFrame } = window;
    window.requestAnimationFrame = (work) => held.push(work);
    const { card, confirms } = await mountCard({ tools }).finally(() => {
      window.requestAnimationFrame = requestAnimationFrame;
    });
    const confirm = byId(card, 'confirm-tools');
    await aTimeout(700);
    expect(deepAll(card, '[part=call]')).to.have.length(50);
    expect(byId(card, 'tool-confirmation').ariaBusy).to.equal('true');
    expect(confirm.disabled).to.be.true;
    confirm.dispatchEvent(new MouseEvent('click'));
    expect(confirms).to.eql([]);

    await click(card, 'tool-pay#2');
    for (const work of held) work();
    await armed(card);
    expect(textOf(byId(card, 'tool-confirmation')).match(/payee\d+x/g)).to.eql(tools.map(({ config }) => config.to));
    expect(byId(card, 'tool-confirmation').ariaBusy).to.be.null;
    await click(card, 'confirm-tools');
    expect(confirms[0].tools).to.have.length(119).and.not.include('pay#2');
  });

  it('keeps a required call ticked', async () => {
    const { card } = await mountCard({ tools: [{ name: 'a', required: true, selected: false }, 'b'] });
    button(card, 'Select none').click();
    await card.updateComplete;
    expect(byId(card, 'tool-a')).to.include({ checked: true, disabled: true });
    expect(byId(card, 'tool-b').checked).to.be.false;
  });

  it('says why a tick moved', async () => {
    const { card } = await mountCard({ tools: ['reserve', { name: 'charge', dependsOn: ['reserve'] }] });
    await click(card, 'tool-reserve');
    expect(textOf(byId(card, 'call-charge'))).to.include('Not selected, because it needs “Reserve”');
    await click(card, 'tool-charge');
    expect(byId(card, 'tool-reserve').checked).to.be.true;
    expect(textOf(byId(card, 'call-reserve'))).to.include('Selected, because “Charge” needs it');
  });

  it('shows why a call is blocked, and confirms no request that requires it', async () => {
    const blocked = { name: 'a', blocked: true, ui: { type: 'card', title: 'Over the limit' } };
    const optional = await mountCard({ tools: [blocked, 'b'] });
    const required = await mountCard({ tools: [{ ...blocked, required: true }, 'b'] });
    const last = await mountCard({ tools: [{ ...blocked, blocked: false }] });
    await armed(last.card);
    expect(textOf(required.card)).to.include('Over the limit').and.include('can only be declined');
    expect(byId(required.card, 'confirm-tools').disabled).to.be.true;
    await click(optional.card, 'confirm-tools');
    expect(optional.confirms[0].tools).to.eql(['b']);
    expect(statusOf(optional.card, 'a')).to.equal('blocked');
  });

  it('counts down, warns screen readers once, and cancels with the edits still readable', async () => {
    const { card, cancels } = await mountCard({ id: 'r', tools: [{ name: 'pay', config: { amount: 120 } }] });
    await click(card, 'edit-pay');
    fill(await until(() => byId(card, 'field-pay-amount')), '80');
    card.request = { ...card.request, expiresAt: new Date(Date.now() + 2500).toISOString() };
    await until(() => /Expires in 0:0/.test(textOf(card)));
    expect(deepAll(card, '.root > [aria-live]')[0].textContent.match(/expires in/g)).to.have.length(1);
    await until(() => statusOf(card, 'pay') === 'expired');
    expect(cancels.map(({ cause }) => cause)).to.eql(['expired']);
    expect(byId(card, 'confirm-tools')).to.be.undefined;
    expect(textOf(card)).to.include('You changed Amount from 120 to 80');
  });
});
