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
  () => '---\n',
];

/** Answers as models write them, with blocks both short and long enough to be sliced. */
export const answers = fc
  .array(fc.tuple(fc.constantFrom(...shapes), size, phrase), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.map(([shape, count, text], index) => `${shape(count, text)}\nPart ${index}.\n`).join('\n'));

// prettier-ignore
const scrap = fc.constantFrom(
  '\n', '\n\n', '\r\n', '\r', ' ', '    ', '\t', '- ', '1. ', '> ', '# ', '```', '~~~', '|', '| a | b |\n|-|-|\n', '*', '**',
  '_', '`', '[', ']', '[ ] ', '[r]', '\n\n[r]: https://example.com/r\n', '(x)', '![', '<b>', '&amp;', '\\', '===', 'word ', '😀',
);

/** Markup in no order, with runs long enough to force every kind of cut. */
export const jumbles = fc
  .array(fc.tuple(scrap, fc.constantFrom(1, 1, 1, 1, 1, 2, 3, 60, 700)), { maxLength: 50, size: 'max' })
  .map((parts) => parts.map(([text, times]) => text.repeat(times)).join(''));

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
