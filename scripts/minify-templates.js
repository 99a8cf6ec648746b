import { parseAst } from 'vite';

const MINIFIERS = {
  // One space stays, since it may separate two words.
  html: (text) => text.replace(/\n\s*(?=\/?>)/g, '').replace(/\s*\n\s*/g, ' '),
  css: (text) =>
    text
      .replace(/\/\*[^]*?\*\//g, '')
      .replace(/\s+/g, ' ')
      .replace(/ ?([{};,>]) ?/g, '$1')
      .replace(/: /g, ':')
      .replace(/;}/g, '}'),
};

function* templatePieces(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type === 'TaggedTemplateExpression' && Object.hasOwn(MINIFIERS, node.tag.name)) {
    for (const piece of node.quasi.quasis) yield { ...piece, minify: MINIFIERS[node.tag.name] };
  }
  for (const child of Object.values(node)) yield* templatePieces(child);
}

/** A Vite plugin that strips the indentation and comments of Lit's templates, which a minifier takes for text. */
export function minifyTemplates() {
  return {
    name: 'minify-templates',
    enforce: 'post',
    transform(code, id) {
      if (!id.includes('/src/elements/')) return undefined;
      const lastFirst = [...templatePieces(parseAst(code))].sort((a, b) => b.start - a.start);
      const splice = (text, { start, end, minify }) =>
        text.slice(0, start) + minify(text.slice(start, end)) + text.slice(end);
      return { code: lastFirst.reduce(splice, code), map: null };
    },
  };
}
