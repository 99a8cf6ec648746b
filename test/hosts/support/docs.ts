import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The first code block in a language, after a heading of a page under docs/. */
export function snippet(page: string, heading: string, language: string): string {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  const code = text.split(`# ${heading}`)[1]?.split(`\`\`\`${language}\n`)[1]?.split('```')[0];
  assert.ok(code, `docs/${page} has no ${language} block under "${heading}".`);
  return code;
}
