import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { BlockLexer } from '../../../src/markdown/blocks.js';
import { MarkdownStream } from '../../../src/markdown/stream.js';
import type { Leaf, LexedDocument } from '../../../src/markdown/tokens.js';
import { answers, inPieces, jumbles, pieceLengths } from './documents.js';
import { html, htmlOf } from './html.js';

const whole = (text: string): LexedDocument => new MarkdownStream().append(text);

function streamed(pieces: string[]): LexedDocument {
  const stream = new MarkdownStream();
  for (const piece of pieces) stream.append(piece, true);
  return stream.append('');
}

/** Every block and slice in a tree. */
function nodesOf(nodes: { children?: object[]; type?: string }[]): { text?: string }[] {
  return nodes.flatMap((node) => [node as object, ...nodesOf(node.children ?? [])]);
}

describe('MarkdownStream', () => {
  it('gives the same blocks however the text arrives', () => {
    fc.assert(
      fc.property(fc.oneof(answers, jumbles), pieceLengths, (text, lengths) => {
        assert.deepEqual(streamed(inPieces(text, lengths)), whole(text));
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('never changes a block or slice that it has handed out', () => {
    fc.assert(
      fc.property(fc.oneof(answers, jumbles), pieceLengths, (text, lengths) => {
        const stream = new MarkdownStream();
        const seen = inPieces(text.slice(0, 6000), lengths).map((piece) => {
          const { blocks } = stream.append(piece, true);
          return { blocks, then: JSON.stringify(blocks) };
        });
        for (const { blocks, then } of seen) assert.equal(JSON.stringify(blocks), then);
      }),
      { seed: 4, numRuns: 50 },
    );
  });

  it('reads Windows line ends as plain ones, also when a piece ends inside one', () => {
    assert.equal(htmlOf(streamed(['one\r', '', '\ntwo\r', '\r\nthree'])), '<p>one<br>two</p><p>three</p>');
  });

  it('keeps every character of a long line, in a paragraph and in code', () => {
    for (const line of [
      '{"id":12,"name":"😀"},'.repeat(2000),
      'a - 1. # b > c '.repeat(2000).trim(),
      `a${'😀'.repeat(12_000)}`,
    ]) {
      for (const text of [line, `\`\`\`\n${line}\n\`\`\``]) {
        const [block, ...others] = whole(text).blocks as Leaf[];
        const slices = block!.children.map((slice) => slice.text);
        assert.deepEqual(others, []);
        assert.ok(slices.length > 4);
        assert.ok(slices.every((slice) => !/\p{Cs}/u.test(slice)));
        assert.equal(slices.join(''), line);
      }
    }
  });

  it('keeps an item, a quotation and a row whole, however long', () => {
    const code = '# not a heading\n'.repeat(1500);
    assert.equal(
      html(`> - \`\`\`\n${code.replace(/^#/gm, '>   #')}>   \`\`\`\n# After`),
      `<blockquote><ul><li><pre>${code.trim()}</pre></li></ul></blockquote><h1>After</h1>`,
    );
    const cell = 'word '.repeat(2000).trim();
    assert.ok(html(`a|b\n-|-\n${cell}|c`).endsWith(`<tr><td>${cell}</td><td>c</td></tr></table>`));
  });

  it('reads a long run of definitions', () => {
    const definitions = Array.from({ length: 900 }, (_, at) => `[${at}]: /page/${at}\n`).join('');
    assert.equal(html(`${definitions}\n[0] [899]`), '<p><a /page/0>0</a> <a /page/899>899</a></p>');
  });

  it('makes anew only the end of the text, however deep it lies', () => {
    const stream = new MarkdownStream();
    const before = new Set(nodesOf(stream.append(`# Title\n\n> - a\n> - \`\`\`\n${'>   code\n'.repeat(1000)}`).blocks));
    const fresh = nodesOf(stream.append('>   more').blocks).filter((node) => !before.has(node));
    assert.equal(fresh.length, ['quotation', 'list', 'item', 'code', 'slice'].length);
  });

  it('hides the markup of an unfinished line only while more is to come', () => {
    const cases: [string, string][] = [
      ['a **', '<p>a</p>'],
      ['a **b ', '<p>a <strong>b</strong></p>'],
      ['a **b*', '<p>a <strong>b</strong></p>'],
      ['a **b\nc', '<p>a <strong>b<br>c</strong></p>'],
      ['a *b*', '<p>a <em>b</em></p>'],
      ['2 ** 3', '<p>2 ** 3</p>'],
      ['2**3', '<p>2**3</p>'],
      ['run `a **b', '<p>run <code>a **b</code></p>'],
      ['see [the docs](https://exa', '<p>see the docs</p>'],
      ['Steps:\n-', '<p>Steps:</p>'],
      ['```\na **b\n``', '<pre>a **b</pre>'],
      ['|a|\n|-|\n|**b', '<table><tr><td>a</td></tr><tr><td><strong>b</strong></td></tr></table>'],
    ];
    for (const [text, shown] of cases) {
      const stream = new MarkdownStream();
      assert.equal(htmlOf(stream.append(text, true)), shown);
      assert.deepEqual(stream.append(''), whole(text));
    }
  });

  const units = ['*', '[', '>', '> ', '- ', '*a ', '[a](', '![[', '`a``', '\n', '{"a_b":["c*"]},', '>>>>>>>> a\nb\n'];
  for (const unit of units) {
    it(`reads ${JSON.stringify(unit)} repeated once, in short slices`, (test) => {
      const text = `${unit.repeat(60_000 / unit.length)} end`;
      const reads = [
        test.mock.method(BlockLexer.prototype, 'readLine'),
        test.mock.method(BlockLexer.prototype, 'readMore'),
      ];
      const snapshot = whole(text);
      assert.match(htmlOf(snapshot), /end/);

      const lengths = reads.flatMap(({ mock }) => mock.calls.map((call) => call.arguments[0].length));
      assert.ok(lengths.every((length) => length <= 2200));
      assert.equal(
        lengths.reduce((sum, length) => sum + length),
        text.replaceAll('\n', '').length,
      );
      assert.ok(nodesOf(snapshot.blocks).every((node) => (node.text?.length ?? 0) <= 5201));
    });
  }
});
