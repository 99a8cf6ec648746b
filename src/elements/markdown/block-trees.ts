import type { Block } from '../../markdown/stream.js';
import type { MarkedToken, Token, Tokens } from '../../markdown/tokens.js';
import { copyButton } from '../shared/copy-button.js';
import { inline, text } from './inline.js';
import type { MarkdownOptions } from './options.js';
import { element, inGroups, island, type Tree } from './tree.js';
import { words } from './words.js';

/** The browser lays out all items of a list again for each new one, so a longer list goes on in a new element. */
const LIST_ITEMS = 100;
/** The browser sizes a short table's columns better than we can, but measures every row again for each new one. */
const MEASURED_SLICES = 3;

/** Column widths by the text in the first slice, so that later slices line up without being measured. */
function columnWidths({ header, rows }: Tokens.Table): string {
  const widths = header.map((_, column) =>
    Math.min(40, 6 + Math.max(...[header, ...rows].map((row) => row[column]!.text.length))),
  );
  const least = widths.map((width) => Math.min(width, 16));
  const columns = widths.map((width, column) => `minmax(${least[column]}ch,${width}fr)`);
  return `--_columns:${columns.join(' ')};min-width:${least.reduce((sum, width) => sum + width)}ch`;
}

/** Describes blocks as trees. A block or slice that it has seen gives the same tree again, which patching skips. */
export class BlockTrees {
  readonly #options: MarkdownOptions;
  readonly #known = new WeakMap<object, unknown>();
  /** The depth of the text's first heading. */
  #topDepth = 0;

  constructor(options: MarkdownOptions) {
    this.#options = options;
  }

  /** The trees of a whole text. */
  of(blocks: Block[]): Tree[] {
    this.#topDepth = 0;
    return blocks.flatMap((block) => {
      const trees = this.#once(block, () => this.#block(block));
      const first = block[0] as MarkedToken;
      if (first.type === 'heading' && first.text) this.#topDepth ||= first.depth;
      return trees;
    });
  }

  #once<Result>(key: object, make: () => Result): Result {
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key) as Result;
  }

  #slices<Slice extends Token>(block: readonly Slice[], make: (slice: Slice) => Tree): Tree[] {
    return block.map((slice) => this.#once(slice, () => make(slice)));
  }

  #block(block: Block): Tree | Tree[] {
    const token = block[0] as MarkedToken;
    switch (token.type) {
      case 'heading':
        return this.#heading(token);
      case 'code':
        return this.#code(block as Tokens.Code[]);
      case 'table':
        return this.#table(block as Tokens.Table[]);
      case 'list':
        return this.#list(block as Tokens.List[]);
      case 'blockquote':
        return element('blockquote', this.#nested(token.tokens), { dir: 'auto' });
      case 'hr':
        return element('hr');
      default: {
        const slices = this.#slices(block as Tokens.Paragraph[], ({ tokens }) =>
          element('span', inline(tokens, this.#options)),
        );
        return element('p', slices, { dir: 'auto', class: block.length > 1 ? 'sliced' : undefined });
      }
    }
  }

  #nested(tokens: Token[]): Tree[] {
    // Tight and loose items look alike, so that a list does not jump when a later item makes it loose.
    const [first, second] = tokens as [Token?, Tokens.Text?];
    const blocks =
      first?.type === 'checkbox' ? [{ ...second!, tokens: [first, ...second!.tokens!] }, ...tokens.slice(2)] : tokens;
    return blocks.filter(({ type }) => type !== 'space' && type !== 'def').flatMap((token) => this.#block([token]));
  }

  /** Two levels fit under any page's outline. On a card, only the card's own titles are headings. */
  #heading({ depth, tokens }: Tokens.Heading): Tree {
    const isOutline = !this.#options.onCard && tokens.length > 0;
    const tag = isOutline ? (this.#topDepth && depth > this.#topDepth ? 'h3' : 'h2') : 'p';
    return element(tag, inline(tokens, this.#options), { dir: 'auto', class: `heading depth-${depth}` });
  }

  #scroller(tag: string, content: Tree, label: 'contentCode' | 'contentTable'): Tree {
    const name = this.#options.view.say(words, label);
    return element(tag, [content], { class: 'scroller', tabindex: '0', role: 'group', 'aria-label': name });
  }

  #code(block: Tokens.Code[]): Tree {
    const source = (): string => block.reduce((all, slice) => all + slice.text, '').replace(/\n$/, '');
    const language = /^[\w#+.-]{1,20}/.exec(block[0]!.lang ?? '')?.[0] ?? '';
    const slices = this.#slices(block, (slice) => element('span', [text(slice.text, this.#options)]));
    return element(
      'div',
      [
        element('div', [element('span', [language]), island(copyButton(source, this.#options.view))]),
        this.#scroller('pre', element('code', slices), 'contentCode'),
      ],
      { class: 'code' },
    );
  }

  #table(block: Tokens.Table[]): Tree {
    const row = (cells: Tokens.TableCell[]): Tree =>
      element(
        'tr',
        cells.map(({ header, tokens, align }) =>
          element(header && tokens.length ? 'th' : 'td', inline(tokens, this.#options), { class: align ?? undefined }),
        ),
      );
    const first = block[0]!;
    const head = this.#once(first.header, () => element('thead', [row(first.header)]));
    const bodies = this.#slices(block, ({ rows }) => element('tbody', rows.map(row)));
    const layout =
      block.length > MEASURED_SLICES
        ? { class: 'sliced', style: this.#once(first.align, () => columnWidths(first)) }
        : undefined;
    return this.#scroller('div', element('table', [head, ...bodies], layout), 'contentTable');
  }

  #list(block: Tokens.List[]): Tree[] {
    const { ordered, start } = block[0]!;
    const items = block.flatMap((slice) =>
      this.#once(slice, () =>
        slice.items.map(({ tokens, task }) =>
          element('li', this.#nested(tokens), { class: task ? 'task' : undefined }),
        ),
      ),
    );
    return inGroups(items, LIST_ITEMS).map((group, index) =>
      element(ordered ? 'ol' : 'ul', group, {
        dir: 'auto',
        start: ordered ? String(Number(start) + index * LIST_ITEMS) : undefined,
        class: items.length > LIST_ITEMS ? 'sliced' : undefined,
      }),
    );
  }
}
