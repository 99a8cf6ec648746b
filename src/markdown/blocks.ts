import { Line, TAB } from './line.js';
import * as markers from './markers.js';
import { openPassage, splitAtEnd } from './passages.js';
import { tableFrom } from './table.js';
import { defineNote, takeDefinitions } from './targets.js';
import type { Block, Code, Container, Leaf, List, Passage, Prose, LexedDocument, Target } from './tokens.js';
import { shownInPause } from './unfinished.js';

/** The markers of quotations and items that are nested deeper stay as written. */
const MAX_DEPTH = 32;
/** The length past which more text starts a new slice. In prose a cut shows as a line break, and in a row as a row. */
const FULL_SLICE = { code: 1000, formula: 1000, reasoning: 1000, prose: 3000, table: 16_000 };

/** Takes a container's margin off a line, if the line goes on with it. */
function continues({ indent, children }: Container, line: Line): boolean {
  if (!indent) return line.takeQuoteMark();
  if (line.content ? line.indent < indent : !children.length) return false;
  line.outdent(indent);
  return true;
}

/** Reads the block structure of a text, each line once. Only the last child of a block ever changes. */
export class BlockLexer {
  /** The open containers, from the whole text inwards. */
  #open: Container[] = [{ type: 'container', children: [] }];
  /** How many of them the current line belongs to. */
  #depth = 1;
  /** The block that takes more text. */
  #leaf?: Leaf;
  #targets = new Map<string, Target>();
  #topDepth?: number;
  readonly #readsReasoning: boolean;

  constructor(readsReasoning: boolean) {
    this.#readsReasoning = readsReasoning;
  }

  /** Reads a line, or the start of a long one. */
  readLine(text: string): void {
    const line = new Line(text);
    this.#depth = 1;
    while (this.#depth < this.#open.length && continues(this.#open[this.#depth]!, line)) this.#depth++;

    const leaf = this.#continuedLeaf;
    if (leaf?.type === 'code' && this.#readCode(leaf, line)) return;
    if (leaf && 'end' in leaf) return this.#readPassage(leaf, line.rest);
    const isHeading = this.#leaf?.type === 'prose' && this.#leaf.depth;
    if (isHeading || this.#leaf?.type === 'code' || this.#leaf?.type === 'formula') this.#closeLeaf();

    while (line.content && line.indent < TAB) {
      if (this.#readMarkedLeaf(line)) return;
      if (this.#depth > MAX_DEPTH || !(this.#openQuote(line) || this.#openItem(line))) break;
    }
    this.#readText(line);
  }

  /** Reads more of the same line. */
  readMore(text: string): void {
    if (!this.#leaf) this.#openLeaf({ type: 'prose', children: [] });
    const leaf = this.#leaf!;
    if ('end' in leaf) this.#readPassage(leaf, text, '');
    else this.#write(text, '');
  }

  /** A lexer that goes on from here and leaves this one as it is. They share the blocks that cannot change. */
  fork(): BlockLexer {
    const copies = new Map<object | undefined, object>();
    const copy = (node: { children?: object[] }): object => {
      const children = node.children?.slice();
      if (children?.length) children.push(copy(children.pop()!));
      return copies.set(node, { ...node, children }).get(node)!;
    };
    copy(this.#open[0]!);

    const fork = new BlockLexer(this.#readsReasoning);
    fork.#open = this.#open.map((container) => copies.get(container) as Container);
    fork.#depth = this.#depth;
    fork.#leaf = copies.get(this.#leaf) as Leaf | undefined;
    fork.#targets = new Map(this.#targets);
    fork.#topDepth = this.#topDepth;
    return fork;
  }

  /** Ends the text. If it only pauses, the markup in which it stops is closed. */
  finish(isPause: boolean): LexedDocument {
    const last = this.#leaf?.children.at(-1);
    if (isPause && last) last.text = shownInPause(this.#leaf!.type, last.text);
    const targets = this.#targets;
    // A definition that is still arriving is hidden, but does not count yet.
    if (isPause) this.#targets = new Map();
    this.#closeLeaf();
    return { blocks: this.#open[0]!.children, targets, topDepth: this.#topDepth };
  }

  /** The open leaf, if the line is inside all of its containers. */
  get #continuedLeaf(): Leaf | undefined {
    return this.#depth === this.#open.length ? this.#leaf : undefined;
  }

  /** The innermost container of the line. */
  get #parent(): Container {
    return this.#open[this.#depth - 1]!;
  }

  #readCode(code: Code, line: Line): boolean {
    const { fence, indent, gap } = code;
    if (line.indent < TAB && line.content) {
      if (!fence) return false;
      if (line.content.startsWith(fence) && /^(`+|~+)[ \t]*$/.test(line.content)) {
        this.#closeLeaf();
        return true;
      }
    }
    line.outdent(indent);
    const isCertain = fence || line.content;
    if (isCertain) this.#write(gap + line.rest);
    code.gap = isCertain ? '' : `${gap}${line.rest}\n`;
    return true;
  }

  #readPassage(passage: Passage, text: string, separator?: string): void {
    const [inside, after] = splitAtEnd(passage, text);
    if (inside.trim() || (passage.children.length && after === undefined)) this.#write(inside, separator);
    if (after === undefined) return;
    this.#closeLeaf();
    if (after) this.readLine(after);
  }

  /** Reads a line that starts a leaf by a marker, or that makes a heading or a table of the text above it. */
  #readMarkedLeaf({ content, indent }: Line): boolean {
    const above = this.#continuedLeaf;
    if (above?.type === 'prose' && this.#readUnderline(above, content)) return true;

    const heading = markers.HEADING.exec(content);
    const fence = markers.FENCE.exec(content);
    const note = markers.NOTE.exec(content);
    const passage = openPassage(content, this.#readsReasoning && this.#depth === 1);
    if (passage) {
      this.#openLeaf(passage[0]);
      this.#readPassage(...passage);
    } else if (note) {
      defineNote(note[1]!, this.#targets);
      this.#openLeaf({ type: 'prose', children: [], note: note[1] });
      this.#write(content.slice(note[0].length));
    } else if (heading) {
      this.#openLeaf({ type: 'prose', children: [], depth: heading[1]!.length });
      this.#write(content.slice(heading[0].length).replace(markers.HEADING_END, ''));
    } else if (fence) {
      const info = content.slice(fence[0].length);
      this.#openLeaf({ type: 'code', children: [], indent, gap: '', fence: fence[1], info });
    } else if (markers.RULE.test(content)) {
      this.#add({ type: 'rule' });
    } else {
      return false;
    }
    return true;
  }

  #readUnderline(above: Prose, content: string): boolean {
    if (markers.UNDERLINE.test(content)) {
      this.#takeDefinitions(above);
      if (above.children.length) above.depth = content[0] === '=' ? 1 : 2;
      return !!above.depth;
    }
    const last = above.children.at(-1)!;
    const headerAt = last.text.lastIndexOf('\n') + 1;
    const table = tableFrom(last.text.slice(headerAt), content);
    if (table) {
      last.text = last.text.slice(0, headerAt);
      this.#openLeaf(table);
    }
    return !!table;
  }

  #openQuote(line: Line): boolean {
    if (markers.COMPARISON.test(line.content) || !line.takeQuoteMark()) return false;
    const quote: Container = { type: 'container', children: [] };
    this.#add(quote);
    this.#depth = this.#open.push(quote);
    return true;
  }

  #openItem(line: Line): boolean {
    const [written, number] = markers.ITEM.exec(line.content) ?? [];
    if (!written) return false;
    const start = number ? Number(number) : undefined;
    const isEmpty = !line.content.slice(written.length).trim();
    // A sentence may wrap before "2024." or a dash.
    if (this.#continuedLeaf?.type === 'prose' && (isEmpty || (start ?? 1) !== 1)) return false;
    const marker = written.at(-1)!;
    const continuesList = (this.#parent.children.at(-1) as List | undefined)?.marker === marker;
    if (number && !continuesList && !markers.startsList(number, isEmpty)) return false;

    const markerEnd = line.indent + written.length;
    line.skip(markerEnd);
    const padding = isEmpty || line.indent > TAB ? 1 : line.indent;
    line.outdent(padding);

    this.#closeUnmatched();
    if (!continuesList) this.#add({ type: 'list', children: [], marker, start });
    const list = this.#parent.children.at(-1) as List;
    const item: Container = { type: 'container', children: [], indent: markerEnd + padding };
    if (start !== undefined) item.number = markers.itemNumber(list, start);
    list.children.push(item);
    this.#depth = this.#open.push(item);
    return true;
  }

  /** Reads a line that no marker claims. */
  #readText(line: Line): void {
    const { content } = line;
    if (!content) {
      this.#closeUnmatched();
    } else if (this.#leaf?.type === 'prose') {
      // A paragraph goes on even without the margins of its containers.
      this.#depth = this.#open.length;
      this.#write(content);
    } else if (line.indent >= TAB) {
      this.#openLeaf({ type: 'code', children: [], indent: TAB, gap: '' });
      line.skip(TAB);
      this.#write(line.rest);
    } else if (this.#continuedLeaf?.type === 'table') {
      this.#continuedLeaf.children.push({ text: content });
    } else {
      const { indent, children } = this.#parent;
      const task = indent && !children.length ? markers.TASK.exec(content) : null;
      this.#openLeaf({ type: 'prose', children: [], checked: task ? task[1] !== ' ' : undefined });
      this.#write(content.slice(task?.[0].length));
    }
  }

  /** Adds text to the open leaf. */
  #write(text: string, separator = '\n'): void {
    const leaf = this.#leaf!;
    const isFull = (): boolean => (leaf.children.at(-1)?.text.length ?? Infinity) > FULL_SLICE[leaf.type];
    // A long run of definitions is taken as it comes, so that it never needs a second slice.
    if (separator && isFull()) this.#takeDefinitions(leaf);
    const last = leaf.children.at(-1);
    const startsSlice = isFull();
    if (last) last.text += startsSlice ? separator : separator + text;
    if (startsSlice) leaf.children.push({ text });
  }

  /** Takes the link definitions off a paragraph's start, and drops a slice that is left empty. */
  #takeDefinitions(leaf: Leaf): void {
    const [first, second] = leaf.children;
    if (leaf.type !== 'prose' || !first || second) return;
    if (!leaf.depth && !leaf.note) first.text = takeDefinitions(first.text, this.#targets);
    if (!first.text) leaf.children.pop();
  }

  #add(block: Block): void {
    this.#closeUnmatched();
    this.#parent.children.push(block);
  }

  #openLeaf(leaf: Leaf): void {
    this.#add(leaf);
    this.#leaf = leaf;
  }

  #closeUnmatched(): void {
    this.#closeLeaf();
    this.#open.length = this.#depth;
  }

  #closeLeaf(): void {
    const leaf = this.#leaf;
    const last = leaf?.children.at(-1);
    this.#leaf = undefined;
    if (leaf?.type !== 'prose' || !last) return;
    last.text = last.text.trimEnd();
    this.#takeDefinitions(leaf);
    if (leaf.children.length) this.#topDepth ??= leaf.depth;
  }
}
