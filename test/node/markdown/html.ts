import { inlineLexer, plainText } from '../../../src/markdown/inline.js';
import { MarkdownStream } from '../../../src/markdown/stream.js';
import { cellsOf } from '../../../src/markdown/table.js';
import type { Block, Inline, LexedDocument } from '../../../src/markdown/tokens.js';

const lex = inlineLexer();

/** A tag around its content, with those of the attributes that have a value. */
export function tag(name: string, content: string, ...attributes: unknown[]): string {
  const given = attributes.filter((value) => value !== undefined && value !== null && value !== '');
  return `<${[name, ...given].join(' ')}>${content}</${name}>`;
}

function inlineHtml(content: Inline[]): string {
  const of = (piece: Inline): string => {
    if (typeof piece === 'string') return piece;
    if (piece.type === 'br') return '<br>';
    if (piece.type === 'image') return tag('img', plainText(piece.children), piece.href);
    if ('href' in piece) return tag('a', inlineHtml(piece.children), piece.href, piece.title);
    return tag(piece.type, inlineHtml(piece.children));
  };
  return content.map(of).join('');
}

/** A snapshot in a shorthand of HTML that is easy to compare. Slices leave no trace in it. */
export function htmlOf({ blocks, targets }: LexedDocument): string {
  const inline = (text: string, inCell?: boolean): string => inlineHtml(lex(text, targets, inCell));
  const all = (children: Block[]): string => children.map(of).join('');
  const of = (block: Block): string => {
    switch (block.type) {
      case 'prose': {
        const box = block.checked === undefined ? '' : block.checked ? '☑' : '☐';
        const content = block.children.map(({ text }) => inline(text)).join('');
        return content && tag(block.depth ? `h${block.depth}` : 'p', box + content, block.note);
      }
      case 'code':
        return tag('pre', block.children.map(({ text }) => text).join(''), block.info?.trim());
      case 'formula':
      case 'reasoning':
        return tag(block.type, block.children.map(({ text }) => text).join(''));
      case 'table': {
        const row = (cells: string[]): string =>
          tag('tr', block.aligns.map((align, column) => tag('td', inline(cells[column] ?? '', true), align)).join(''));
        return tag('table', block.children.map(({ text }) => row(cellsOf(text, block.aligns.length))).join(''));
      }
      case 'list': {
        const items = block.children.map(({ children }) => tag('li', all(children)));
        return tag(block.start === undefined ? 'ul' : 'ol', items.join(''), block.start);
      }
      case 'container':
        return tag('blockquote', all(block.children));
      case 'rule':
        return '<hr>';
    }
  };
  return all(blocks);
}

/** A whole text in that shorthand. */
export const html = (text: string): string => htmlOf(new MarkdownStream({ readsReasoning: true }).append(text));
