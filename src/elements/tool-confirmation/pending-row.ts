import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { editableOf, offersGrant, proposedValue, type CallState } from '../../conversation/state/card-state.js';
import { sentence } from '../shared/bound-text.js';
import { foldedProse, foldedText } from '../shared/fold.js';
import { blocksFor } from './call-formats.js';
import { renderHint, renderRequestUi, renderTitle, renderTitleNotice, renderUi, titleText } from './call-text.js';
import { isRevealed, renderDetails, renderDetailsButton, renderRevealButton, renderValues } from './call-values.js';
import { cardExtras } from './card-extras.js';
import { renderMessage, type CardView } from './card-view.js';
import { grantsChunk } from './chunks.js';
import { versionsOf } from './shown-values.js';
import { capitalised, renderStatus } from './status.js';

const RISK_TONES = { low: '', medium: 'warn', high: 'bad' };

function renderTags(card: CardView, row: CallState, inBatch: boolean): unknown {
  const { risk, required } = row.call;
  return html`${inBatch && required ? html`<span class="tag">${card.translate('callRequired')}</span>` : nothing}
  ${risk ? html`<span class="tag ${RISK_TONES[risk]}" part="risk">${card.translate(`risk${capitalised(risk)}`)}</span>` : nothing}
  ${row.status === 'pending' ? nothing : renderStatus(card, row)}`;
}

function renderBecause(card: CardView, { because }: CallState, index: number): unknown {
  const { confirmation, translate } = card;
  const other = because && confirmation.rows.find(({ call }) => call.key === because.key);
  if (!other) return nothing;
  const text = translate(because.relation === 'needs' ? 'callNeeds' : 'callNeededBy');
  return html`<p class="because small" id="because-${index}">${sentence(text, { title: titleText(card, other) })}</p>`;
}

function renderEditButton(card: CardView, row: CallState, index: number): unknown {
  const editable = editableOf(card.confirmation, row);
  const known = (name: string): boolean => Object.hasOwn(proposedValue(row), name);
  if (!editable || (Array.isArray(editable) && !row.call.schema && !editable.some(known))) return nothing;
  const { forms } = card;
  const fetchForm = (): void => card.fetchForm(row);
  return html`<button
    class="link"
    data-testid="edit-${row.call.key}"
    aria-expanded=${!!forms?.isOpen(row)}
    aria-describedby="title-${index}"
    @pointerenter=${fetchForm}
    @focus=${fetchForm}
    @click=${(event: Event) => card.toggleForm(row, event.currentTarget as Element)}
  >
    ${card.translate(forms?.canHide(row) ? 'hideForm' : 'edit')}
  </button>`;
}

function renderBody(card: CardView, row: CallState, index: number): unknown {
  const { description, ui } = row.call;
  const { view } = card;
  const form = card.forms?.render(row, isRevealed(card, row));
  const shown = versionsOf(card, row);
  const onCard = ui ? blocksFor(view, ui)?.argumentsShown(ui, shown.scope) : [];
  return html`${renderBecause(card, row, index)}
    ${description ? html`<div class="dim">${foldedProse(description, view)}</div>` : nothing} ${renderHint(card, row)}
    ${renderUi(card, ui, shown, shown.proposed)}
    ${row.text ? html`<div class="notice small">${foldedText(row.text, view)}</div>` : nothing}
    ${renderUi(card, row.ui, shown)} ${renderValues(card, row, form, onCard)}
    ${card.forms && view.use(cardExtras.editing)?.renderEditNotes(card, row, !!form)}
    ${row.mayHaveRun ? html`<p class="notice warn small">${card.translate('mayHaveRun')}</p>` : nothing}
    <div class="line small">
      ${renderEditButton(card, row, index)} ${renderRevealButton(card, row, index)}
      ${renderDetailsButton(card, row, index)}
    </div>
    ${renderDetails(card, row)}
    ${offersGrant(card.confirmation, row) ? view.use(grantsChunk)?.renderOffer(view, row, index, card.act) : nothing}`;
}

/** What a request says as a whole: the assistant's message and the request's own card. */
export function renderIntro(card: CardView): unknown {
  return [renderMessage(card), renderRequestUi(card)];
}

/** The only call of a request. Its title heads the card. */
export function renderLoneRow(card: CardView, row: CallState): unknown {
  return html`<div data-testid="call-${row.call.key}" data-status=${row.status} part="call">
    <div class="head line" part="header">
      <h2 class="title" id="title-0">${renderTitle(card, row)}</h2>
      ${card.countdown.render()} ${renderTags(card, row, false)}
    </div>
    <div class="row">${renderTitleNotice(card, row)} ${renderIntro(card)} ${renderBody(card, row, 0)}</div>
  </div>`;
}

/** One call among several, with its checkbox. */
export function renderBatchRow(card: CardView, row: CallState, index: number, fixed: boolean): unknown {
  const { key } = row.call;
  const onChange = (event: Event): void =>
    card.act({ type: 'select', keys: [key], selected: (event.target as HTMLInputElement).checked });
  return html`<div class="row ticked" data-testid="call-${key}" data-status=${row.status} part="call">
    <div class="line">
      <label class="title">
        <input
          type="checkbox"
          data-testid="tool-${key}"
          aria-describedby=${row.because ? `because-${index}` : nothing}
          .checked=${live(row.selected)}
          ?disabled=${fixed}
          @change=${onChange}
        />
        <span id="title-${index}">${renderTitle(card, row)}</span>
      </label>
      ${renderTags(card, row, true)}
    </div>
    ${renderTitleNotice(card, row)} ${renderBody(card, row, index)}
  </div>`;
}
