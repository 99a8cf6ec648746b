// Deterministic Markdown. Every line carries a unique marker (m1x, m2x, ...), so lost text is detectable.
const WORDS =
  'agent request server value update record client stream result table order review change the and with from into before after'.split(
    ' ',
  );

function writer() {
  let seed = 1,
    id = 0;
  const word = () => WORDS[(seed = (seed * 48271) % 2147483647) % WORDS.length];
  const words = (n) => Array.from({ length: n }, word).join(' ');
  const mark = () => `m${++id}x`;
  const lines = (n, line) => Array.from({ length: n }, line).join('');
  return {
    question: () => `${words(10)} ${mark()}?`,
    heading: () => `## ${words(3)} ${mark()}\n\n`,
    paragraph: () => `${words(14)} **${words(2)}** ${words(12)} \`${word()}\` ${words(10)} *${word()}* ${mark()}.\n\n`,
    sentence: () => `${words(3)} ${mark()}.\n\n`,
    list: (n) => lines(n, () => `- **${word()}** ${words(7)} ${mark()}\n`) + '\n',
    code: (n) =>
      '```js\n' +
      lines(n, (_, i) => `const ${mark()} = await ${word()}(${word()}, ${word()});\n${i % 4 === 3 ? '\n' : ''}`) +
      '```\n\n',
    json: (n) => `[${lines(n, () => `{"id":"${mark()}","tags":["${word()}"],"a_note":"${words(3)}"},`)}0] `,
    table: (n) =>
      '| name | kind | note |\n| --- | --- | --- |\n' +
      lines(n, () => `| ${mark()} | \`${word()}\` | ${words(4)} |\n`) +
      '\n',
  };
}

const SHAPES = {
  mixed: (w, n) =>
    Array.from({ length: n }, () => w.heading() + w.paragraph() + w.list(4) + w.code(6) + w.table(4)).join(''),
  paragraphs: (w, n) => Array.from({ length: n }, w.sentence).join(''),
  code: (w, n) => w.code(n),
  table: (w, n) => w.table(n),
  list: (w, n) => w.list(n),
  json: (w, n) => w.json(n),
};

/** The smallest answer of this shape that is at least `bytes` long. */
export function answer(shape, bytes) {
  let low = 1,
    high = Math.ceil(bytes / 10);
  while (low < high) {
    const mid = (low + high) >> 1;
    if (SHAPES[shape](writer(), mid).length >= bytes) high = mid;
    else low = mid + 1;
  }
  return SHAPES[shape](writer(), low) + 'endofanswer';
}

/** Alternating short questions and answers of about 500 characters. */
export function history(count) {
  const w = writer();
  return Array.from({ length: count }, (_, i) =>
    i % 2 === 0
      ? { role: 'user', text: w.question() }
      : {
          role: 'assistant',
          text: w.paragraph() + (i % 4 === 1 ? w.list(3) : w.code(4)) + (i === count - 1 ? 'endofhistory' : ''),
        },
  );
}

/** What a correct rendering holds: these words in this order, and at least these elements. */
export function expected(markdown) {
  const count = (pattern) => markdown.match(pattern)?.length ?? 0;
  return {
    words: markdown.replaceAll('```js', '').match(/[a-z0-9]+/g) ?? [],
    elements: { heading: count(/^## /gm), li: count(/^- /gm), pre: count(/^```js/gm), td: 3 * count(/^\| m\d/gm) },
  };
}
