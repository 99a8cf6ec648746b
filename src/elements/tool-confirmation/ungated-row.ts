import { html, nothing } from 'lit';
import type { CallState } from '../../conversation/state/card-state.js';
import type { CardView } from './card-view.js';
import { grantsChunk } from './chunks.js';
import { renderStatus } from './status.js';

interface Line {
  isFolded: boolean;
  stop: unknown;
  title: (row: CallState) => unknown;
  toggle: () => void;
}

/** The one line of a call that needed no decision. It opens the rest. */
export function renderUngatedLine(
  card: CardView,
  row: CallState,
  index: number,
  { isFolded, stop, title, toggle }: Line,
): unknown {
  const { call } = row;
  // A title's bindings have no values until the arguments have come.
  const named = !call.config && call.title?.includes('{') ? { ...row, call: { ...call, title: undefined } } : row;
  return html`<div class="brief">
      <button class="opener" aria-expanded=${!isFolded} @click=${toggle}>
        <span id="title-${index}">${title(named)}</span>
      </button>
      ${renderStatus(card, row)} ${(isFolded && stop) || nothing}
    </div>
    ${row.granted ? card.view.use(grantsChunk)?.renderUse(card.view) : nothing}`;
}
