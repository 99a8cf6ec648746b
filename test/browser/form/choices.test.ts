import { expect, fixture, nextFrame } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ask, chatAsking, gate, idle, scripted } from '../support/chat.js';
import { armed, byId, click, deepAll, expectAccessible, fill, textOf, until } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

const CUSTOMERS = [
  { value: 'cus_1', label: 'Ann Lee' },
  { value: 'cus_2', label: 'Bob Müller' },
  { value: 'cus_3', label: 'Bonnie <b>Ray</b>' },
];
const byName = async (query) => CUSTOMERS.filter(({ label }) => label.toLowerCase().includes(query.toLowerCase()));

const options = (root) => deepAll(root, '[role=option]');
const listed = (form) => options(form.card).map(textOf);
const press = async (...keys) => {
  for (const key of keys) await sendKeys({ press: key });
};

async function customerForm(customer = CUSTOMERS, call = {}) {
  const form = await openForm(
    { customer: 'cus_1' },
    { customer: { type: 'string' } },
    { required: ['customer'], choices: { customer }, ...call },
  );
  await until(() => form.focused === 'field-tool-customer');
  return form;
}

describe('a field with choices', () => {
  it('is a combobox that the keyboard searches and picks from', async () => {
    const form = await customerForm();
    const box = form.field('customer');
    expect([box.role, box.ariaExpanded, box.value]).to.eql(['combobox', 'false', 'Ann Lee']);
    expect(form.description('customer')).to.equal('cus_1');
    await expectAccessible(form.card);

    await sendKeys({ type: 'bo' });
    expect(listed(form)).to.eql(['Bob Müller cus_2', 'Bonnie <b>Ray</b> cus_3']);
    await press('ArrowUp', 'ArrowDown');
    const active = form.root.getElementById(box.getAttribute('aria-activedescendant'));
    expect([box.ariaExpanded, active.ariaSelected, textOf(active)]).to.eql(['true', 'true', 'Bob Müller cus_2']);
    await expectAccessible(form.card);

    await press('Enter');
    expect([box.ariaExpanded, box.value, form.focused]).to.eql(['false', 'Bob Müller', 'field-tool-customer']);
    expect(form.text).to.include('was Ann Lee (cus_1)');
    expect(await form.confirm()).to.eql({ customer: 'cus_2' });
    expect(textOf(form.card)).to.include('Customer Bob Müller (cus_2)');
  });

  it('finds a name however it is typed, and takes a pasted value', async () => {
    const form = await customerForm();
    for (const text of ['muller', ' MÜLLER  bob ', 'ｂｏｂ']) {
      await form.fill('customer', text);
      expect(listed(form), text).to.eql(['Bob Müller cus_2']);
    }
    await form.fill('customer', 'cus_2 ');
    expect(await form.confirm()).to.eql({ customer: 'cus_2' });
  });

  it('keeps text that was not picked, and lets nothing be confirmed until it is picked or dropped', async () => {
    const form = await customerForm();
    await press('ArrowDown', 'ArrowDown', 'Enter');
    await form.fill('customer', 'Bon');
    await press('Tab');
    expect(await form.confirm()).to.equal(undefined);
    expect([form.field('customer').value, form.field('customer').ariaInvalid]).to.eql(['Bon', 'true']);
    expect(form.description('customer')).to.equal('Choose from the list.');

    let escaped = 0;
    form.card.addEventListener('keydown', () => escaped++);
    await press('Escape');
    expect([form.field('customer').value, escaped]).to.eql(['Bob Müller', 0]);
    expect(await form.confirm()).to.eql({ customer: 'cus_2' });
  });

  it('keeps the JSON type of a value, also in a list and inside a group', async () => {
    const values = [1, '1', true, 9007199254740993n, { id: 7 }];
    const list = values.map((value, index) => ({ value, label: `Entry ${'vwxqz'[index]}` }));
    const form = await openForm({ to: { ids: values.toReversed() } }, undefined, { choices: { 'to.ids': list } });
    for (const index of values.keys()) {
      await form.fill(`to.ids.${index}`, list[index].label);
      options(form.card).at(-1).click();
      await nextFrame();
    }
    expect(await form.confirm()).to.eql({ to: { ids: values } });
  });

  it('leaves out an optional argument whose box is emptied', async () => {
    const form = await customerForm(CUSTOMERS, { required: [] });
    await form.fill('customer', '');
    expect(form.description('customer')).to.equal('Not set');
    expect(await form.confirm()).to.eql({});
  });

  it('is an ordinary field if its list has a mistake, or its value is a secret', async () => {
    const asked = [];
    const form = await openForm(
      { customer: 'cus_1', pin: '1234' },
      { pin: { type: 'string', writeOnly: true } },
      { choices: { customer: [{ label: 'No value' }], pin: (query) => (asked.push(query), []) } },
    );
    expect([form.field('customer').localName, form.field('pin').type, asked]).to.eql(['textarea', 'password', []]);
  });
});

describe('a search for choices', () => {
  it('is aborted by a newer one, whose answer its own late answer does not replace', async () => {
    const slow = gate();
    let signal;
    const form = await customerForm(async (query, given) => {
      if (query === 'A') await ((signal = given.signal), slow);
      return byName(query);
    });
    await form.fill('customer', 'A');
    await until(() => signal);
    expect(form.text).to.include('Searching…');
    await form.fill('customer', 'Bob');
    await until(() => listed(form).length);
    slow.open();
    await nextFrame();
    expect([signal.aborted, listed(form)]).to.eql([true, ['Bob Müller cus_2']]);
  });

  for (const [how, fail] of Object.entries({
    rejects: () => Promise.reject(new Error('Internal detail')),
    throws: () => JSON.parse(''),
    'gives no list': async () => ({ items: [] }),
  })) {
    it(`says so at the field if it ${how}, and can be tried again`, async () => {
      let find = fail;
      const form = await customerForm((query) => find(query));
      await form.fill('customer', 'Bob');
      await until(() => form.find('error'));
      expect(textOf(form.find('error'))).to.equal('The search failed. Search again');
      find = byName;
      await form.press('Search again');
      await until(() => listed(form).length);
      expect(form.find('error')).to.equal(null);
    });
  }
});

describe('the label of a choice', () => {
  it('stands beside the proposed value in the title, the blocks and the values', async () => {
    const ui = { type: 'card', children: [{ type: 'text', content: 'To **{customer}**' }] };
    const call = { title: 'Refund {customer}', config: { customer: 'cus_3', payer: 'cus_9' }, ui };
    const { card } = await mountCard({ ...call, choices: { customer: byName, payer: byName } });
    await until(() => textOf(card).split('Bonnie <b>Ray</b> (cus_3)').length === 4);
    expect(textOf(card)).to.include('Payer cus_9');
  });

  it('makes text that spells it out count as out of date after another pick', async () => {
    const ui = (name) => ({ type: 'text', content: `To {${name}}, who is Ann Lee` });
    const call = { name: 'refund', title: 'Refund Ann Lee', confirmLabel: 'Pay Ann Lee', ui: ui('customer') };
    const { chat } = await chatAsking({
      ui: ui('refund.customer'),
      tools: [{ ...call, config: { customer: 'cus_1' }, choices: { customer: CUSTOMERS } }],
    });
    const marks = () => [
      deepAll(chat, '.stale').length,
      deepAll(chat, 'h2 .outdated').length,
      textOf(byId(chat, 'confirm-tools')),
    ];
    await armed(chat);
    expect(marks()).to.eql([0, 0, 'Pay Ann Lee']);
    await chat.setValue('refund', 'customer', 'cus_2');
    await until(() => textOf(chat).includes('Bob Müller (cus_2)'));
    expect(marks()).to.eql([2, 1, 'Confirm']);
  });

  it('has its invisible characters marked', async () => {
    const { card } = await mountCard({ config: { to: 'a' }, choices: { to: [{ value: 'a', label: 'Ann\u202e' }] } });
    await armed(card);
    expect(textOf(card)).to.include('To AnnU+202E (a)');
  });

  it("comes from a transport's own search", async () => {
    const { chat } = await chatAsking({
      tools: [{ name: 'refund', config: { customer: 'cus_2' }, choices: { customer: byName } }],
    });
    await until(() => textOf(chat).includes('Bob Müller (cus_2)'));
  });

  it("comes from a catalog's search, and is on the receipt after a reload", async () => {
    const mount = async (customer) =>
      Object.assign(await fixture('<assistant-chat user-id="labels"></assistant-chat>'), {
        catalog: { refund: { choices: { customer } } },
        transport: scripted({ send: () => [ask({ tools: [{ name: 'refund', config: { customer: 'cus_1' } }] })] }),
      });
    const chat = await mount(byName);
    await chat.send('Refund Ann');
    await until(() => textOf(chat).includes('Ann Lee (cus_1)'));
    await click(chat, 'edit-refund');
    fill(await until(() => byId(chat, 'field-refund-customer')), 'bob');
    (await until(() => options(chat)[0])).click();
    await click(chat, 'confirm-tools');
    await until(() => chat.receipts[0].status === 'succeeded');
    await idle(chat);
    chat.remove();

    const again = await mount(() => Promise.reject(new Error('Offline')));
    await until(() => textOf(again).includes('from Ann Lee (cus_1) to Bob Müller (cus_2)'), textOf(again));
    sessionStorage.clear();
  });
});
