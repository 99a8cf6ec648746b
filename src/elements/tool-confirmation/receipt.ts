import { html, nothing } from 'lit';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { cardExtras } from './card-extras.js';
import type { CardView } from './card-view.js';
import { headingOf, renderProblem } from './heading.js';
import { renderReceiptRow } from './receipt-row.js';
import { strings } from './receipt.strings.js';

/** Says so where the person's own choice here is not what counts. */
function remarkOnElsewhere({ confirmation: { rows, attempts }, translate, view }: CardView): string | false {
  if (rows.some(({ approved }) => approved)) return translate('decidedElsewhere');
  return (
    attempts > 0 && rows.some(({ approved }) => approved === undefined) && view.translate(strings, 'decidedBefore')
  );
}

/** A card after the decision. */
export function renderReceipt(card: CardView): unknown {
  const { confirmation, translate, view } = card;
  const { rows, decision, error, request } = confirmation;
  const reason = rows.some(({ approved }) => !approved) && confirmation.reason.trim();
  const remarks = [
    !rows.length &&
      `${headingOf(card)} · ${translate(decision?.cause === 'expired' ? 'statusExpired' : 'statusDeclined')}`,
    reason && sentence(translate('yourReason'), { reason }, { draw: (text) => foldedText(text, view) }),
    decision?.cause === 'superseded' && translate('superseded'),
    decision?.elsewhere && remarkOnElsewhere(card),
  ].filter(Boolean);
  const lost = error && rows.some(({ status }) => status === 'unknown' || status === 'stopped');
  const inChat = card.chat && view.use(cardExtras.inChat);
  const offer = inChat?.offerOf(card);
  return html`${rows.map((row, index) => renderReceiptRow(card, row, index))}
  ${
    remarks.length || lost || offer
      ? html`<div class="row">
          ${remarks.map((remark) => html`<div class="dim small">${remark}</div>`)}
          ${request.problem ? renderProblem(card) : nothing}
          ${lost ? html`<p class="notice bad small" role="alert" data-testid="error">${view.renderText(error)}</p>` : nothing}
          ${offer ? inChat!.renderOffer(card, offer) : nothing}
        </div>`
      : nothing
  }`;
}
