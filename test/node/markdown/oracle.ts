import { Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from 'marked';
import { decode } from '../../../src/markdown/entities.js';
import { tag } from './html.js';

class WithoutHtml extends Tokenizer {
  override html(): undefined {}

  override tag(): undefined {}
}

const entities = (text: string): string => text.replace(/&#?\w+;/g, decode);
const inline = (tokens: Token[] = []): string => (tokens as MarkedToken[]).map(inlineToken).join('');

function inlineToken(token: MarkedToken): string {
  switch (token.type) {
    case 'em':
    case 'strong':
    case 'del':
      return tag(token.type, inline(token.tokens));
    case 'codespan':
      return tag('code', token.text);
    case 'link':
      return tag('a', inline(token.tokens), token.href, token.title);
    case 'image':
      return tag('img', inline(token.tokens).replace(/<.*?>/g, ''), token.href);
    case 'br':
      return '<br>';
    case 'escape':
      return token.text;
    case 'checkbox':
      return '';
    default:
      return entities(token.raw).replace(/ *\n */g, '\n');
  }
}

function item({ tokens, task, checked }: Tokens.ListItem): string {
  return tag('li', blocks(tokens).replace('<p>', task ? `<p>${checked ? '☑' : '☐'}` : '<p>'));
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case 'paragraph':
    case 'text':
      return tag('p', inline(token.tokens).trim());
    case 'heading':
      return token.text && tag(`h${token.depth}`, inline(token.tokens));
    case 'code':
      return tag('pre', token.codeBlockStyle ? token.text.trimEnd() : token.text, token.lang);
    case 'table': {
      const cell = ({ tokens, align }: Tokens.TableCell): string =>
        tag('td', inline(tokens), align?.replace('left', ''));
      return tag('table', [token.header, ...token.rows].map((row) => tag('tr', row.map(cell).join(''))).join(''));
    }
    case 'list':
      return tag(token.ordered ? 'ol' : 'ul', token.items.map(item).join(''), token.start);
    case 'blockquote':
      return tag('blockquote', blocks(token.tokens));
    case 'hr':
      return '<hr>';
    default:
      return '';
  }
}

const blocks = (tokens: Token[]): string => (tokens as MarkedToken[]).map(block).join('');

/** A text as marked reads it with raw HTML off and line breaks on, in the shorthand of `html`. */
export const oracle = (text: string): string =>
  blocks(Lexer.lex(text, { gfm: true, breaks: true, tokenizer: new WithoutHtml() }));
