import assert from 'node:assert/strict';
import { it } from 'node:test';
import ts from 'typescript';
import { readPage } from '../../support/docs.js';

const ENTRIES = { 'src/core.ts': 'reference-core.md', 'src/server.ts': 'reference-server.md' };

const program = ts.createProgram(Object.keys(ENTRIES), {
  module: ts.ModuleKind.NodeNext,
  lib: ['lib.es5.d.ts'],
  types: [],
});
const checker = program.getTypeChecker();

const exportsOf = (entry: string) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));

/** The names in the first column of each table with this header. */
function listed(page: string, header: string): string[] {
  const tables = readPage(page)
    .split('\n\n')
    .filter((block) => block.startsWith(`| ${header} |`));
  const cells = tables.flatMap((table) => table.trim().split('\n').slice(2)).map((row) => row.split('|')[1]);
  return cells.flatMap((cell) => [...cell.matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name)).sort();
}

const namesOf = (symbols: ts.Symbol[]) => symbols.map(({ name }) => name).sort();

for (const [entry, page] of Object.entries(ENTRIES)) {
  it(`${page} lists every export of ${entry}, and no other`, () => {
    assert.deepEqual(listed(page, 'Export'), namesOf(exportsOf(entry)));
  });
}

for (const [entry, type, header] of [
  ['src/core.ts', 'ToolDefinition', 'Option of `defineTool`'],
  ['src/core.ts', 'AssistantOptions', 'Option of `createAssistant`'],
  ['src/server.ts', 'HandlerOptions', 'Option of `createHandler`'],
  ['src/server.ts', 'Ledger', 'Method of `Ledger`'],
]) {
  it(`${ENTRIES[entry]} lists every member of ${type}, and no other`, () => {
    const symbol = checker.getAliasedSymbol(exportsOf(entry).find(({ name }) => name === type));
    assert.deepEqual(listed(ENTRIES[entry], header), namesOf(checker.getDeclaredTypeOfSymbol(symbol).getProperties()));
  });
}
