// Finds the features of the web platform that source files use, under their names in MDN's compatibility data.
import { parse, walk } from 'css-tree';
import ts from 'typescript';

function cssFeatures(text: string): string[] {
  const found: string[] = [];
  walk(parse(text), function (node) {
    const property = `css.properties.${this.declaration?.property}`;
    if (node.type === 'Declaration') found.push(`css.properties.${node.property}`);
    if (node.type === 'Identifier') found.push(`${property}.${node.name}`);
    if (node.type === 'Operator' && node.value === '/' && property.endsWith('.content'))
      found.push(`${property}.alt_text`);
    if (node.type === 'PseudoClassSelector' || node.type === 'PseudoElementSelector')
      found.push(`css.selectors.${node.name}`);
    if (
      node.type === 'NestingSelector' ||
      (node.type === 'Block' && this.rule && node.children.some(({ type }) => type === 'Rule'))
    )
      found.push('css.selectors.nesting');
    if (node.type === 'Atrule') found.push(`css.at-rules.${node.name}`);
    if (node.type === 'Feature') found.push(`css.at-rules.media.${node.name.replace(/^m(in|ax)-/, '')}`);
    if (node.type === 'Function')
      found.push(...['', 'color.', 'gradient.', 'basic-shape.'].map((kind) => `css.types.${kind}${node.name}`));
    if (node.type === 'Dimension')
      found.push(`css.types.length.${/^dv/.test(node.unit) ? 'viewport_percentage_units_dynamic' : node.unit}`);
  });
  return found;
}

/** The names under which MDN may list what TypeScript's own libraries declare. */
function* namesOf(declaration: ts.Declaration, name: string, receiver?: string): Iterable<string> {
  const { parent } = declaration;
  const owner = ts.isInterfaceDeclaration(parent) ? parent.name.text : undefined;
  if (owner) {
    // MDN lists a mixin's members under each interface that has them.
    for (const type of [owner, receiver ?? owner]) {
      const builtin = type.replace(/^Readonly|Constructor$/g, '').replace(/^IteratorObject$/, 'Iterator');
      yield* [
        `api.${type}.${name}`,
        `javascript.builtins.${builtin}.${name}`,
        `javascript.builtins.Intl.${builtin}.${name}`,
      ];
    }
    if (owner.startsWith('Window')) yield `api.${name}`;
  } else if (ts.isTypeLiteralNode(parent) && ts.isVariableDeclaration(parent.parent)) {
    yield `api.${parent.parent.name.getText()}.${name}_static`;
  } else
    yield* [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`, `javascript.builtins.Intl.${name}`];
}

/** Each possible name of a feature that these files and their imports use, with a file that uses it. */
export function featuresOf(entries: string[]): Map<string, string> {
  const options = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.NodeNext, types: [], strict: true };
  const program = ts.createProgram(entries, options);
  const checker = program.getTypeChecker();
  const features = new Map<string, string>();

  function* usedBy(node: ts.Node): Iterable<string> {
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'css') {
      yield* cssFeatures(
        node.template
          .getText()
          .slice(1, -1)
          .replace(/\$\{.*?\}/g, ''),
      );
    } else if (ts.isStringLiteral(node)) {
      for (const [, name] of node.text.matchAll(/:([a-z-]+)\(/g)) yield `css.selectors.${name}`;
    } else if (ts.isIdentifier(node)) {
      const { parent } = node;
      const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
      const receiver = isMember
        ? checker.getTypeAtLocation(parent.expression).getNonNullableType().symbol?.name
        : undefined;
      const symbol = ts.isBindingElement(parent)
        ? checker.getTypeAtLocation(parent.parent).getProperty(node.text)
        : checker.getSymbolAtLocation(node);
      for (const declaration of symbol?.declarations ?? [])
        if (program.isSourceFileDefaultLibrary(declaration.getSourceFile()))
          yield* namesOf(declaration, node.text, receiver);
    }
  }

  function visit(node: ts.Node, file: string): void {
    if (ts.isTypeNode(node) || ts.isInterfaceDeclaration(node)) return;
    for (const name of usedBy(node)) features.set(name, file);
    node.forEachChild((child) => visit(child, file));
  }

  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file, file.fileName);
  return features;
}
