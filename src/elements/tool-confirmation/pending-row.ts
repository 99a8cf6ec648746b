import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { editableOf, offersGrant, proposedValue, type CallState } from '../../conversation/state/card-state.js';
import { maskedEdits } from '../../conversation/state/secret-edits.js';
import { sentence } from '../shared/bound-text.js';
import { fetchAhead } from '../shared/chunk.js';
import { fold, foldedProse, foldedText } from '../shared/fold.js';
import { placeOf } from '../shared/value-list.js';
import { renderHint, renderRequestUi, renderTitle, renderTitleNotice, renderUi, titleText } from './call-text.js';
import { strings } from './call-text.strings.js';
import {
  isRevealed,
  renderChanges,
  renderDetails,
  renderDetailsButton,
  renderRevealButton,
  renderValues,
} from './call-values.js';
import { renderMessage, type CardView } from './card-view.js';
import { blocksChunk, formChunk, grantsChunk } from './chunks.js';
import { versionsOf } from './shown-values.js';
import { capitalised, renderStatus } from './status.js';

const FIRST_ISSUES = 10;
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

/** Failed checks that no open form shows. The backend has the last word on what the person cannot change. */
function renderIssues({ forms, view, translate }: CardView, row: CallState): unknown {
  const issues = forms.issuesOf(row);
  if (!issues.length) return nothing;
  const folded = (text: string): unknown => foldedText(text, view);
  const draw = (count: number): unknown =>
    issues.slice(0, count).map((issue) => {
      const place = placeOf(issue.path, row.call.schema);
      return html`<p>${place ? [folded(place), ': '] : nothing}${view.renderText(issue, folded)}</p>`;
    });
  return html`<div class="notice warn small">
    ${translate('checkWarning')} ${fold({ view, total: issues.length, first: FIRST_ISSUES, unit: 'moreItems', draw })}
  </div>`;
}

/** Text in a hidden form that cannot be read, and so stands in the way of Confirm. */
function renderUnread({ forms, view }: CardView, row: CallState): unknown {
  return forms.unreadOf(row)?.issues.map((issue) => {
    const label = placeOf(issue.path, row.call.schema);
    return html`<p class="notice bad small" data-testid="error">
      ${sentence(view.translate(strings, 'valueUnread'), { label })} ${view.renderText(issue)}
    </p>`;
  });
}

/** A proposed secret and a typed one are the same dots, so the loss of the typed one has to be said. */
function renderSecretLost({ view }: CardView, row: CallState): unknown {
  return row.secretsDropped && !maskedEdits(row)
    ? html`<p class="notice warn small">${view.translate(strings, 'secretNotKept')}</p>`
    : nothing;
}

const fetchForm = (): void => fetchAhead(formChunk);

function renderEditButton(card: CardView, row: CallState, index: number): unknown {
  const editable = editableOf(card.confirmation, row);
  const known = (name: string): boolean => Object.hasOwn(proposedValue(row), name);
  if (!editable || (Array.isArray(editable) && !row.call.schema && !editable.some(known))) return nothing;
  const open = card.forms.isOpen(row);
  return html`<button
    class="link"
    data-testid="edit-${row.call.key}"
    aria-expanded=${open}
    aria-describedby="title-${index}"
    @pointerenter=${fetchForm}
    @focus=${fetchForm}
    @click=${(event: Event) => card.forms.toggle(row, event.currentTarget as Element)}
  >
    ${card.translate(card.forms.canHide(row) ? 'hideForm' : 'edit')}
  </button>`;
}

function renderBody(card: CardView, row: CallState, index: number): unknown {
  const { description, ui } = row.call;
  const { view } = card;
  const form = card.forms.render(row, isRevealed(card, row));
  const shown = versionsOf(card, row);
  const onCard = ui ? view.use(blocksChunk)?.argumentsShown(ui, shown.scope) : [];
  return html`${renderBecause(card, row, index)}
    ${description ? html`<div class="dim">${foldedProse(description, view)}</div>` : nothing} ${renderHint(card, row)}
    ${renderUi(card, ui, shown, shown.proposed)}
    ${row.text ? html`<div class="notice small">${foldedText(row.text, view)}</div>` : nothing}
    ${renderUi(card, row.ui, shown)} ${renderValues(card, row, form, onCard)}
    ${form ? nothing : [renderChanges(card, row), renderUnread(card, row), renderIssues(card, row)]}
    ${renderSecretLost(card, row)}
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
