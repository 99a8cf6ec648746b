import fc from 'fast-check';

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

const size = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 40, max: 200 }));
const phrase = fc.constantFrom(
  'plain words',
  '**bold** text',
  '`a_b` and *c*',
  '[a link](https://example.com/a)',
  '😀 ~~no~~',
  '***both***, __strong _and_ em__, snake_case_name',
  'see https://example.com/a_(b)_c, www.example.com or me@example.com.',
  '![an *image*](/a.png) <https://example.com> \\*2 &lt; 3 <b>',
);

const shapes: ((count: number, text: string) => string)[] = [
  (count, text) => `${'#'.repeat((count % 6) + 1)} ${text}\n`,
  (_, text) => `${text}\n===\n`,
  (count, text) => lines(count % 30 || 1, (index) => `${text} ${index}`),
  (count, text) => lines(count, (index) => `- ${text} ${index}`),
  (count, text) => lines(count, (index) => `${index + 3}. ${text}\n   - inner ${index}\n`),
  (count, text) => lines(count, (index) => `* [${index % 2 ? 'x' : ' '}] ${text}`),
  (count, text) => `1. ${text}\n\n   \`\`\`sh\n${lines(count, (index) => `   echo ${index}`)}   \`\`\`\n`,
  (count, text) =>
    `\`\`\`js\n${lines(count, (index) => (index % 4 === 3 ? '' : `  say(${index}); // ${text}`))}say();\n\`\`\`\n`,
  (count, text) => `~~~~\n${lines(count, () => `\`\`\`\n${text}`)}~~~~\n`,
  (count, text) => `| a | b |\n| :-- | --: |\n${lines(count, (index) => `| ${index} | ${text} |`)}`,
  (count, text) => lines(count % 50 || 1, () => `> ${text}`),
  (count, text) => `> - ${text}\nlazy\n>\n> > Part ${count}\n`,
  (count, text) => `- ${text}\n\t- tab\n\t\t1) ${count}\n\n  ${text}  \n  end\n`,
  (count, text) => lines(count, (index) => `    ${text} ${index}`),
  (count, text) => `Above\na | b\n:-:|-\n${text} | \`x \\| y\`\n${count}\n`,
  (count, text) => `${text} [one][r${count}] and [R${count}]\n\n[r${count}]: https://example.com/${count} "Title"\n`,
  () => '---\n',
];

/** Answers as models write them, with blocks both short and long enough to be sliced. */
export const answers = fc
  .array(fc.tuple(fc.constantFrom(...shapes), size, phrase), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.map(([shape, count, text], index) => `${shape(count, text)}\nPart ${index}.\n`).join('\n'));

// prettier-ignore
const scrap = fc.constantFrom(
  '\n', '\n\n', '\r\n', '\r', ' ', '    ', '\t', '- ', '1. ', '> ', '# ', '```', '~~~', '|', '| a | b |\n|-|-|\n', '*', '**',
  '_', '`', '[', ']', '[ ] ', '[r]', '\n\n[r]: https://example.com/r\n', '(x)', '![', '<b>', '&amp;', '\\', '===', '$$', '\\[', '[^1]: ', 'word ', '😀',
);

/** Markup in no order, with runs long enough to force every kind of cut. */
export const jumbles = fc
  .array(fc.tuple(scrap, fc.constantFrom(1, 1, 1, 1, 1, 2, 3, 60, 700)), { maxLength: 50, size: 'max' })
  .map((parts) => parts.map(([text, times]) => text.repeat(times)).join(''));

// prettier-ignore
const word = fc.constantFrom(
  'word', 'snake_case', '2 * 3', '$5', '(aside)', 'a < b', '&amp;', '\\_', '`*`', '`` ` ``', '[1]', 'né', 'www.example.com/a',
);

/** Sentences in which well-formed inline markup nests. */
export const { sentences } = fc.letrec<{ sentences: string; wrapped: string }>((tie) => ({
  sentences: fc
    .array(fc.oneof({ maxDepth: 3 }, word, tie('wrapped')), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join(' ')),
  wrapped: fc
    .tuple(fc.constantFrom('*', '**', '***', '_', '__', '~~'), tie('sentences'), fc.constantFrom('', ',', '.'))
    .map(([mark, inner, stop]) => `${mark}a ${inner} z${mark}${stop}`)
    .filter((text) => text.split('~~').length < 4),
}));

/** The lengths of the pieces in which a text arrives, used in turn. */
export const pieceLengths = fc
  .array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 3000 })), { maxLength: 6 })
  .map((lengths) => [...lengths, 97]);

/** Splits a text into pieces of the given lengths. */
export function inPieces(text: string, lengths: number[]): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; at += pieces.at(-1)!.length) {
    pieces.push(text.slice(at, at + lengths[pieces.length % lengths.length]!));
  }
  return pieces;
}
