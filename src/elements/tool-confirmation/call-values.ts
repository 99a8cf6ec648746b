import { html, nothing } from 'lit';
import { currentValues, isOpen, proposedValue, type CallState } from '../../conversation/state/card-state.js';
import { changedPaths } from '../../model/request/changes.js';
import { equal, stringify, valueAt, type JsonObject, type Path } from '../../model/json/json.js';
import { maskSecrets } from '../../model/request/secrets.js';
import { fold, foldedText } from '../shared/fold.js';
import { markedText } from '../shared/marked-text.js';
import { untranslated } from '../shared/translation.js';
import { placeOf, renderExcerpt, renderValue } from '../shared/value-list.js';
import { strings } from './call-text.strings.js';
import type { CardView } from './card-view.js';
import { asTyped, maskedValues, versionsOf, type Shown } from './shown-values.js';

const EXCERPT = 60;
const FIRST_CHANGES = 10;

const secretsPart = ({ call }: CallState): string => `secrets:${call.key}`;

/** Secrets can be revealed only while there is something to decide. */
export const isRevealed = (card: CardView, row: CallState): boolean =>
  isOpen(card.confirmation) && card.isShown(secretsPart(row));

/**
 * A call's arguments and payload as labelled values. `form` stands in for whichever of them it edits.
 * `onCard` names those that the call's own card shows.
 */
export function renderValues(card: CardView, row: CallState, form?: unknown, onCard: string[] = []): unknown {
  const revealed = isRevealed(card, row);
  const { config, payload } = (revealed ? currentValues : maskedValues)(asTyped(card, row));
  const about = { schema: row.call.schema, formats: versionsOf(card, row).formats };
  const list = (value: JsonObject = {}): unknown => {
    const rest = Object.entries(value).filter(([name]) => payload || revealed || !onCard.includes(name));
    return rest.length ? html`<div>${renderValue(Object.fromEntries(rest), card.view, about)}</div>` : nothing;
  };
  if (!payload) return [form ?? list(config)];
  // Where a name is in both, one label would otherwise stand beside two values.
  const needsHeading = Object.keys(payload).some((name) => Object.hasOwn(config ?? {}, name));
  const heading = needsHeading ? html`<b class="small">${card.view.translate(strings, 'payloadHeading')}</b>` : nothing;
  return [list(config), heading, form ?? list(payload)];
}

/** The button that reveals a call's secrets, so that nobody has to confirm a value that they cannot read. */
export function renderRevealButton(card: CardView, row: CallState, index: number): unknown {
  if (equal(maskedValues(row), currentValues(row))) return nothing;
  return html`<button class="link" aria-describedby="title-${index}" @click=${() => card.toggle(secretsPart(row))}>
    ${card.view.translate(strings, isRevealed(card, row) ? 'hideSecrets' : 'showSecrets')}
  </button>`;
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
    const parts = card.translate(code).split(/\{(label|before|after)\}/);
    return html`<p class="change dim small">
      <bdi>${parts.map((part, index) => (index % 2 ? slots[part as keyof typeof slots] : part))}</bdi>
    </p>`;
  };
  const draw = (count: number): unknown => paths.slice(0, count).map(line);
  return fold({ view, total: paths.length, first: FIRST_CHANGES, unit: 'moreItems', draw });
}

/** The button that shows a call exactly as it is sent. */
export function renderDetailsButton(card: CardView, row: CallState, index: number): unknown {
  const part = `details:${row.call.key}`;
  return html`<button
    class="link quiet"
    part="details-button"
    aria-expanded=${card.isShown(part)}
    aria-describedby="title-${index}"
    @click=${() => card.toggle(part)}
  >
    ${card.translate('details')}
  </button>`;
}

export function renderDetails(card: CardView, row: CallState): unknown {
  const { key, name, id } = row.call;
  if (!card.isShown(`details:${key}`)) return nothing;
  const values = (isRevealed(card, row) ? currentValues : maskedValues)(row);
  return html`<div class="raw" part="details" dir="ltr">
    ${foldedText(stringify({ name, id, ...values }, '  '), card.view)}
  </div>`;
}
