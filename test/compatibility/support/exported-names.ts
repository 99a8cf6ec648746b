import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';

const valuesOf = async (file: string) => Object.keys(await import(pathToFileURL(file).href)).sort();

/** For each entry of the package's export map: the values that it has when it runs, and its typings' other names. */
export async function exportedNames(dist: string) {
  const { exports } = JSON.parse(readFileSync(path.join(dist, '..', 'package.json'), 'utf8'));
  const fileOf = (target: string) => path.join(dist, target.replace('./dist/', ''));
  const typings = Object.values(exports).flatMap(({ types }) => (types ? fileOf(types) : []));
  const program = ts.createProgram(typings, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();

  const names = {};
  for (const [entry, target] of Object.entries(exports)) {
    if (typeof target === 'string') {
      names[entry] = target;
      continue;
    }
    const module = checker.getSymbolAtLocation(program.getSourceFile(fileOf(target.types)));
    const declared = checker.getExportsOfModule(module).map(({ name }) => name);
    const values = await valuesOf(fileOf(target.default));
    names[entry] = {
      values,
      types: declared.filter((name) => !values.includes(name)).sort(),
      untyped: values.filter((name) => !declared.includes(name)),
    };
  }
  return names;
}
