import { Directive, directive } from 'lit/directive.js';
import { withOpeningTag } from '../../markdown/answer-text.js';
import { inlineLexer } from '../../markdown/inline.js';
import { MarkdownStream } from '../../markdown/stream.js';
import { splitBindings } from '../../model/card/bindings.js';
import { stringify } from '../../model/json/json.js';
import { strings as copyStrings } from '../shared/copy-button.strings.js';
import type { RenderContext } from '../shared/render-context.js';
import { BlockTrees } from './block-trees.js';
import type { MarkdownOptions } from './options.js';
import { patch, type Tree } from './tree.js';
import { strings } from './strings.js';

export { styles } from './markdown.styles.js';

/** Keeps the lexer out of bindings, whose names may hold underscores and the like. */
function bindingPattern(names: string[]): RegExp {
  const escaped = [...new Set(names)].map((name) => `|\\{ *${name.replace(/\W/g, '\\$&')} *\\}`);
  return new RegExp(`\\{\\{${escaped.join('')}`);
}

/** The phrases that settled trees hold. A view is replaced far more often than they change. */
function phrasesOf(view: RenderContext): string[] {
  const table: Record<string, string> = { ...strings, ...copyStrings };
  return Object.keys(table).map((code) => view.translate(table, code));
}

class MarkdownDirective extends Directive {
  #root?: HTMLElement;
  #shown: Tree[] = [];
  #text = '';
  #settings?: string;
  #streaming?: boolean;
  #hasDefinitions = false;
  #stream!: MarkdownStream;
  #trees!: BlockTrees;

  render(source: string, options: MarkdownOptions): HTMLElement {
    const { view, streaming, onCard, scope, formats, reasoningLabel } = options;
    const text = reasoningLabel === undefined ? source : withOpeningTag(source);
    const root = (this.#root ??= document.createElement('div'));
    const bound = scope && splitBindings(text, scope).filter((part) => typeof part !== 'string');
    const phrases = [...phrasesOf(view), reasoningLabel];
    const settings = stringify([
      onCard,
      bound,
      // What is written counts, not the list of formats: one that withholds numbers has as few entries as none.
      bound?.map(({ name, value }) => formats?.write(name, value)),
      formats?.labels,
      view.locale,
      view.imageOrigins,
      phrases,
    ]);
    const isSameLook = settings === this.#settings;
    if (isSameLook && text === this.#text && streaming === this.#streaming) return root;

    const isFresh = !isSameLook || text.slice(0, this.#text.length) !== this.#text;
    if (isFresh) {
      root.className = onCard ? 'markdown on-card' : 'markdown';
      this.#stream = new MarkdownStream({ readsReasoning: reasoningLabel !== undefined });
      this.#text = '';
      this.#hasDefinitions = false;
    }
    root.classList.toggle('streaming', !!streaming);
    // Unless it is copied, each piece keeps the whole text of its frame in memory.
    const snapshot = this.#stream.append(structuredClone(text.slice(this.#text.length)), streaming);
    this.#hasDefinitions ||= snapshot.targets.size > 0;
    // At the end, links that were drawn before their definitions came are read again.
    if (isFresh || (!streaming && this.#hasDefinitions)) {
      const verbatim = bound && bindingPattern(bound.map(({ name }) => name));
      this.#trees = new BlockTrees(options, inlineLexer({ verbatim }));
    }
    const next = this.#trees.of(snapshot);
    patch(root, this.#shown, next);
    this.#shown = next;
    this.#text = text;
    this.#settings = settings;
    this.#streaming = streaming;
    return root;
  }
}

/** Shows Markdown as DOM nodes, never through HTML. Called again with a longer text, it works only on the end. */
export const markdown = directive(MarkdownDirective);
