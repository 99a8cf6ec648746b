import { expect } from '@open-wc/testing';
import { armed, button, textOf } from '../support/widget.js';
import { mountCard, openForm } from './harness.js';

const MASK = '••••••••';
const PASSWORD = { type: 'string', format: 'password' };
const LOGIN = {
  title: 'Sign in with {password}',
  confirmLabel: 'Use {password}',
  ui: { type: 'fields', fields: [{ label: 'Key', value: '{password}' }] },
} as const;

describe('a secret', () => {
  it('is typed in a password field, is sent, and is written nowhere', async () => {
    const form = await openForm({ user: 'ann', password: 'proposed1' }, { password: PASSWORD }, LOGIN);
    // The form's code may arrive before the code that draws the call's own card.
    await armed(form.card);
    const expectHidden = () => expect(form.root.innerHTML).not.to.match(/hunter2|proposed1/);
    await form.press('Technical details');
    await form.fill('password', ' hunter2 ');
    expect(form.field('password').type).to.equal('password');
    expect(form.text).to.include(`was ${MASK}`);
    expectHidden();
    await form.show(false);
    expect(textOf(form.card)).to.include(`Sign in with ${MASK}`).and.include(`Key ${MASK}`);
    expectHidden();
    expect(await form.confirm()).to.deep.equal({ user: 'ann', password: ' hunter2 ' });
    expect(textOf(form.card)).to.include(`You changed Password from ${MASK} to ${MASK}`);
    expectHidden();
  });

  it('can be revealed in its field, and hidden again', async () => {
    const form = await openForm({ pin: 1234 }, { pin: { type: 'integer', writeOnly: true } });
    await form.fill('pin', '4 321');
    expect(form.text).not.to.include('321');
    await form.press('Show Pin');
    expect([form.field('pin').type, form.field('pin').value]).to.deep.equal(['text', '4 321']);
    await form.press('Hide Pin');
    expect(form.field('pin').type).to.equal('password');
    expect(await form.confirm()).to.deep.equal({ pin: 4321 });
  });

  it('that cannot be edited can be revealed on the card, but not on the receipt', async () => {
    const schema = { properties: { password: PASSWORD } };
    const form = await mountCard({ config: { password: 'proposed1' }, schema, editable: false, ...LOGIN });
    await armed(form.card);
    await form.press('Show hidden values');
    expect(textOf(form.card)).to.include('Password proposed1');
    await form.confirm();
    expect(form.root.innerHTML).not.to.include('proposed1');
    expect(button(form.root, 'Show hidden values')).to.equal(undefined);
  });

  it('that is locked is masked in the form until it is revealed', async () => {
    const form = await openForm({ a: '', password: 'proposed1' }, { password: PASSWORD }, { editable: ['a'] });
    expect(form.text).to.include(`Password ${MASK}`);
    await form.press('Show hidden values');
    expect(form.text).to.include('Password proposed1');
  });

  it('keeps the lines of a pasted key, masked', async () => {
    const form = await openForm({}, { key: PASSWORD });
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'BEGIN\r\nabc\r\nEND\r\n');
    // Firefox gives a constructed event a clipboard of its own.
    form.field('key').dispatchEvent(Object.assign(new Event('paste', { cancelable: true }), { clipboardData }));
    await form.card.updateComplete;
    expect(getComputedStyle(form.field('key')).getPropertyValue('-webkit-text-security')).to.equal('disc');
    expect(await form.confirm()).to.deep.equal({ key: 'BEGIN\nabc\nEND\n' });
  });

  it('is asked for by a question whose payload starts empty', async () => {
    const schema = { type: 'object', properties: { pin: PASSWORD }, required: ['pin'] };
    const form = await mountCard({ config: { amount: 5 }, payload: {}, schema });
    await armed(form.card);
    await form.fill('pin', 'hunter2');
    await form.confirm();
    expect(form.sent!.decisions[0]!.payload).to.deep.equal({ pin: 'hunter2' });
    expect(textOf(form.card)).to.include(`Pin ${MASK}`).and.not.include('hunter2');
  });
});
