import { expect } from '@open-wc/testing';
import { languages } from '../../../src/elements/languages/index.js';
import { mountChat } from '../support/chat.js';
import { byId, textOf, until } from '../support/widget.js';

// As release 0.1.0 stored and sent it, before the phrase had a {label}.
const released = {
  code: 'explainMismatch',
  message: 'The selection is out of date: revision was 1, and is now 2. Select it again.',
  values: { field: 'revision', named: '1', found: '2' },
};
const current = { ...released, values: { ...released.values, label: 'March' } };

/** What a German chat shows for an error, and what it tells the host. */
async function report(note, strings) {
  await languages.de.load();
  const { chat, heard } = await mountChat({ send: () => [Object.assign(new Error(), { note })] }, 'lang="de"');
  chat.strings = strings;
  await chat.send('Why?');
  const shown = textOf(await until(() => byId(chat, 'error')));
  return [shown, heard['assistant-error'][0].message];
}

describe('a phrase that has gained a slot', () => {
  it('is translated where the slot has a value', async () => {
    for (const text of await report(current)) expect(text).to.contain('„March“ hat sich geändert');
  });

  it('yields to the error’s own sentence where it has none', async () => {
    for (const text of await report(released)) expect(text).to.contain(released.message);
  });

  it('can still be replaced by a phrase without that slot', async () => {
    const strings = { explainMismatch: 'Veraltet: {field} {named} → {found}' };
    for (const text of await report(current, strings)) expect(text).to.contain('Veraltet: revision 1 → 2');
  });
});
