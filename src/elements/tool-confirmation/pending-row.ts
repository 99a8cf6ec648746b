import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { editableOf, proposedValue, type Row } from '../../conversation/confirmation.js';
import { sentence } from '../shared/bound-text.js';
import { fold, foldedText } from '../shared/fold.js';
import { markedProse } from '../shared/marked-text.js';
import { labelOf } from '../shared/value-list.js';
import { renderChanges, renderDetails, renderDetailsButton, renderValues } from './call-values.js';
import {
  renderMessage,
  renderTitle,
  renderUi,
  requestScope,
  scopeOf,
  titleText,
  unedited,
  type CardView,
} from './card-view.js';
import { blocksChunk } from './chunks.js';
import { capitalised, renderStatus } from './status.js';

const FIRST_ISSUES = 10;
const RISK_TONES = { low: '', medium: 'warn', high: 'bad' };

function renderTags(card: CardView, row: Row, inBatch: boolean): unknown {
  const { risk, required } = row.call;
  return html`${inBatch && required ? html`<span class="tag">${card.say('callRequired')}</span>` : nothing}
  ${risk ? html`<span class="tag ${RISK_TONES[risk]}" part="risk">${card.say(`risk${capitalised(risk)}`)}</span>` : nothing}
  ${row.status === 'pending' ? nothing : renderStatus(card, row)}`;
}

function renderBecause({ confirmation, say }: CardView, { because }: Row, index: number): unknown {
  const other = because && confirmation.rows.find(({ call }) => call.key === because.key);
  if (!other) return nothing;
  const text = say(because.relation === 'needs' ? 'callNeeds' : 'callNeededBy');
  return html`<p class="because small" id="because-${index}">${sentence(text, { title: titleText(other) })}</p>`;
}

/** Failed checks that no open form shows. The backend has the last word on what the person cannot change. */
function renderIssues({ editors, view, say }: CardView, row: Row): unknown {
  const issues = editors.issuesOf(row);
  if (!issues.length) return nothing;
  const folded = (text: string): unknown => foldedText(text, view);
  const draw = (count: number): unknown =>
    issues.slice(0, count).map((issue) => {
      const [name, ...rest] = issue.path;
      const place = name !== undefined && [labelOf(String(name), row.call.schema), ...rest].join(' › ');
      return html`<p>${place ? [folded(place), ': '] : nothing}${view.tell(issue, folded)}</p>`;
    });
  return html`<div class="notice warn small">
    ${say('checkWarning')} ${fold({ view, total: issues.length, first: FIRST_ISSUES, unit: 'moreItems', draw })}
  </div>`;
}

function renderEditButton(card: CardView, row: Row, index: number): unknown {
  const editable = editableOf(card.confirmation, row);
  const known = (name: string): boolean => Object.hasOwn(proposedValue(row), name);
  if (!editable || (Array.isArray(editable) && !row.call.schema && !editable.some(known))) return nothing;
  const open = card.editors.isOpen(row);
  return html`<button
    class="link"
    data-testid="edit-${row.call.key}"
    aria-expanded=${open}
    aria-describedby="title-${index}"
    @click=${() => card.editors.toggle(row)}
  >
    ${card.say(card.editors.canHide(row) ? 'hideForm' : 'edit')}
  </button>`;
}

function renderBody(card: CardView, row: Row, index: number): unknown {
  const { description, hint, ui } = row.call;
  const { view } = card;
  const form = card.editors.render(row);
  const onCard = ui ? view.use(blocksChunk)?.argumentsShown(ui, scopeOf(row)) : [];
  return html`${renderBecause(card, row, index)}
    ${description ? html`<div class="dim">${foldedText(description, view, markedProse)}</div>` : nothing}
    ${hint ? html`<div>${foldedText(hint, view, markedProse)}</div>` : nothing}
    ${renderUi(card, ui, scopeOf(row), row.edits && scopeOf(unedited(row)))}
    ${row.text ? html`<div class="notice small">${foldedText(row.text, view)}</div>` : nothing}
    ${renderUi(card, row.ui, scopeOf(row))} ${renderValues(card, row, form, onCard)}
    ${form ? nothing : [renderChanges(card, row), renderIssues(card, row)]}
    ${row.mayHaveRun ? html`<p class="notice warn small">${card.say('mayHaveRun')}</p>` : nothing}
    <div class="line small">${renderEditButton(card, row, index)} ${renderDetailsButton(card, row, index)}</div>
    ${renderDetails(card, row)}`;
}

/** What a request says as a whole: the assistant's message and the request's own card. */
export function renderIntro(card: CardView): unknown {
  const { request, rows } = card.confirmation;
  const proposed = rows.some(({ edits }) => edits) ? requestScope(rows.map(unedited)) : undefined;
  return [renderMessage(card), request.ui ? renderUi(card, request.ui, requestScope(rows), proposed) : nothing];
}

/** The only call of a request. Its title heads the card. */
export function renderLoneRow(card: CardView, row: Row): unknown {
  return html`<div data-testid="call-${row.call.key}" data-status=${row.status} part="call">
    <div class="head line" part="header">
      <h2 class="title" id="title-0">${renderTitle(card, row)}</h2>
      ${card.countdown.render()} ${renderTags(card, row, false)}
    </div>
    <div class="row">${renderIntro(card)} ${renderBody(card, row, 0)}</div>
  </div>`;
}

/** One call among several, with its checkbox. */
export function renderBatchRow(card: CardView, row: Row, index: number, fixed: boolean): unknown {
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
    ${renderBody(card, row, index)}
  </div>`;
}
