import { expect, fixture, nextFrame } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { chatAsking, idle } from '../support/chat.js';
import { armed, byId, click, deepAll, mountCard, settled, textOf, until, expectAccessible } from '../support/widget.js';

const CONFIG = { order: 'A-1', amount: 120, to: { id: 7, city: 'Oslo' }, lines: [{ sku: 'a' }], 'x.y': 1 };
const SCHEMA = {
  type: 'object',
  properties: {
    amount: { type: 'number', maximum: 120 },
    to: { type: 'object', properties: { id: { readOnly: true }, zip: { type: 'string' } } },
  },
};
const refund = (call = {}) => ({
  tools: [{ name: 'refund', config: CONFIG, schema: SCHEMA, editable: ['amount', 'to', 'lines', 'x.y'], ...call }],
});

const HOSTS = {
  async 'a card'(request) {
    const { card, confirms } = await mountCard(request);
    return { host: card, confirms };
  },
  async 'a chat'(request) {
    const { chat, heard } = await chatAsking(request);
    return { host: chat, confirms: heard.confirm };
  },
};

for (const [name, mount] of Object.entries(HOSTS)) {
  describe(`the host's own control on ${name}`, () => {
    it('takes the place of the field, hears its own keys, and has its value shown and checked', async () => {
      const { host, confirms } = await mount(refund());
      const input = Object.assign(document.createElement('input'), { slot: 'field-refund-amount' });
      input.ariaLabel = 'Amount';
      input.oninput = () => host.setValue('refund', 'amount', Number(input.value));
      host.append(input);
      const keys = [];
      host.parentElement.addEventListener('keydown', ({ key }) => keys.push(key));
      await click(host, 'edit-refund');
      await until(() => document.activeElement === input);
      expect(byId(host, 'field-refund-amount')).to.equal(undefined);

      await sendKeys({ type: '500' });
      await until(() => textOf(host).includes('500 was 120'));
      await click(host, 'confirm-tools');
      expect([textOf(byId(host, 'error')), confirms, keys]).to.eql(['Must be 120 or less.', [], ['5', '0', '0']]);
      await expectAccessible(host);

      await host.setValue('refund', 'amount', 50);
      await settled(host);
      await click(host, 'confirm-tools');
      await until(() => confirms.length);
      expect(confirms[0].decisions[0]).to.deep.include({ edited: true, config: { ...CONFIG, amount: 50 } });
    });

    it('makes Confirm wait again, so that a value is never sent unseen', async () => {
      const { host, confirms } = await mount(refund());
      const confirm = await armed(host);
      const result = host.setValue('refund', 'amount', 50);
      confirm.click();
      expect(await result).to.eql({ ok: true });
      confirm.click();
      await settled(host);
      expect([confirm.disabled, confirms]).to.eql([true, []]);
      expect(textOf(host)).to.include('from 120 to 50');

      await armed(host);
      await host.setValue('refund', 'amount', 50);
      await settled(host);
      expect(confirm.disabled).to.equal(false);
    });

    it('changes nothing that is locked, unknown or decided, and says why', async () => {
      const { host, confirms } = await mount(refund());
      for (const [key, path, value, reason] of [
        ['refund', 'order', 'B-2', '"order" is locked'],
        ['refund', 'to.id', 8, '"to.id" is locked'],
        ['refund', 'to', { id: 8, city: 'Oslo' }, '"to.id" is locked'],
        ['refund', 'ammount', 1, 'no argument at "ammount"'],
        ['refund', 'amount.cents', 1, 'no argument at'],
        ['refund', 'lines.5.sku', 'b', 'no argument at'],
        ['refund', '__proto__.x', 1, 'no argument at'],
        ['refund', [], {}, 'no argument at'],
        ['refund', 'amount', NaN, 'NaN'],
        ['refunds', 'amount', 1, 'no call with the key "refunds". It has "refund"'],
      ]) {
        expect((await host.setValue(key, path, value)).reason).to.include(reason);
      }
      await click(host, 'confirm-tools');
      await until(() => confirms.length);
      expect(confirms[0].decisions[0]).to.deep.include({ edited: false, config: CONFIG });
      expect((await host.setValue('refund', 'amount', 1)).reason).to.include('decided');
    });
  });
}

describe('setValue', () => {
  it('takes a path as text or as a list, from the moment that the request is set', async () => {
    const card = await fixture('<tool-confirmation></tool-confirmation>');
    card.request = refund();
    const results = await Promise.all([
      card.setValue('refund', ' to.zip ', '0150'),
      card.setValue('refund', ['to', 'city'], undefined),
      card.setValue('refund', 'lines[0].sku', 'b'),
      card.setValue('refund', ['lines', '1'], { sku: 'c' }),
      card.setValue('refund', 'x.y', 2),
    ]);
    expect(results.filter(({ ok }) => !ok)).to.eql([]);
    const confirmed = new Promise((resolve) => card.addEventListener('confirm', resolve));
    await click(card, 'confirm-tools');
    const edited = { to: { id: 7, zip: '0150' }, lines: [{ sku: 'b' }, { sku: 'c' }], 'x.y': 2 };
    expect((await confirmed).detail.configs.refund).to.eql({ ...CONFIG, ...edited });
  });

  it('is refused where the backend runs no edits, or the call is not editable', async () => {
    const { chat } = await chatAsking(refund(), { capabilities: {} });
    expect((await chat.setValue('refund', 'amount', 1)).reason).to.include('not offered');
    const { card } = await mountCard(refund({ editable: false }));
    expect((await card.setValue('refund', 'amount', 1)).reason).to.include('locked');
  });
});

it("a chat forwards the parts of its cards' forms and details", async () => {
  const { chat } = await chatAsking(refund({ choices: { amount: [{ value: 500, label: 'Too much' }] } }));
  await click(chat, 'edit-refund');
  await chat.setValue('refund', 'amount', 500);
  (await until(() => byId(chat, 'field-refund-amount'))).click();
  deepAll(chat, '[part=details-button]')[0].click();
  const parts = 'field field-label field-control field-message choices choice details-button details'.split(' ');
  await fixture(`<style>${parts.map((part) => `assistant-chat::part(${part})`)} { order: 7 }</style>`);
  await idle(chat);
  await nextFrame();
  for (const part of parts) expect(getComputedStyle(deepAll(chat, `[part=${part}]`)[0]).order, part).to.equal('7');
});
