import { expect, nextFrame } from '@open-wc/testing';
import fc from 'fast-check';
import { markdown, styles } from '../../../src/elements/markdown/index.js';
import { answers, inPieces, jumbles, pieceLengths } from '../../node/markdown/documents.js';
import { stage, type Stage } from './stage.js';

const draw = (page: Stage, text: string, streaming = false): Promise<void> =>
  page.show(() => markdown(text, { view: page.view, streaming }));

describe('streamed Markdown', () => {
  it('ends as the same DOM as the whole text', async () => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(answers, jumbles), pieceLengths, async (text, lengths) => {
        const [streamed, whole] = [await stage(styles), await stage(styles)];
        let sofar = '';
        for (const piece of inPieces(text, lengths)) await draw(streamed, (sofar += piece), true);
        await draw(streamed, text);
        await draw(whole, text);
        expect(streamed.root.isEqualNode(whole.root)).to.be.true;
        for (const { root } of [streamed, whole]) root.remove();
      }),
      { seed: 3, numRuns: 50 },
    );
  });

  it('shows a text that replaces the one before', async () => {
    const page = await stage(styles);
    await draw(page, `# Old\n\n${'- item\n'.repeat(400)}`, true);
    await draw(page, 'New');
    expect(page.root.textContent).to.equal('New');
  });

  it('links to no address that has only half arrived', async () => {
    const page = await stage(styles);
    const text = 'See [1].\n\nEnd.\n\n[1]: https://example.com/do';
    await draw(page, text, true);
    expect(page.all('a')).to.eql([]);
    await draw(page, `${text}cs`);
    expect(page.texts('a[href="https://example.com/docs"]')).to.eql(['1']);
    await draw(page, `${text}cs is no definition`);
    expect(page.texts('a')).to.eql(['https://example.com/docs']);
  });

  it('keeps the height of a very long answer, and skips none of it once it has ended', async () => {
    const page = await stage(styles);
    let text = '';
    for (let step = 0; step < 8; step++) {
      await draw(page, (text += 'Some words.\n\n'.repeat(96)), true);
      await nextFrame();
      await nextFrame();
    }
    const height = page.root.offsetHeight;
    await draw(page, text);
    await nextFrame();
    expect(page.root.offsetHeight).to.be.closeTo(height, 2);
    expect(page.all('p').filter((node) => node.checkVisibility({ contentVisibilityAuto: true }))).to.have.length(768);
  });

  const growing = {
    'long item': ['> - ', ' and many more words than a slice holds'],
    paragraph: ['', ' and **more** words'],
    'code block': ['```\n', ' more\n'],
    list: ['- ', ' more\n\n- item'],
    table: ['| a |\n|-|\n| ', ' more |\n| row'],
    'list under a line': ['', '\n- item\n\nText'],
    answer: ['## ', ' more\n\nText'],
  } as const;

  for (const [name, [opening, unit]] of Object.entries(growing)) {
    it(`keeps a selection at the growing end of a ${name}, wherever it is sliced`, async () => {
      const page = await stage(styles);
      let text = `${opening}start`;
      for (let step = 0; step < 450; step++) {
        await draw(page, (text += ` w${step}`), true);
        const walker = document.createTreeWalker(page.root, NodeFilter.SHOW_TEXT);
        const node = walker.lastChild() as Text;
        const range = new Range();
        range.setStart(node, node.data.lastIndexOf('w'));
        range.setEnd(node, node.length);
        for (const piece of inPieces(unit, [3])) await draw(page, (text += piece), true);
        expect(range.toString()).to.equal(`w${step}`);
      }
    });
  }
});
