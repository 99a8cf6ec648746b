import { html, nothing } from 'lit';
import { isOpen, isUndecided } from '../../conversation/state/card-state.js';
import { fixedTicks } from '../../conversation/state/ticks.js';
import type { CardLink } from '../context.js';
import type { CardView } from './card-view.js';
import { renderFooter } from './footer.js';
import { headingOf, renderProblem } from './heading.js';
import { renderBatchRow, renderIntro, renderLoneRow } from './pending-row.js';
import { renderReceipt } from './receipt.js';
import { renderReceiptRow } from './receipt-row.js';

function renderSelectAll({ confirmation, translate, act }: CardView): unknown {
  const keys = confirmation.rows.map(({ call }) => call.key);
  return html`<div class="bulk small">
    <button class="link" @click=${() => act({ type: 'select', keys, selected: true })}>
      ${translate('selectAll')}
    </button>
    <button class="link" @click=${() => act({ type: 'select', keys, selected: false })}>
      ${translate('selectNone')}
    </button>
  </div>`;
}

function renderBatch(card: CardView): unknown {
  const { rows, request } = card.confirmation;
  const { on, off } = fixedTicks(rows);
  const hasIntro = request.message || request.ui || request.problem;
  return html`<div class="head line" part="header">
      <h2 class="title">${headingOf(card)}</h2>
      ${card.countdown.render()} ${rows.length > 1 ? renderSelectAll(card) : nothing}
    </div>
    ${hasIntro ? html`<div class="row">${renderProblem(card)} ${renderIntro(card)}</div>` : nothing}
    ${card.drawn.render(rows, card.confirmation, (row, index) =>
      isUndecided(row)
        ? renderBatchRow(card, row, index, on.has(row.call.key) || off.has(row.call.key))
        : renderReceiptRow(card, row, index),
    )}`;
}

/** A card: a question while it is open, and a receipt afterwards. */
export function renderCard(card: CardView, faults: unknown, frame?: CardLink['frame']): unknown {
  const { confirmation } = card;
  const { rows, ungated } = confirmation;
  const open = isOpen(confirmation);
  const question = (): unknown => (rows.length === 1 ? renderLoneRow(card, rows[0]!) : renderBatch(card));
  return html`<div
    class="card ${open ? 'open' : ''}"
    part="card"
    role="group"
    tabindex="-1"
    aria-label=${headingOf(card)}
    aria-busy=${card.drawn.isComplete ? nothing : 'true'}
    data-testid=${ungated ? nothing : 'tool-confirmation'}
  >
    ${frame?.top}${open ? [question(), renderFooter(card, faults)] : [renderReceipt(card), faults]}${frame?.bottom}
  </div>`;
}
