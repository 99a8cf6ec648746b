import type { ReactiveElement } from 'lit';
import type { CallState, CardState } from '../../conversation/state/card-state.js';
import type { CardLink } from '../context.js';
import { fetchAhead } from '../shared/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { cardExtras } from './card-extras.js';
import type { CardForms } from './card-forms.js';
import { chunksFor } from './chunks.js';
import { formChunksFor } from './form-chunks.js';

/** Starts to fetch all that a call's form is made of. */
export function fetchForm(confirmation: CardState, row: CallState): void {
  fetchAhead(cardExtras.editing, ...formChunksFor(confirmation, row));
}

/** Makes one card's forms, once a call needs them or the person presses Edit. */
export class LazyForms {
  forms?: CardForms;
  /** The Edit buttons that were pressed before there were forms, by their call's key. */
  readonly #pressed = new Map<string, Element>();
  readonly #host: ReactiveElement;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** False while one of the first `count` calls waits for its check, or for the lines that tell of its edits. */
  prepare(link: CardLink, view: RenderContext, count: number): boolean {
    const { rows } = link.confirmation;
    if (!this.forms) {
      const isNeeded = rows.some(({ call, edits }) => call.schema ?? call.choices ?? edits);
      const isWanted = isNeeded || this.#pressed.size > 0 || !!cardExtras.editing.module;
      const editing = isWanted && view.use(cardExtras.editing);
      if (!editing) {
        // The forms would ask for these only once they are there themselves.
        fetchAhead(...rows.flatMap(({ call }) => chunksFor(call)));
        return !isNeeded;
      }
      this.forms = new editing.CardForms(this.#host);
    }
    const isReady = this.forms.prepare(link, view, count);
    for (const row of rows) {
      const button = this.#pressed.get(row.call.key);
      if (button) this.forms.toggle(row, button);
    }
    this.#pressed.clear();
    return isReady;
  }

  toggle(confirmation: CardState, row: CallState, button: Element): void {
    fetchForm(confirmation, row);
    if (this.forms) return this.forms.toggle(row, button);
    this.#pressed.set(row.call.key, button);
    this.#host.requestUpdate();
  }
}
