import { expect, fixture } from '@open-wc/testing';
import { armed, textOf } from '../support/widget.js';

/** The card in the first snippet below a heading of docs/languages.md. */
async function cardBelow(heading) {
  const page = await (await fetch('/docs/languages.md')).text();
  const [, snippet] = /```html\n([^`]+)```/.exec(page.split(`# ${heading}\n`)[1]);
  const card = await fixture(snippet.slice(snippet.indexOf('<tool-confirmation')));
  await armed(card);
  return card;
}

describe('the snippets of docs/languages.md', () => {
  it('show a card in German', async () => {
    expect(textOf(await cardBelow('Languages')))
      .to.contain('Bestätigen')
      .and.to.contain('Ablehnen')
      .and.to.contain('120,5 € erstatten');
  });

  it('replace a phrase and a plural', async () => {
    expect(textOf(await cardBelow('Change a phrase, or supply your own language')))
      .to.contain('2 acties wachten op uw akkoord')
      .and.to.contain('Alles weigeren');
  });
});
