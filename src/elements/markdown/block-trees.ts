import type { InlineLexer } from '../../markdown/inline.js';
import { cellsOf } from '../../markdown/table.js';
import { addressesIn, unusedDefinitions } from '../../markdown/targets.js';
import type { Block, Code, List, Passage, Prose, Slice, LexedDocument, Table } from '../../markdown/tokens.js';
import { copyButton } from '../shared/copy-button.js';
import { isRightToLeft } from '../shared/language.js';
import { formulaSource, inline } from './inline.js';
import type { MarkdownOptions } from './options.js';
import { type Branch, element, island, type Tree } from './tree.js';
import { strings } from './strings.js';

/** Blocks, items and rows stand in groups, so that the browser lays out and paints only the last group again. */
const GROUP_BLOCKS = 8;
const GROUP_ITEMS = 100;
const GROUP_ROWS = 16;
/** Groups stand in sections, which the browser skips while they are out of view and the text still grows. */
const SECTION_GROUPS = 36;
/** The browser sizes a short table's columns better than we can, but measures every row again for each new one. */
const MEASURED_ROWS = 3 * GROUP_ROWS;
/** Short rows under a very wide header would otherwise cost far more than their length. */
const MAX_EMPTY_CELLS = 20;

/** Column widths by the text in the first rows, so that later rows line up without being measured. */
function columnWidths({ aligns, children }: Table): string {
  const rows = children.slice(0, GROUP_ROWS).map(({ text }) => cellsOf(text));
  const widths = aligns.map((_, column) => Math.min(40, 6 + Math.max(...rows.map((row) => row[column]?.length ?? 0))));
  const least = widths.map((width) => Math.min(width, 16));
  const columns = widths.map((width, column) => `minmax(${least[column]}ch,${width}fr)`);
  return `--_columns:${columns.join(' ')};min-width:${least.reduce((sum, width) => sum + width)}ch`;
}

function once<Result>(known: WeakMap<object, unknown>, key: object, make: () => Result): Result {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Result;
}

/** Describes blocks as trees. A block or slice that it has seen gives the same tree again, which patching skips. */
export class BlockTrees {
  readonly #options: MarkdownOptions;
  readonly #lex: InlineLexer;
  readonly #known = new WeakMap<object, unknown>();
  /** Groups, by their last member. */
  readonly #knownGroups = new WeakMap<object, unknown>();
  readonly #addresses = new Set<string>();
  #snapshot!: LexedDocument;

  constructor(options: MarkdownOptions, lex: InlineLexer) {
    this.#options = options;
    this.#lex = lex;
  }

  /** The trees of a whole text. */
  of(snapshot: LexedDocument): Tree[] {
    this.#snapshot = snapshot;
    const groups = this.#groups(snapshot.blocks, GROUP_BLOCKS, (blocks) => element('div', this.#blocks(blocks)));
    const sections = this.#groups(groups, SECTION_GROUPS, (section) => element('div', section));
    return this.#options.streaming ? sections : [...sections, ...this.#unusedDefinitions()];
  }

  /** Only the end of the text tells that no link will use a definition. */
  #unusedDefinitions(): Tree[] {
    return unusedDefinitions(this.#snapshot.targets, this.#addresses).map((written) =>
      element('p', inline(this.#lex(written, new Map()), this.#options), { dir: 'auto', class: 'dim small' }),
    );
  }

  #each<Node extends object>(nodes: Node[], make: (node: Node) => Tree | Tree[]): Tree[] {
    return nodes.flatMap((node) => once(this.#known, node, () => make(node)));
  }

  #groups<Node extends object>(nodes: Node[], size: number, make: (group: Node[], from: number) => Branch): Branch[] {
    const trees: Branch[] = [];
    for (let from = 0; from < nodes.length; from += size) {
      const group = nodes.slice(from, from + size);
      trees.push(once(this.#knownGroups, group.at(-1)!, () => make(group, from)));
    }
    return trees;
  }

  #inline(text: string, inCell?: boolean): Tree[] {
    const { targets } = this.#snapshot;
    const content = this.#lex(text, targets, inCell);
    if (targets.size) for (const address of addressesIn(content)) this.#addresses.add(address);
    return inline(content, this.#options);
  }

  #blocks(blocks: Block[]): Tree[] {
    return this.#each(blocks, (block) => {
      switch (block.type) {
        case 'prose':
          return block.children.length ? this.#prose(block) : [];
        case 'code':
          return this.#code(block);
        case 'formula':
        case 'reasoning':
          return block.children.length ? this.#passage(block) : [];
        case 'table':
          return this.#table(block);
        case 'list':
          return this.#list(block);
        case 'container':
          return element('blockquote', this.#blocks(block.children), { dir: 'auto' });
        case 'rule':
          return element('hr');
      }
    });
  }

  /** Two levels of headings fit under any page's outline. On a card, only the card's own titles are headings. */
  #prose({ children, depth, checked, note }: Prose): Tree {
    const { onCard, view } = this.#options;
    const content = this.#each(children, ({ text }) => element('span', this.#inline(text)));
    if (checked !== undefined) {
      const name = view.translate(strings, 'contentTask');
      const state = checked ? '' : undefined;
      content.unshift(element('input', [], { type: 'checkbox', disabled: '', checked: state, 'aria-label': name }));
    }
    if (note) content.unshift(element('span', inline([`[${note}] `], this.#options)));
    const tag = depth && !onCard ? (depth > this.#snapshot.topDepth! ? 'h3' : 'h2') : 'p';
    const look = depth ? `heading depth-${depth}` : children.length > 1 ? 'sliced' : undefined;
    return element(tag, content, { dir: 'auto', class: note ? 'dim small' : look });
  }

  #passage({ type, children }: Passage): Tree {
    const options = this.#options;
    const slices = this.#each(children, ({ text }) => element('span', formulaSource(text, options)));
    if (type === 'formula') return element('p', slices, { class: 'formula sliced', dir: 'ltr' });
    const text = element('p', slices, { class: 'plain sliced', dir: 'auto' });
    return element('details', [element('summary', [options.reasoningLabel!]), text], { class: 'reasoning dim small' });
  }

  #scroller(tag: string, content: Tree, label: 'contentCode' | 'contentTable'): Tree {
    const name = this.#options.view.translate(strings, label);
    return element(tag, [content], { class: 'scroller', tabindex: '0', role: 'group', 'aria-label': name });
  }

  #code({ children, info = '' }: Code): Tree {
    const source = (): string => children.map(({ text }) => text).join('');
    const slices = this.#each(children, ({ text }) => element('span', inline([text], this.#options)));
    return element(
      'div',
      [
        element('div', [
          element('span', inline([info.trim()], this.#options)),
          island(copyButton(source, this.#options.view)),
        ]),
        this.#scroller('pre', element('code', slices), 'contentCode'),
      ],
      { class: 'code' },
    );
  }

  #table(table: Table): Tree {
    const { aligns, children } = table;
    // From right to left, a cell's -5 would read 5-.
    const isolates = isRightToLeft(this.#options.view.locale);
    const content = (text = ''): Tree[] => {
      const trees = this.#inline(text, true);
      return isolates ? [element('bdi', trees)] : trees;
    };
    const rows = (slices: Slice[], tag: string): Tree[] =>
      this.#each(slices, ({ text }) => {
        const cells = cellsOf(text, aligns.length);
        const cell = (align: string | undefined, column: number): Tree =>
          element(cells[column] ? tag : 'td', content(cells[column]), { class: align });
        return element('tr', aligns.slice(0, cells.length + MAX_EMPTY_CELLS).map(cell));
      });
    const head = element('thead', rows(children.slice(0, 1), 'th'));
    const bodies = this.#groups(children.slice(1), GROUP_ROWS, (group) => element('tbody', rows(group, 'td')));
    const layout =
      children.length > MEASURED_ROWS
        ? { class: 'sliced', style: once(this.#known, aligns, () => columnWidths(table)) }
        : undefined;
    return this.#scroller('div', element('table', [head, ...bodies], layout), 'contentTable');
  }

  #list({ children, start, marker }: List): Tree[] {
    return this.#groups(children, GROUP_ITEMS, (group, from) => {
      const items = this.#each(group, ({ children: blocks, number }) => {
        const isTask = (blocks[0] as Prose | undefined)?.checked !== undefined;
        // Safari cannot restyle a marker, and a shadow root cannot define a counter style.
        const style = marker === ')' ? `list-style-type:"${number}) "` : undefined;
        return element('li', this.#blocks(blocks), {
          class: isTask ? 'task' : undefined,
          value: number?.toString(),
          style,
        });
      });
      return element(start === undefined ? 'ul' : 'ol', items, {
        dir: 'auto',
        start: start === undefined ? undefined : String(start + from),
        class:
          children.length > GROUP_ITEMS ? 'sliced' : group.some(({ number = 0 }) => number > 99) ? 'wide' : undefined,
      });
    });
  }
}
