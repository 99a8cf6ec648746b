import { Directive, directive } from 'lit/directive.js';
import { MarkdownStream, type Block } from '../../markdown/stream.js';
import type { Dialect } from '../../markdown/lexer.js';
import { splitBindings } from '../../model/bindings.js';
import { stringify } from '../../model/json.js';
import { words as copyWords } from '../shared/copy-button.words.js';
import type { View } from '../shared/view.js';
import { BlockTrees } from './block-trees.js';
import type { MarkdownOptions } from './options.js';
import { element, inGroups, patch, type Tree } from './tree.js';
import { words } from './words.js';

export { styles } from './markdown.styles.js';

/** Blocks stand in groups, so that the browser lays out and paints only the last group again. */
const GROUP = 24;

/** Keeps the lexer out of bindings, whose names may hold underscores and the like. */
function bindingPattern(names: string[]): RegExp {
  const escaped = [...new Set(names)].map((name) => `|\\{ *${name.replace(/\W/g, '\\$&')} *\\}`);
  return new RegExp(`\\{\\{${escaped.join('')}`, 'g');
}

/** The phrases that settled trees hold. A view is replaced far more often than they change. */
function phrasesOf(view: View): string[] {
  const table: Record<string, string> = { ...words, ...copyWords };
  return Object.keys(table).map((code) => view.say(table, code));
}

class MarkdownDirective extends Directive {
  #root?: HTMLElement;
  #shown: Tree[] = [];
  #text = '';
  #settings?: string;
  #streaming?: boolean;
  #dialect!: Dialect;
  #stream!: MarkdownStream;
  #trees!: BlockTrees;

  render(text: string, options: MarkdownOptions): HTMLElement {
    const { view, streaming, onCard, scope } = options;
    const root = (this.#root ??= document.createElement('div'));
    const bound = scope && splitBindings(text, scope).filter((part) => typeof part !== 'string');
    const settings = stringify([onCard, bound, view.imageOrigins, phrasesOf(view)]);
    const isSameLook = settings === this.#settings;
    if (isSameLook && text === this.#text && streaming === this.#streaming) return root;

    if (!isSameLook || text.slice(0, this.#text.length) !== this.#text) {
      root.className = onCard ? 'markdown on-card' : 'markdown';
      this.#dialect = { breaks: onCard, verbatim: bound && bindingPattern(bound.map(({ name }) => name)) };
      this.#stream = new MarkdownStream(this.#dialect);
      this.#trees = new BlockTrees(options);
      this.#text = '';
    }
    const blocks = this.#stream.append(text.slice(this.#text.length), streaming);
    const links = streaming ? undefined : this.#stream.lateLinks;
    this.#show(root, links ? new MarkdownStream(this.#dialect, links).append(text) : blocks);
    this.#text = text;
    this.#settings = settings;
    this.#streaming = streaming;
    return root;
  }

  #show(root: HTMLElement, blocks: Block[]): void {
    const next = inGroups(this.#trees.of(blocks), GROUP).map((trees) => element('div', trees));
    patch(root, this.#shown, next);
    this.#shown = next;
  }
}

/** Shows Markdown as DOM nodes, never through HTML. Called again with a longer text, it works only on the end. */
export const markdown = directive(MarkdownDirective);
