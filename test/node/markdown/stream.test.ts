import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Lexer, type MarkedToken, type Token } from 'marked';
import { decodeEntities } from '../../../src/markdown/entities.js';
import { MarkdownStream, type Block } from '../../../src/markdown/stream.js';
import { answers, inPieces, jumbles, pieceLengths } from './documents.js';

const whole = (text: string): Block[] => new MarkdownStream().append(text);

function streamed(pieces: string[]): Block[] {
  const stream = new MarkdownStream();
  return pieces.reduce<Block[]>((_, piece) => stream.append(piece), []);
}

/** What a reader gets from tokens: their structure and text, whatever the slices and a list's looseness. */
function outline(tokens: readonly Token[] = []): string {
  const of = (token: MarkedToken): string => {
    if (token.type === 'space') return '';
    if (token.type === 'code') return token.text;
    if (token.type === 'list') return token.items.map((item) => `<li>${outline(item.tokens)}`).join('');
    if (token.type === 'table')
      return token.rows.map((row) => `<tr>${row.map((cell) => outline(cell.tokens))}`).join('');
    if (!('tokens' in token)) return token.raw;
    return /text|paragraph/.test(token.type) ? outline(token.tokens) : `<${token.type}>${outline(token.tokens)}</>`;
  };
  return (tokens as MarkedToken[]).map(of).join('');
}

const describeBlocks = (blocks: Block[]): string[] =>
  blocks.map((block) => `${block[0]!.type}: ${outline(block).trimEnd()}`);

describe('MarkdownStream', () => {
  it('gives the same blocks however the text arrives', () => {
    fc.assert(
      fc.property(fc.oneof(answers, jumbles), pieceLengths, (text, lengths) => {
        assert.equal(JSON.stringify(streamed(inPieces(text, lengths))), JSON.stringify(whole(text)));
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('reads an answer as marked reads it in one go', () => {
    fc.assert(
      fc.property(answers, (text) => {
        const expected = Lexer.lex(text).filter(({ type }) => type !== 'space');
        assert.deepEqual(describeBlocks(whole(text)), describeBlocks(expected.map((token) => [token])));
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  it('reads Windows line ends as plain ones, also when a piece ends inside one', () => {
    assert.deepEqual(describeBlocks(streamed(['one\r', '', '\ntwo\r', '\r\nthree'])), [
      'paragraph: one\ntwo',
      'paragraph: three',
    ]);
  });

  it('keeps every character of a long line, in a paragraph and in code', () => {
    for (const line of [
      '{"id":12,"name":"😀"},'.repeat(2000),
      'a - 1. # b > c '.repeat(2000).trim(),
      '😀'.repeat(9001),
    ]) {
      for (const text of [line, `\`\`\`\n${line}\n\`\`\``]) {
        const [block, ...others] = whole(text);
        assert.deepEqual(others, []);
        assert.ok(block!.length > 4);
        assert.ok(block!.every((slice) => !/\p{Cs}/u.test(outline([slice]))));
        assert.equal(outline(block).trimEnd(), line);
      }
    }
  });

  it('goes on with code after cutting a very long list item', () => {
    for (const margin of ['  ', '    ']) {
      const code = `${margin}# not a heading\n`.repeat(1500);
      const blocks = whole(`- Run:\n${margin}\`\`\`\n${code}${margin}\`\`\`\n\n# After`);
      assert.equal(
        blocks
          .map(outline)
          .join('')
          .match(/# not a heading/g)!.length,
        1500,
      );
      assert.equal(describeBlocks(blocks).at(-1), 'heading: <heading>After</>');
    }
  });

  it('leaves settled blocks and slices as they are', () => {
    const stream = new MarkdownStream();
    const before = stream.append(`# Title\n\n\`\`\`\n${'code\n'.repeat(1000)}`);
    const after = stream.append('more\n');
    assert.equal(after[0], before[0]);
    assert.equal(after[1]![0], before[1]![0]);
  });

  it('hides the markup of an unfinished line only while more is to come', () => {
    const cases: [string, string][] = [
      ['a **', 'a'],
      ['a **b ', 'a <strong>b</>'],
      ['a **b*', 'a <strong>b</>'],
      ['a *b*', 'a <em>b</>'],
      ['2 ** 3', '2 ** 3'],
      ['run `a **b', 'run `a **b`'],
      ['see [the docs](https://exa', 'see the docs'],
    ];
    for (const [text, shown] of cases) {
      const stream = new MarkdownStream();
      assert.equal(outline(stream.append(text, true)[0]).trimEnd(), shown);
      assert.deepEqual(describeBlocks(stream.append('')), describeBlocks(whole(text)));
    }
  });

  it('does not take a labelled line for a link definition', () => {
    assert.deepEqual(describeBlocks(whole('[Note]: unpaid')), ['paragraph: [Note]: unpaid']);
  });

  for (const unit of [
    '*',
    '[',
    '>',
    '> ',
    '- ',
    '*a ',
    '[a](',
    '![[',
    '`a``',
    '\n',
    '{"a_b":["c*"]},',
    '>>>>>>>> a\nb\n',
  ]) {
    it(`gives marked short stretches of ${JSON.stringify(unit)} repeated, and a bounded number of them`, (test) => {
      const text = `${unit.repeat(60_000 / unit.length)} end`;
      const blockRuns = test.mock.method(Lexer.prototype, 'blockTokens');
      const inlineRuns = test.mock.method(Lexer.prototype, 'inlineTokens');
      assert.match(whole(text).map(outline).join(''), /end/);

      const lengths = ({ mock }: typeof blockRuns | typeof inlineRuns): number[] =>
        mock.calls.map((call) => call.arguments[0]!.length);
      assert.ok(lengths(blockRuns).every((length) => length < 20_000));
      assert.ok(lengths(inlineRuns).every((length) => length < 4000));
      assert.ok(lengths(blockRuns).reduce((sum, length) => sum + length) < 200 * text.length);
    });
  }
});

describe('decodeEntities', () => {
  it('decodes each reference once', () => {
    assert.equal(decodeEntities('&lt;&#65;&#x1F600;&amp;amp;&euro;&yuml;&szlig;&comma;&rarr;'), '<A😀&amp;€ÿß,→');
  });

  it('keeps unknown names, and replaces numbers that are no character', () => {
    assert.equal(decodeEntities('&nope; &valueOf; R&D &#0;&#xD800;&#9999999;'), '&nope; &valueOf; R&D ���');
  });
});
