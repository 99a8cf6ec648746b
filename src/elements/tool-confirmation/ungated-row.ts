import { html, nothing } from 'lit';
import type { CallState } from '../../conversation/state/card-state.js';
import { renderTitle } from './call-text.js';
import type { CardView } from './card-view.js';
import { grantsChunk } from './chunks.js';
import { renderStatus } from './status.js';

const PART = 'call';

/** Whether a call's values are out of view: it needed no decision, and the person has not opened its line. */
export const isFolded = (card: CardView): boolean => !!card.confirmation.ungated && !card.isShown(PART);

/** The one line of a call that needed no decision. It opens the rest. */
export function renderUngatedLine(card: CardView, row: CallState, index: number, stop: unknown): unknown {
  const { call } = row;
  // A title's bindings have no values until the arguments have come.
  const named = !call.config && call.title?.includes('{') ? { ...row, call: { ...call, title: undefined } } : row;
  return html`<div class="brief">
      <button class="opener" aria-expanded=${!isFolded(card)} @click=${() => card.toggle(PART)}>
        <span id="title-${index}">${renderTitle(card, named)}</span>
      </button>
      ${renderStatus(card, row)} ${(isFolded(card) && stop) || nothing}
    </div>
    ${row.granted ? card.view.use(grantsChunk)?.renderUse(card.view) : nothing}`;
}
