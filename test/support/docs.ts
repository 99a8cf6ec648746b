import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const HEADING_OR_CODE = /^#+ (?<title>[^\n]+)|^```(?<language>\w*)\n(?<code>.*?)^```/gms;

/** The text of a page, by its path from docs/. */
export const readPage = (page: string): string => readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');

/** The first code block in a language, between exactly this heading and the next. A page's title is a heading too. */
export function snippet(page: string, heading: string, language: string): string {
  let current;
  for (const { groups } of readPage(page).matchAll(HEADING_OR_CODE)) {
    current = groups.title ?? current;
    if (current === heading && groups.language === language) return groups.code;
  }
  assert.fail(`docs/${page} has no ${language} block under "${heading}".`);
}
