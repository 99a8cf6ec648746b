import { html, nothing } from 'lit';
import { isConflict, type CallState } from '../../conversation/state/card-state.js';
import { isObject, type Json } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { isActive, isAwaiting } from '../../model/request/status.js';
import { sentence } from '../shared/bound-text.js';
import { chunk } from '../shared/chunk.js';
import { foldedText } from '../shared/fold.js';
import { timeText } from '../shared/time-text.js';
import { renderValue } from '../shared/value-list.js';
import { renderTitle, renderUi } from './call-text.js';
import { renderDetails, renderDetailsButton, renderValues } from './call-values.js';
import { cardExtras } from './card-extras.js';
import type { CardView } from './card-view.js';
import { strings } from './receipt.strings.js';
import { versionsOf, type Versions } from './shown-values.js';
import { renderStatus } from './status.js';

const approvalChunk = chunk(() => import('./approval.js'));

const OPENED = 'call';

/** Whether a call's values are out of view: it needed no decision, and has a line that the person has not opened. */
const isFolded = (card: CardView): boolean =>
  !!card.confirmation.ungated && !!card.view.use(cardExtras.inChat) && !card.isShown(OPENED);

const results = new WeakMap<CallState, Json>();

/** A result that is a JSON object reads better as labelled values. */
function resultOf(row: CallState, text: string): Json {
  if (!results.has(row)) {
    try {
      const value = text.startsWith('{') && row.status !== 'preparing' ? parseJson(text) : text;
      results.set(row, isObject(value) ? value : text);
    } catch {
      results.set(row, text);
    }
  }
  return results.get(row)!;
}

function renderReport(card: CardView, row: CallState): unknown {
  const text = row.text || (row.status === 'failed' && !row.ui && card.translate('statusFailed'));
  if (!text) return nothing;
  const result = row.notes ? card.view.translateIn(text, row.notes) : resultOf(row, text);
  const content = typeof result === 'string' ? foldedText(result, card.view) : renderValue(result, card.view);
  if (row.status === 'failed') return html`<div class="notice bad small" data-testid="error">${content}</div>`;
  const lead =
    row.prose && row.approved === false ? html`<b>${card.view.translate(strings, 'backendAnswered')}</b> ` : nothing;
  // Progress, and why a call did not succeed, stay in view under a folded line.
  const hidden = isFolded(card) && (row.status === 'succeeded' || row.status === 'preparing');
  return html`<div class="small ${row.status === 'succeeded' ? 'notice result' : 'dim'}" ?hidden=${hidden}>
    ${lead}${content}
  </div>`;
}

function renderProgress({ status, progress }: CallState, index: number): unknown {
  if (status !== 'running') return nothing;
  return html`<progress aria-labelledby="title-${index}" value=${progress ?? nothing}></progress>`;
}

function renderTotalTime({ view }: CardView, { totalSeconds }: CallState): unknown {
  if (totalSeconds === undefined) return nothing;
  const time = totalSeconds.toLocaleString(view.locale, { style: 'unit', unit: 'second', maximumSignificantDigits: 3 });
  return html` · ${sentence(view.translate(strings, 'totalTime'), { time })}`;
}

function renderLine(card: CardView, row: CallState, index: number, stop: unknown): unknown {
  const inChat = card.confirmation.ungated && card.view.use(cardExtras.inChat);
  if (inChat) {
    return inChat.renderUngatedLine(card, row, index, {
      isFolded: isFolded(card),
      stop,
      title: (named) => renderTitle(card, named),
      toggle: () => card.toggle(OPENED),
    });
  }
  return html`<div class="line">
    <b class="title" id="title-${index}">${renderTitle(card, row)}</b>
    ${renderStatus(card, row)}
  </div>`;
}

/** What came of a call. The host's own drawing is in view even under a folded line. */
function renderResult(card: CardView, row: CallState, shown: Versions): unknown {
  const { key } = row.call;
  return card.chat?.hostResults.includes(key)
    ? html`<slot name="result-${key}"></slot>`
    : [renderReport(card, row), renderUi(card, row.ui, shown)];
}

/** A call after the decision, or one that needed none. */
export function renderReceiptRow(card: CardView, row: CallState, index: number): unknown {
  const { translate, view, confirmation } = card;
  const { status, call } = row;
  const shown = versionsOf(card, row);
  // An approver may have decided days before this page learnt of it.
  const at = Date.parse(row.approval?.at ?? '') || (row.reportedAt ?? confirmation.decision?.at);
  const stoppable = card.live && card.busy && isActive(row);
  const stop = stoppable
    ? html`<button class="link" @click=${() => card.act({ type: 'stop' })}>${translate('stop')}</button>`
    : undefined;
  const folded = isFolded(card);
  return html`<div class="row" data-testid="call-${call.key}" data-status=${status} part="call">
    ${renderLine(card, row, index, stop)} ${status === 'blocked' ? renderUi(card, call.ui, shown) : nothing}
    <div class="small stack" ?hidden=${folded}>${renderValues(card, row)}</div>
    ${row.edits && view.use(cardExtras.editing)?.renderChanges(card, row)} ${renderProgress(row, index)}
    ${renderResult(card, row, shown)}
    ${row.approval || isAwaiting(row) ? view.use(approvalChunk)?.renderApproval(card, row) : nothing}
    ${isConflict(row) ? html`<p class="notice bad small" data-testid="error">${translate('conflict')}</p>` : nothing}
    ${row.undelivered ? html`<p class="notice warn small">${view.translate(strings, 'undelivered')}</p>` : nothing}
    ${status === 'unknown' && !row.askedAgain && !confirmation.ungated ? html`<p class="notice warn small" data-testid=${confirmation.error ? nothing : 'error'}>${translate('outcomeUnknown')}</p>` : nothing}
    <div class="line small" ?hidden=${folded}>
      ${
        stop && !folded
          ? stop
          : html`<span class="dim">${at ? timeText(at, view.locale) : nothing}${renderTotalTime(card, row)}</span>`
      }
      ${renderDetailsButton(card, row, index)}
    </div>
    ${folded ? nothing : renderDetails(card, row)}
  </div>`;
}
