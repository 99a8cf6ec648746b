import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { readPage } from '../../support/docs.js';

const pages = ['../README.md', ...readdirSync('docs', { recursive: true }).filter((file) => file.endsWith('.md'))];

/** What a pattern captures on each page, as [page, text]. */
const found = (pattern: RegExp) =>
  pages.flatMap((page) => [...readPage(page).matchAll(pattern)].map(([, text]) => [page, text]));

it('every path of the repository that the manual names exists', () => {
  const paths = found(/(?<=[\s`])((?:src|scripts|test|demo|docs)\/[\w./-]*\w)/g);
  assert.ok(paths.length > 50);
  const missing = paths.filter(([, path]) => !existsSync(path));
  assert.deepEqual(missing, []);
});

it('every npm script that the manual names exists', () => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = found(/npm run ([\w:-]+)/g);
  assert.ok(named.length > 10);
  const missing = named.filter(([, name]) => !scripts[name]);
  assert.deepEqual(missing, []);
});
