import { html, nothing } from 'lit';
import type { CallState } from '../../conversation/state/card-state.js';
import type { Json } from '../../model/json/json.js';
import { readableName } from '../../model/request/request.js';
import { formatsChunk } from '../formats/chunk.js';
import { plainBoundText, sentence } from '../shared/bound-text.js';
import { foldedProse } from '../shared/fold.js';
import { markedText } from '../shared/marked-text.js';
import { translatable } from '../shared/translation.js';
import type { RenderContext } from '../shared/render-context.js';
import { blocksFor, NUMBERS_WITHHELD } from './call-formats.js';
import { cardExtras } from './card-extras.js';
import { versionsOf, type Shown, type Versions, type Writer } from './shown-values.js';
import { strings } from './call-text.strings.js';
import { strings as cardStrings } from './strings.js';

/** Whether an edit has made a text untrue. While that cannot be told, it counts as untrue. */
function isOutdated({ view }: Writer, text: string | undefined, versions: Versions): boolean {
  const { proposed } = versions;
  return !!text && !!proposed && (view.use(cardExtras.editing)?.isOutdated(text, versions, proposed) ?? true);
}

/** The same for a card. */
function isUiOutdated({ view }: Writer, ui: Json, shown: Shown, proposed: Shown | undefined): boolean {
  const bindings = proposed && blocksFor(view, ui)?.bindingsOfCard(ui, shown.scope);
  return !!bindings && (view.use(cardExtras.editing)?.isCardOutdated(bindings, shown, proposed) ?? true);
}

const outdatedNotice = (view: RenderContext): unknown =>
  html`<p class="notice warn small">${view.translate(cardStrings, 'originalProposal')}</p>`;

/** A call's title as plain text, for screen readers and for naming the call elsewhere. */
export function titleText(writer: Writer, row: CallState): string {
  const { title, name } = row.call;
  if (!title) return readableName(name);
  const { view } = writer;
  const versions = versionsOf(writer, row);
  const text = plainBoundText(title, versions.scope, { locale: view.locale, formats: versions.formats });
  return isOutdated(writer, title, versions) ? `${text} (${view.translate(strings, 'beforeChanges')})` : text;
}

/** A call's title. One that an edit has made untrue says so, wherever it stands. */
export function renderTitle(writer: Writer, row: CallState): unknown {
  const { title = '', name } = row.call;
  if (!title) return translatable(name, markedText(readableName(name)));
  const { view } = writer;
  const versions = versionsOf(writer, row);
  const text = sentence(title, versions.scope, { locale: view.locale, formats: versions.formats });
  return isOutdated(writer, title, versions)
    ? html`${text} <span class="tag warn outdated">${view.translate(strings, 'beforeChanges')}</span>`
    : text;
}

/** Explains the mark on a title that an edit has made untrue, unless the call's card or hint says the same. */
export function renderTitleNotice(writer: Writer, row: CallState): unknown {
  const { title, hint, ui } = row.call;
  const versions = versionsOf(writer, row);
  if (!isOutdated(writer, title, versions) || isOutdated(writer, hint, versions)) return nothing;
  const isSaid = ui && isUiOutdated(writer, ui, versions, versions.proposed);
  return isSaid ? nothing : outdatedNotice(writer.view);
}

/** A call's own words for a button, unless they are blank or an edit has made them untrue. */
export function renderLabel(writer: Writer, row: CallState, label: string | undefined): unknown {
  const versions = versionsOf(writer, row);
  if (!label?.trim() || isOutdated(writer, label, versions)) return undefined;
  return sentence(label, versions.scope, { locale: writer.view.locale, formats: versions.formats });
}

/** The question that the backend asks. */
export function renderHint(writer: Writer, row: CallState): unknown {
  const { hint } = row.call;
  if (!hint) return nothing;
  const stale = isOutdated(writer, hint, versionsOf(writer, row));
  return html`<div class=${stale ? 'ui stale' : ''}>
    ${stale ? outdatedNotice(writer.view) : nothing}
    <div>${foldedProse(writer.view.translateIn(hint, writer.confirmation.request.notes), writer.view)}</div>
  </div>`;
}

/** A card from a host or a tool. Given `proposed`, one that cannot follow the edits says so. */
export function renderUi(writer: Writer, ui: Json | undefined, shown: Shown, proposed?: Shown): unknown {
  const { view } = writer;
  const { scope, formats } = shown;
  const blocks = ui === undefined ? undefined : blocksFor(view, ui);
  if (!blocks) return nothing;
  const stale = isUiOutdated(writer, ui!, shown, proposed);
  return html`<div class=${stale ? 'ui stale' : 'ui'}>
    ${stale ? outdatedNotice(view) : nothing} ${blocks.renderCard(ui!, { view, scope, formats })}
  </div>`;
}

/** A request's own card, whose bindings name each call by its key. */
export function renderRequestUi(writer: Writer): unknown {
  const { view, confirmation } = writer;
  if (!confirmation.request.ui) return nothing;
  const calls = confirmation.rows.map((row) => ({ key: row.call.key, ...versionsOf(writer, row) }));
  const current = {
    scope: Object.fromEntries(calls.map(({ key, scope }) => [key, scope])),
    formats: calls.some(({ formats }) => formats)
      ? (view.use(formatsChunk)?.formatsOfRequest(calls, view.locale) ?? NUMBERS_WITHHELD)
      : undefined,
  };
  const before = Object.fromEntries(calls.map(({ key, scope, proposed }) => [key, proposed?.scope ?? scope]));
  const proposed = calls.some((call) => call.proposed) ? { scope: before, formats: current.formats } : undefined;
  return renderUi(writer, confirmation.request.ui, current, proposed);
}
