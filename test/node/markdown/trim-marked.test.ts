import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import fc from 'fast-check';
import * as marked from 'marked';
import { lexerOnly } from '../../../scripts/trim-marked.js';
import { answers, jumbles } from './documents.js';

function lex({ Lexer, Tokenizer }: typeof marked, text: string, breaks: boolean): string {
  const tokenizer = Object.assign(new Tokenizer(), { html() {}, tag() {} });
  const lexer = new Lexer({ gfm: true, breaks, tokenizer });
  const blocks = lexer.blockTokens(text, []);
  for (const { src, tokens } of lexer.inlineQueue) lexer.inlineTokens(src, tokens);
  return JSON.stringify(blocks);
}

it('the lexer that the browser build keeps reads Markdown as the whole of marked does', async () => {
  const code = lexerOnly(readFileSync('node_modules/marked/lib/marked.esm.js', 'utf8'));
  assert.doesNotMatch(code, /<blockquote>|options\.pedantic/);
  const trimmed = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  fc.assert(
    fc.property(fc.oneof(answers, jumbles), fc.boolean(), (text, breaks) => {
      const start = text.slice(0, 800);
      assert.equal(lex(trimmed, start, breaks), lex(marked, start, breaks));
    }),
    { seed: 6, numRuns: 300 },
  );
});
