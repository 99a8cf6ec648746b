import { html, nothing } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { markedProse, markedText } from './marked-text.js';
import { translatable, untranslated } from './translation.js';
import type { RenderContext } from './render-context.js';
import { strings } from './strings.js';

const FIRST_CHARACTERS = 500;
const FIRST_LINES = 10;

interface Foldable {
  view: RenderContext;
  total: number;
  /** How many show while it is folded. */
  first: number;
  unit: 'moreCharacters' | 'moreItems';
  /** Draws the first `count`. */
  draw(count: number): unknown;
}

class Fold extends Directive {
  #open = false;

  render(foldable: Foldable): unknown {
    const { view, total, first, unit } = foldable;
    if (total <= first) return foldable.draw(total);
    const toggle = (): void => {
      this.#open = !this.#open;
      view.requestUpdate();
    };
    return html`${foldable.draw(this.#open ? total : first)}<button
        class="link fold"
        aria-expanded=${this.#open}
        @click=${toggle}
      >
        ${this.#open ? view.translate(strings, 'showLess') : view.translate(strings, unit, { n: total - first })}
      </button>`;
  }
}

/** Shows the start of something long, with a button that says how much more there is. */
export const fold = directive(Fold);

function foldPoint(text: string): number {
  const start = text.slice(0, FIRST_CHARACTERS).split('\n', FIRST_LINES).join('\n');
  // A fold that hides only a few words costs more than it saves.
  if (text.length - start.length < 80) return text.length;
  return start.replace(/[\r\ud800-\udbff]$/, '').length;
}

/** Text with its line breaks kept and its invisible characters marked, folded if it is long. */
export function foldedText(
  text: string | undefined,
  view: RenderContext,
  mark = markedText,
  wrap = untranslated,
): unknown {
  if (!text) return nothing;
  const draw = (count: number): unknown => {
    const shown = text.slice(0, count);
    return html`<span class="text">${wrap(shown, [mark(shown), count < text.length ? '…' : ''])}</span>`;
  };
  const first = foldPoint(text);
  return first < text.length ? fold({ view, total: text.length, first, unit: 'moreCharacters', draw }) : draw(first);
}

/** The same for words that are no value, which the browser may translate. */
export function foldedProse(text: string | undefined, view: RenderContext): unknown {
  return foldedText(text, view, markedProse, translatable);
}
