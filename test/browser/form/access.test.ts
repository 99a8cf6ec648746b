import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { armed, expectAccessible, until } from '../support/widget.js';
import { FormHarness, openForm } from './harness.js';

const PROPERTIES = {
  amount: { type: 'number', maximum: 120, description: 'In euros. '.repeat(20) },
  reason: { enum: ['damaged', 'late'] },
  notify: { type: 'boolean' },
  channels: { type: 'array', items: { enum: ['email', 'sms'] } },
  cc: { type: 'array', items: { type: 'string', format: 'email' } },
  on: { type: 'string', format: 'date' },
  address: { type: 'object', properties: { city: { type: ['string', 'null'], default: 'Oslo' } }, required: ['zip'] },
  data: { type: 'object' },
  order: { type: 'string', pattern: '^B', readOnly: true },
};

async function pressKeys(...keys: string[]): Promise<void> {
  for (const press of keys) await sendKeys({ press });
}

describe('a form by keyboard', () => {
  it('is filled in and confirmed with no pointer', async () => {
    const { amount, reason, notify, channels, cc } = PROPERTIES;
    const form = await openForm(
      { amount: 12, reason: 'damaged', notify: false },
      { amount, reason, notify, channels, cc },
    );
    const tabTo = async (testId: string): Promise<void> => {
      for (let presses = 0; presses < 30 && form.focused !== testId; presses++) await pressKeys('Tab');
      expect(form.focused).to.equal(testId);
    };
    await tabTo('field-tool-amount');
    await pressKeys('End', 'Backspace', '9');
    await tabTo('field-tool-reason');
    await pressKeys('ArrowDown');
    await tabTo('field-tool-notify');
    await pressKeys(' ');
    await tabTo('field-tool-channels.sms');
    await pressKeys(' ');
    await tabTo('add-tool-cc');
    await pressKeys('Enter');
    await sendKeys({ type: 'ada@example.com' });
    await armed(form.card);
    await tabTo('confirm-tools');
    await pressKeys('Enter');
    await until(() => form.sent);
    expect(form.sent!.configs.tool).to.deep.equal({
      amount: 19,
      reason: 'late',
      notify: true,
      channels: ['sms'],
      cc: ['ada@example.com'],
    });
  });

  it('confirms nothing on Enter, which breaks the line only in a long text', async () => {
    const form = await openForm({ to: 'a', amount: 1, body: 'a' });
    await armed(form.card);
    for (const name of ['to', 'amount', 'body']) {
      form.field(name).focus();
      await pressKeys('End', 'Enter');
    }
    expect(form.sent).to.equal(undefined);
    expect(await form.confirm()).to.deep.equal({ to: 'a', amount: 1, body: 'a\n' });
  });

  it('keeps the focus on a picker whose choice changes the control', async () => {
    const form = await openForm({ a: 'x' }, { a: { type: ['string', 'array'] } });
    form.find('kind-tool-a').focus();
    await pressKeys('ArrowDown', 'ArrowDown', 'ArrowUp', 'ArrowUp');
    expect([form.focused, form.field('a').value]).to.deep.equal(['kind-tool-a', 'x']);
  });

  it('brings a blocking field out from under the sticky footer', async () => {
    const rows = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`n${index}`, index]));
    const form = await openForm(rows);
    await form.fill('n15', 'x');
    scrollBy(0, form.field('n15').getBoundingClientRect().bottom - innerHeight + 5);
    await form.confirm();
    expect(form.field('n15').getBoundingClientRect().bottom).to.be.below(
      form.find('confirm-tools').getBoundingClientRect().top - 30,
    );
  });

  it('blocks on half a date, and keeps the other half', async () => {
    const form = await openForm({ on: '2030-01-01' }, { on: PROPERTIES.on });
    form.field('on').focus();
    await pressKeys('Backspace');
    expect(await form.confirm()).to.equal(undefined);
    await pressKeys('0', '2');
    expect((await form.confirm())!.on).to.be.oneOf(['2030-02-01', '2030-01-02']);
  });
});

describe('a form for assistive technology', () => {
  for (const colorScheme of ['light', 'dark'] as const) {
    it(`gives axe nothing to find, open and in error, in the ${colorScheme} theme`, async () => {
      const config = { amount: 1, cc: ['a@example.com'], address: {}, data: { a: 1 }, order: 'A', extra: 'a\u200bb' };
      const form = await openForm(config, PROPERTIES, { required: ['amount', 'reason', 'cc'] });
      form.card.setAttribute('theme', colorScheme);
      await expectAccessible(form.card);
      await form.fill('amount', '500');
      await form.fill('cc.0', 'ada');
      await form.fill('data', '{');
      expect(await form.confirm()).to.equal(undefined);
      expect(form.root.querySelectorAll('[aria-invalid=true]')).to.have.length(5);
      await expectAccessible(form.card);
    });
  }

  it('has no id twice, across forms and across keys that look alike', async () => {
    const form = new FormHarness(await fixture('<tool-confirmation></tool-confirmation>'));
    const config = { 'a.b': 1, a: { b: 2 }, 'a-label': 3, 'a b': 4, '': 5 };
    form.card.request = {
      tools: [
        { name: 'one', config },
        { name: 'two', config },
      ],
    };
    for (const key of ['one', 'two']) {
      await until(() => form.find(`edit-${key}`));
      form.find(`edit-${key}`).click();
      await until(() => form.find(`field-${key}-a b`));
    }
    const ids = [...form.root.querySelectorAll('[id]')].map(({ id }) => id);
    expect(new Set(ids).size).to.equal(ids.length);
  });

  it('fits 320 px, right to left', async () => {
    const form = await openForm({ amount: 10n ** 60n, address: { city: 'x'.repeat(90) }, cc: ['a'] }, PROPERTIES);
    form.card.dir = 'rtl';
    form.card.style.width = '320px';
    const { left, right } = form.card.getBoundingClientRect();
    for (const part of form.root.querySelectorAll('.form :is(.input, button, label, p)')) {
      const box = part.getBoundingClientRect();
      expect(box.left >= left && box.right <= right, part.outerHTML).to.equal(true);
    }
  });
});
