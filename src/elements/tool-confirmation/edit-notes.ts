// What a card says of a call's edits and checks, outside its form.
import { html, nothing } from 'lit';
import { proposedValue, type CallState } from '../../conversation/state/card-state.js';
import { maskedEdits } from '../../conversation/state/secret-edits.js';
import { splitBindings } from '../../model/card/bindings.js';
import { valueAt, type JsonObject, type Path } from '../../model/json/json.js';
import { changedPaths, mentions, mentionsOldValue, missesEdit, type Bindings } from '../../model/request/changes.js';
import { maskSecrets } from '../../model/request/secrets.js';
import { sentence } from '../shared/bound-text.js';
import { fold, foldedText } from '../shared/fold.js';
import { markedText } from '../shared/marked-text.js';
import { untranslated } from '../shared/translation.js';
import { placeOf, renderExcerpt } from '../shared/value-excerpt.js';
import type { CardView } from './card-view.js';
import { strings } from './edit-notes.strings.js';
import { asTyped, versionsOf, type Shown } from './shown-values.js';

const EXCERPT = 60;
const FIRST_CHANGES = 10;
const FIRST_ISSUES = 10;

const mentionsOldLabel = (text: string, scope: JsonObject, { formats }: Shown): boolean =>
  !!formats?.oldLabels(scope).some((label) => mentions(text, label));

/** Whether a text spells out, rather than binds, a value that the person has changed. */
export function isOutdated(text: string, { scope }: Shown, proposed: Shown): boolean {
  const fixed = splitBindings(text, proposed.scope)
    .filter((part) => typeof part === 'string')
    .join('\n');
  return mentionsOldValue(fixed, proposed.scope, scope) || mentionsOldLabel(fixed, scope, proposed);
}

/** Whether a card may still describe the proposal after an edit. */
export function isCardOutdated(bindings: Bindings, { scope }: Shown, proposed: Shown): boolean {
  return missesEdit(bindings, proposed.scope, scope) || mentionsOldLabel(bindings.fixedText, scope, proposed);
}

/** One line for each value that the person changed. */
export function renderChanges(card: CardView, row: CallState): unknown {
  const { view } = card;
  const { schema } = row.call;
  const { edits } = asTyped(card, row);
  if (!edits) return nothing;
  const current = versionsOf(card, row);
  const paths = changedPaths(proposedValue(row), maskSecrets(edits, schema, proposedValue(row)));
  const line = (path: Path): unknown => {
    const excerpt = ({ scope, formats }: Shown): unknown =>
      renderExcerpt(valueAt(scope, path) ?? null, view, { formats, path }, EXCERPT);
    const [before, after] = [proposedValue(row), edits].map((values) => valueAt(values, path));
    const code = before === undefined ? 'youSet' : after === undefined ? 'youRemoved' : 'youChanged';
    const label = placeOf(path, schema);
    const slots = {
      label: untranslated(label, markedText(label)),
      before: excerpt(current.proposed!),
      after: excerpt(current),
    };
    const parts = view.translate(strings, code).split(/\{(label|before|after)\}/);
    return html`<p class="change dim small">
      <bdi>${parts.map((part, index) => (index % 2 ? slots[part as keyof typeof slots] : part))}</bdi>
    </p>`;
  };
  const draw = (count: number): unknown => paths.slice(0, count).map(line);
  return fold({ view, total: paths.length, first: FIRST_CHANGES, unit: 'moreItems', draw });
}

/** Failed checks that no open form shows. The backend has the last word on what the person cannot change. */
function renderIssues({ forms, view }: CardView, row: CallState): unknown {
  const issues = forms?.issuesOf(row);
  if (!issues?.length) return nothing;
  const folded = (text: string): unknown => foldedText(text, view);
  const draw = (count: number): unknown =>
    issues.slice(0, count).map((issue) => {
      const place = placeOf(issue.path, row.call.schema);
      return html`<p>${place ? [folded(place), ': '] : nothing}${view.renderText(issue, folded)}</p>`;
    });
  return html`<div class="notice warn small">
    ${view.translate(strings, 'checkWarning')}
    ${fold({ view, total: issues.length, first: FIRST_ISSUES, unit: 'moreItems', draw })}
  </div>`;
}

/** Text in a hidden form that cannot be read, and so stands in the way of Confirm. */
function renderUnread({ forms, view }: CardView, row: CallState): unknown {
  return forms?.unreadOf(row)?.issues.map((issue) => {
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

/** All that a waiting call says of its edits. An open form shows most of that itself. */
export function renderEditNotes(card: CardView, row: CallState, hasForm: boolean): unknown {
  return [
    hasForm ? nothing : [renderChanges(card, row), renderUnread(card, row), renderIssues(card, row)],
    renderSecretLost(card, row),
  ];
}
