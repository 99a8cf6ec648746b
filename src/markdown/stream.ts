import type { Links, Token, Tokens } from 'marked';
import { cutAfter } from './cut.js';
import { BoundedLexer, plain, type Dialect } from './lexer.js';
import { closeUnfinished } from './unfinished.js';

/** A top-level block. A long paragraph, code block, table or list comes in several slices of one type. */
export type Block = readonly Token[];

/** How much text gathers before the finished part of it is settled. */
const STEP = 1000;
/** A paragraph is sliced only past this length, since a cut shows as a line break. */
const LONG_PARAGRAPH = 2 * STEP;
/** Past this length a block is cut even where it has no seam, as in one list item or one quotation. */
const LONG_BLOCK = 16 * STEP;
/** The same in lines, since marked is quadratic in the lines of one list item. */
const LONG_BLOCK_LINES = 400;
/** Stands before the rest of a line, so that a dash or a number there does not start a block. */
const MID_LINE = 'x ';

/** How the unsettled text goes on from the settled blocks. */
interface Seam {
  /** The type of the block that is still open. */
  open?: string;
  /** Markdown that opens it again: a fence, or a table's header. */
  head: string;
}

const firstLines = (text: string, count: number): string => `${text.split('\n', count).join('\n')}\n`;

/** The line that opened a fence which is still open, inside a list item or a quotation. */
function openFence(source: string): string {
  const fences = source.match(/^[ >]{0,20}(```|~~~).{0,40}\n/gm) ?? [];
  // Indented this far, it is a fence only inside a list item.
  return fences.length % 2 ? fences.at(-1)!.replace(/^ {4}/, '  - ') : '';
}

/**
 * Lexes a growing text in linear time. Settled blocks keep their identity, and only the short rest is lexed again.
 * Each cut depends on the text before it alone, so the blocks are the same however the text arrived.
 */
export class MarkdownStream {
  readonly #dialect: Dialect;
  readonly #links: Links;
  readonly #settled: Block[] = [];
  #rest = '';
  #reach = STEP;
  #seam: Seam = { head: '' };
  #afterReturn = false;

  /** `links` are definitions known in advance. Others count from where they stand. */
  constructor(dialect: Dialect = {}, links?: Links) {
    this.#dialect = dialect;
    this.#links = Object.assign(Object.create(null) as Links, links);
  }

  /** Adds text, and returns all the blocks so far. With `more` to come, the last line's markup is closed. */
  append(text: string, more = false): Block[] {
    this.#rest += (this.#afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    if (text) this.#afterReturn = text.endsWith('\r');
    for (let end; (end = cutAfter(this.#rest, this.#reach));) {
      this.#reach = this.#settle(end) ? STEP : end + STEP;
    }
    const blocks = [...this.#settled];
    const lexer = this.#lex(this.#seam.head + this.#rest);
    const last = lexer.inlineQueue.at(-1);
    if (more && last && this.#rest.endsWith(last.src.slice(last.src.lastIndexOf('\n') + 1))) {
      last.src = closeUnfinished(last.src);
    }
    this.#add(blocks, lexer, lexer.blocks);
    return blocks;
  }

  /** The definitions, if there are any that a block settled earlier could not know. */
  get lateLinks(): Links | undefined {
    if (!this.#settled.length) return undefined;
    const links = { ...this.#lex(this.#seam.head + this.#rest).tokens.links, ...this.#links };
    return Object.keys(links).length ? links : undefined;
  }

  #lex(source: string): BoundedLexer {
    return new BoundedLexer(source, this.#dialect);
  }

  #add(blocks: Block[], lexer: BoundedLexer, tokens: Token[]): void {
    const [first] = lexer.inlineQueue;
    if (first && this.#seam.head === MID_LINE) first.src = first.src.slice(MID_LINE.length);
    lexer.finish(this.#links);
    tokens.forEach((token, index) => {
      if (!index && token.type === this.#seam.open) blocks.push([...blocks.pop()!, token]);
      else if (token.type !== 'space' && token.type !== 'def') blocks.push([token]);
    });
  }

  /** Settles what is finished before `end`. Returns false if it needs to see more. */
  #settle(end: number): boolean {
    const { head } = this.#seam;
    const source = head + this.#rest.slice(0, end);
    const lexer = this.#lex(source);
    const tokens = lexer.blocks;
    const commit = (done: Token[], upTo: number, seam: Seam = { head: '' }): true => {
      this.#add(this.#settled, lexer, done);
      for (const token of done)
        if (token.type === 'def') this.#links[(token as Tokens.Def).tag] ??= token as Tokens.Def;
      this.#rest = this.#rest.slice(upTo - head.length);
      this.#seam = seam;
      return true;
    };

    const last = tokens.findLastIndex(({ type }) => type !== 'space');
    const token = tokens[last] as Tokens.Code | Tokens.Table | Tokens.List | Tokens.Paragraph | undefined;
    if (!token) return commit([], source.length);
    if (last > 0 && lexer.starts[last]! >= head.length) return commit(tokens.slice(0, last), lexer.starts[last]!);

    const isOpen = tokens.length === 1;
    const atLineEnd = source.endsWith('\n');
    if (token.type === 'code' && !token.codeBlockStyle) {
      // One more character shows whether the fence is open, and keeps the line break at the cut.
      const [code, after] = this.#lex(`${source}x`).blocks as [Tokens.Code, Token?];
      if (after) return commit(tokens, source.length);
      code.text = code.text.slice(0, -1);
      return commit([code], source.length, {
        open: 'code',
        head: firstLines(source, 1).slice(0, 100).trimEnd() + '\n',
      });
    }
    if (token.type === 'table' && isOpen && atLineEnd) {
      return commit(tokens, source.length, { open: 'table', head: firstLines(source, 2) });
    }
    if (token.type === 'list' && token.items.length > 1) {
      return commit([token], source.lastIndexOf(token.items.pop()!.raw), { open: 'list', head: '' });
    }
    if (token.type === 'paragraph' && isOpen && this.#reach >= LONG_PARAGRAPH) {
      commit(tokens, source.length, { open: 'paragraph', head: atLineEnd ? '' : MID_LINE });
      if (atLineEnd) token.tokens.push(plain('\n'));
      return true;
    }
    const isLong = source.length > LONG_BLOCK || source.split('\n').length > LONG_BLOCK_LINES;
    return isLong && commit(tokens, source.length, { head: openFence(source) });
  }
}
