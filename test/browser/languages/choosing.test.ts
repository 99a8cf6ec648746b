import { aTimeout, expect } from '@open-wc/testing';
import { languages } from '../../../src/elements/languages/index.js';
import { chunk } from '../../../src/elements/shared/chunk.js';
import { chatAsking, gate, mountChat } from '../support/chat.js';
import { allById, armed, button, byId, click, deepAll, mountCard, textOf, until } from '../support/widget.js';

const request = { tools: [{ name: 'refund', config: { amount: 120 } }] };
const confirmLabel = (root) => textOf(byId(root, 'confirm-tools'));
const says = (root, label) => until(() => confirmLabel(root) === label, `Confirm never read "${label}"`);

describe('the language', () => {
  afterEach(() => document.documentElement.removeAttribute('lang'));

  for (const [lang, label] of [
    ['de-CH', 'Bestätigen'],
    ['FR_ca', 'Confirmer'],
    ['es-419', 'Confirmar'],
    ['ja', '承認'],
    ['ar-EG', 'تأكيد'],
    ['sv', 'Confirm'],
    ['not a language', 'Confirm'],
  ]) {
    it(`"${lang}" gives ${label}`, async () => {
      const { card } = await mountCard(request, { lang });
      expect(textOf(await armed(card))).to.equal(label);
      expect(byId(card, 'error')).to.be.undefined;
    });
  }

  it('follows the page, in a chat and its cards', async () => {
    const { chat } = await chatAsking(request);
    document.documentElement.lang = 'de';
    await says(chat, 'Bestätigen');
    expect(button(chat, 'Neue Unterhaltung')).to.exist;
    document.documentElement.lang = 'en';
    await says(chat, 'Confirm');
  });

  it('of a card may differ from its chat’s', async () => {
    const { chat } = await chatAsking(request, {}, 'lang="de" <tool-confirmation lang="es"></tool-confirmation>');
    await says(chat, 'Confirmar');
  });

  it('reaches the choice of glyphs', async () => {
    const { card } = await mountCard(request, { lang: 'ja' });
    // Firefox has no such property, and both are then empty.
    const localeOf = (element) => getComputedStyle(element).getPropertyValue('-webkit-locale');
    expect(localeOf(deepAll(card, 'h2')[0])).to.equal(localeOf(card));
  });

  it('yields to the host’s strings, code by code', async () => {
    const { card } = await mountCard(request, { lang: 'de', strings: { confirm: 'Überweisen' } });
    expect(textOf(await armed(card))).to.equal('Überweisen');
    expect(textOf(byId(card, 'cancel-tools'))).to.equal('Ablehnen');
  });

  it('picks its own plural forms', async () => {
    for (const [length, heading] of [
      [2, 'إجراءان بانتظار موافقتك'],
      [3, '3 إجراءات بانتظار موافقتك'],
      [11, '11 إجراءً بانتظار موافقتك'],
    ]) {
      const { card } = await mountCard({ tools: Array(length).fill('refund') }, { lang: 'ar' });
      await armed(card);
      expect(textOf(deepAll(card, 'h2')[0])).to.equal(heading);
    }
  });

  it('words an error, on the page and in its event', async () => {
    await languages.de.load();
    const { chat, heard } = await mountChat({}, 'lang="de"');
    await chat.send(5);
    expect(textOf(await until(() => byId(chat, 'error')))).to.contain('text ist ungültig.');
    expect(heard['assistant-error']).to.deep.equal([{ code: 'fieldInvalid', message: 'text ist ungültig.' }]);
  });

  it('keeps French spacing free of the marks for hidden characters', async () => {
    const { card } = await mountCard({ tools: [{ name: 'a', dependsOn: ['b'] }] }, { lang: 'fr' });
    await until(() => textOf(card).includes('a dépend de « b »'));
    expect(deepAll(card, 'mark')).to.be.empty;
  });

  it('disarms Confirm when it changes the label', async () => {
    await languages.de.load();
    const { card } = await mountCard(request);
    const confirm = await armed(card);
    card.lang = 'de';
    await Promise.resolve();
    await card.updateComplete;
    expect([textOf(confirm), confirm.disabled]).to.deep.equal(['Bestätigen', true]);
    await armed(card);
  });
});

describe('a language that is not there yet', () => {
  const german = languages.de;
  afterEach(() => {
    languages.de = german;
    delete navigator.onLine;
  });

  it('shows no English at first, and keeps Confirm disabled', async () => {
    const arrival = gate();
    languages.de = chunk(() => arrival.then(german.load));
    const { card } = await mountCard(request, { lang: 'de' });
    const opacity = () => getComputedStyle(deepAll(card, '.root')[0]).opacity;
    expect(opacity()).to.equal('0');
    await until(() => opacity() === '1', 'A slow language kept the card hidden');
    await aTimeout(600);
    expect(byId(card, 'confirm-tools').disabled).to.be.true;
    arrival.open();
    expect(textOf(await armed(card))).to.equal('Bestätigen');
  });

  it('leaves a working English card when it fails', async () => {
    // Online, a failure that names no address is taken for a file that has gone.
    Object.defineProperty(navigator, 'onLine', { value: false, configurable: true });
    languages.de = chunk(() => Promise.reject(new Error('offline')));
    const { card, confirms } = await mountCard(request, { lang: 'de' });
    expect(textOf(await armed(card))).to.equal('Confirm');
    expect(textOf(byId(card, 'error'))).to.contain('could not be loaded');
    await click(card, 'confirm-tools');
    expect(confirms).to.have.length(1);
  });

  it('fails once for a chat and its cards, and can be fetched again', async () => {
    let online = false;
    languages.de = chunk(() => (online ? german.load() : Promise.reject(new Error('offline'))));
    const { chat } = await chatAsking(request, {}, 'lang="de"');
    expect(textOf(await armed(chat))).to.equal('Confirm');
    expect(allById(chat, 'error')).to.have.length(1);
    online = true;
    button(chat, 'Try again').click();
    await says(chat, 'Bestätigen');
    expect(allById(chat, 'error')).to.be.empty;
  });
});
