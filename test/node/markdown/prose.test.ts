// What models write that is not meant as Markdown, or that Markdown has no syntax for.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { answerText, spokenText } from '../../../src/markdown/answer-text.js';
import { MarkdownStream } from '../../../src/markdown/stream.js';
import type { List } from '../../../src/markdown/tokens.js';
import { inPieces, pieceLengths } from './documents.js';
import { html, htmlOf } from './html.js';

const r = String.raw;
const shown = (text: string): string =>
  html(text)
    .replace(/<\/?(p|formula)>/g, '')
    .replaceAll('<br>', '\n');

function reads(cases: Record<string, string>): void {
  for (const [text, expected] of Object.entries(cases))
    it(JSON.stringify(text), () => assert.equal(html(text), expected));
}

const number = fc.nat(9999).map(String);
const name = fc.constantFrom('a', 'x', 'rate', 'total', 'π', 'größe', 'Users');
const joined = (part: fc.Arbitrary<string>, ...joints: string[]): fc.Arbitrary<string> =>
  fc
    .tuple(part, fc.array(fc.tuple(fc.constantFrom(...joints), part), { minLength: 1, maxLength: 4 }))
    .map(([first, rest]) => first + rest.flat().join(''));

// prettier-ignore
const idiom = fc.constantFrom(
  '__init__', '__init__.py', '_id', '*.js', '*.*', 'src/*.ts', 'src/**/*.css', 'COUNT(*)', 'f(*args, **kwargs)', '*/5 * * * *',
  '***-**-1234', '4111****1111', 'j***@x', '*#06#', '*100*1#', '$5*', '20%~30%', '~/notes', 'a<b', 'x>y', '<std::vector>',
  '<b>', 'R&D', 'a&b;', '[1]', '[^a-z]', 'items[0](x)', 'm[i][j]', '#5', 'C#', '$$$', 'a|b', r`\d+\.\d+`, r`¯\_(ツ)_/¯`,
);
const figure = fc.oneof(
  idiom,
  name,
  joined(fc.oneof(number, name, fc.constantFrom('(1+2)', 'v[i]', '5%')), '*', '**', ' * ', ' ** ', '/', '^', '~', '*-'),
  joined(name, '_', '__'),
  fc.tuple(fc.constantFrom('~', '<', '>', '<=', '$', '~$', '-', '+', '#', '€'), number).map((parts) => parts.join('')),
  fc
    .tuple(
      fc.constantFrom('C:\\', '\\\\server\\'),
      joined(fc.constantFrom('Users', '_old_', '.git', '$Bin', '(x86)', '[1]', '#2'), '\\'),
      fc.constantFrom('', '\\', '\\*.txt'),
    )
    .map((parts) => parts.join('')),
);

describe('ordinary prose and figures', () => {
  it('keep every character', () => {
    const prose = joined(figure, ' ', ' and ', ', ', '\nThen ').map((text) => `So ${text}`);
    fc.assert(
      fc.property(prose, (text) => assert.equal(shown(text), text)),
      { seed: 5, numRuns: 3000 },
    );
  });

  for (const text of [
    'Flat 4\n12 Mill Lane',
    '2*3*4 = 24',
    '$5 and $10',
    '42.',
    '2024. A good year',
    '007. Bond',
    '>5 items',
    '> 100 units',
    '>= 18',
    '10\n+ 5\n= 15',
    '# of guests: 4',
    'curl -s \\\n-o out',
    '$$ is mid-range',
  ]) {
    it(`keep ${JSON.stringify(text)}`, () => assert.equal(shown(text), text));
  }

  it('keep the numbers of a list', () => {
    const numbers = (text: string): unknown =>
      (new MarkdownStream().append(text).blocks[0] as List).children.map((item) => item.number);
    assert.deepEqual(numbers('1. a\n3. b\n3. c\n7. d'), [1, 3, 3, 7]);
    assert.deepEqual(numbers('3. a\n2. b\n1. c'), [3, 2, 1]);
    assert.deepEqual(numbers('1. a\n1. b\n1. c'), [1, 2, 3]);
  });

  it('keep their signs for a screen reader', () => {
    assert.equal(
      spokenText('<think>Hm</think>\n# Sum\n**So** 2*3*4 and a * b, *in* `all`'),
      'Sum\nSo 2*3*4 and a * b, in all',
    );
  });

  reads({
    '**2*3** and *4*5*': '<p><strong>2*3</strong> and <em>4*5</em></p>',
    '**C:\\Temp\\** و**نص**': '<p><strong>C:\\Temp\\</strong> و<strong>نص</strong></p>',
    '\\*a\\* \\[1\\] C:\\\\Temp': '<p>*a* [1] C:\\Temp</p>',
    'a|b\n-|-\n1|2|3': '<table><tr><td>a</td><td>b</td></tr><tr><td>1</td><td>2 | 3</td></tr></table>',
  });
});

describe('line breaks in cells, and footnotes', () => {
  reads({
    '|a|\n|-|\n|Mail<br>Calendar<BR />`<br>`|':
      '<table><tr><td>a</td></tr><tr><td>Mail<br>Calendar<br><code><br></code></td></tr></table>',
    'Paid![^1][^fee]\n[^1]: On **Monday**\n[^fee]: /month':
      '<p>Paid!<note>1</note><note>fee</note></p><p 1>On <strong>Monday</strong></p><p fee>/month</p>',
  });
});

describe('formulas', () => {
  for (const formula of [r`\[ 1 & 2 \\ 3 & 4 \]`, r`\(a_1 *b* \{c\}\)`, r`$$x^* + y^*_{i}$$`, r`$\{a\}_1 *b*$`]) {
    it(`keep the source of ${formula}`, () =>
      assert.equal(html(`So ${formula}.`), `<p>So <formula>${formula}</formula>.</p>`));
  }
  for (const formula of ['\\[\na \\\\\n- b\n=\n  c\n\\]', '$$\\begin{x}\n+ a\n> b\n\\end{x}$$']) {
    it(`keep the lines of ${JSON.stringify(formula)}`, () => {
      assert.equal(html(`So:\n${formula}\n*End*`), `<p>So:</p><formula>${formula}</formula><p><em>End</em></p>`);
    });
  }
  reads({ '$$\nx\n\n*End*': '<formula>$$\nx</formula><p><em>End</em></p>' });
});

describe('reasoning', () => {
  it('is set apart in whatever pieces it comes, and its tags are never shown', () => {
    const thought = fc.oneof(
      fc.constantFrom('Hm.', '# a\n\n```\n- b', 'Say `</think>` now'),
      fc.integer({ min: 2180, max: 2200 }).map((length) => '想'.repeat(length)),
    );
    fc.assert(
      fc.property(
        thought,
        fc.constantFrom('', '\n'),
        fc.oneof(pieceLengths, fc.constant([1])),
        (inner, gap, lengths) => {
          const text = `${gap}<think>${gap}${inner}${gap}</think>${gap}**Yes**`;
          const stream = new MarkdownStream({ readsReasoning: true });
          for (const piece of inPieces(text, lengths)) {
            assert.match(
              htmlOf(stream.append(piece, true)),
              /^(<reasoning>([^<]|`<)*<\/reasoning>(<p><strong>Y.*<\/p>)?)?$/,
            );
          }
          assert.equal(htmlOf(stream.append('')), `<reasoning>${inner}</reasoning><p><strong>Yes</strong></p>`);
          assert.equal(answerText(text), '**Yes**');
        },
      ),
      { seed: 6, numRuns: 60 },
    );
  });

  reads({
    'One.\n<thinking>a</thinking>Two.': '<p>One.</p><reasoning>a</reasoning><p>Two.</p>',
    '<think>cut short': '<reasoning>cut short</reasoning>',
    '```\n<think>a</think>\n```': '<pre><think>a</think></pre>',
    '`<think>` and <think>a</think>': '<p><code><think></code> and <think>a</think></p>',
  });

  it('needs no opening tag, unless the closing one is code or part of a sentence', () => {
    for (const text of ['Hm.\n</think>\n\nYes', 'Hm.</think>\nYes', '</think>Yes'])
      assert.equal(answerText(text), 'Yes');
    for (const text of ['End it with </think> always', 'Write </think>', '`</think>`\n', '```\n</think>\n```'])
      assert.equal(answerText(text), text);
  });

  it('is text where nobody asks for it, as on a card', () => {
    assert.equal(htmlOf(new MarkdownStream().append('<think>a</think>')), '<p><think>a</think></p>');
  });
});
