import { html, nothing } from 'lit';
import { isOpen, isUndecided } from '../../conversation/confirmation.js';
import { canResend } from '../../conversation/confirmation-reducer.js';
import { fixedTicks } from '../../conversation/selection.js';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { titleText, type CardView } from './card-view.js';
import { renderFooter, renderResend } from './footer.js';
import { renderBatchRow, renderIntro, renderLoneRow } from './pending-row.js';
import { renderReceiptRow } from './receipt-row.js';

/** From this many calls, ticking each by hand is a chore. */
const MANY_CALLS = 3;

/** What a card is called, for its heading and for screen readers. */
export function headingOf({ confirmation, say }: Pick<CardView, 'confirmation' | 'say'>): string {
  const { rows, request } = confirmation;
  if (request.problem) return say('unreadableRequest');
  if (rows.length === 1 || (rows.length && !isOpen(confirmation)))
    return rows.slice(0, MANY_CALLS).map(titleText).join(', ');
  return rows.length ? say('needsApproval', { n: rows.filter(isUndecided).length }) : say('noCalls');
}

function renderProblem({ confirmation, view }: CardView): unknown {
  const { problem } = confirmation.request;
  return problem
    ? html`<div class="notice bad" role="alert" data-testid="error">
        ${view.tell(problem, (text) => foldedText(text, view))}
      </div>`
    : nothing;
}

function renderSelectAll({ confirmation, say, act }: CardView): unknown {
  const keys = confirmation.rows.map(({ call }) => call.key);
  return html`<div class="bulk small">
    <button class="link" @click=${() => act({ type: 'select', keys, selected: true })}>${say('selectAll')}</button>
    <button class="link" @click=${() => act({ type: 'select', keys, selected: false })}>${say('selectNone')}</button>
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
    ${rows.map((row, index) =>
      isUndecided(row)
        ? renderBatchRow(card, row, index, on.has(row.call.key) || off.has(row.call.key))
        : renderReceiptRow(card, row, index),
    )}`;
}

function renderReceipt(card: CardView): unknown {
  const { confirmation, say, view } = card;
  const { rows, decision, error, request } = confirmation;
  const reason = rows.some(({ approved }) => !approved) && confirmation.reason.trim();
  const remarks = [
    !rows.length && `${headingOf(card)} · ${say(decision?.cause === 'expired' ? 'statusExpired' : 'statusDeclined')}`,
    reason && sentence(say('yourReason'), { reason }, { draw: (text) => foldedText(text, view) }),
    decision?.cause === 'superseded' && say('superseded'),
    decision?.elsewhere && rows.some(({ approved }) => approved) && say('decidedElsewhere'),
  ].filter(Boolean);
  const lost = error && rows.some(({ status }) => status === 'unknown' || status === 'stopped');
  const resendable = card.live && canResend(confirmation);
  return html`${rows.map((row, index) => renderReceiptRow(card, row, index))}
  ${
    remarks.length || lost || resendable
      ? html`<div class="row">
          ${remarks.map((remark) => html`<div class="dim small">${remark}</div>`)}
          ${request.problem ? renderProblem(card) : nothing}
          ${lost ? html`<p class="notice bad small" role="alert" data-testid="error">${view.tell(error)}</p>` : nothing}
          ${resendable ? renderResend(card) : nothing}
        </div>`
      : nothing
  }`;
}

/** A card: a question while it is open, and a receipt afterwards. */
export function renderCard(card: CardView, faults: unknown): unknown {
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
    data-testid=${ungated ? nothing : 'tool-confirmation'}
  >
    ${open ? question() : renderReceipt(card)} ${faults} ${open ? renderFooter(card) : nothing}
  </div>`;
}
