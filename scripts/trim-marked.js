import { parseAst } from 'vite';

/** What src/markdown overrides or never calls. */
const UNUSED_METHODS = ['html', 'tag', 'lex', 'lexInline'];

function* nodesOf(node) {
  if (typeof node !== 'object' || node === null) return;
  yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

/** The span to replace for a part that the widget cannot reach, and what takes its place. */
function editFor(node) {
  const { type, key, property, object, start, end } = node;
  if (type === 'MethodDefinition' && UNUSED_METHODS.includes(key.name)) return { start, end, text: '' };
  if (type === 'Property' && key.name === 'pedantic') return { ...node.value, text: '!1' };
  const readsOption = type === 'MemberExpression' && object.property?.name === 'options';
  return readsOption && property.name === 'pedantic' ? { start, end, text: '!1' } : undefined;
}

/** marked's module, cut down to its lexer for GFM. */
export function lexerOnly(code) {
  const { body } = parseAst(code);
  const exported = body.at(-1).specifiers.filter(({ exported }) => ['Lexer', 'Tokenizer'].includes(exported.name));
  const variables = body.flatMap((statement) => statement.declarations ?? []);
  const lexer = variables.find(({ id }) =>
    exported.some((s) => s.exported.name === 'Lexer' && s.local.name === id.name),
  );
  const kept = variables.filter(({ init, start }) => init && start <= lexer.start);

  const edits = kept.flatMap(({ init }) => {
    const inner = [...nodesOf(init)].flatMap((node) => editFor(node) ?? []);
    if (!['CallExpression', 'NewExpression', 'ObjectExpression'].includes(init.type)) return inner;
    // Rules are built by calls, which a bundler keeps unless it is told that they have no effect.
    const open = { start: init.start, end: init.start, text: '/*#__PURE__*/(()=>(' };
    return [open, ...inner, { start: init.end, end: init.end, text: '))()' }];
  });
  let text = '';
  let from = 0;
  for (const edit of edits) {
    if (edit.start < from) continue;
    text += code.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  const names = exported.map(({ start, end }) => code.slice(start, end));
  return `${text}${code.slice(from, lexer.end)};export{${names}};`;
}

/** A Vite plugin. marked ties its parser, renderer and legacy dialect to its lexer in ways that no bundler undoes. */
export function trimMarked() {
  return {
    name: 'trim-marked',
    transform: (code, id) => (id.endsWith('/marked.esm.js') ? { code: lexerOnly(code), map: null } : undefined),
  };
}
