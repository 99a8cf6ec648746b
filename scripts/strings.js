// Gathers the English tables. They are TypeScript, so this file is loaded through tsx.
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './install.js';

/** The path of every source file, from the project's root. */
export function sourceFiles() {
  const files = readdirSync(path.join(root, 'src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.map((file) => `src/${file.replaceAll(path.sep, '/')}`).sort();
}

/** Every English phrase, as `{file, code, phrase}`. */
export async function englishPhrases() {
  const phrases = [];
  for (const file of sourceFiles().filter((name) => /[/.]strings\.ts$/.test(name))) {
    const { strings } = await import(pathToFileURL(path.join(root, file)).href);
    phrases.push(...Object.entries(strings).map(([code, phrase]) => ({ file, code, phrase })));
  }
  return phrases;
}

/** Every English phrase, by its code. */
export async function englishTable() {
  return Object.fromEntries((await englishPhrases()).map(({ code, phrase }) => [code, phrase]));
}

export async function writeStrings(dist) {
  writeFileSync(path.join(dist, 'strings.json'), `${JSON.stringify(await englishTable(), null, 2)}\n`);
}
