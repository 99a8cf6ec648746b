import { html, nothing } from 'lit';
import { changedNames, currentValues, proposedValue, type Row } from '../../conversation/confirmation.js';
import { valueText } from '../../model/bindings.js';
import { isNumeric, own, stringify, type Json, type JsonObject } from '../../model/json.js';
import { numberText } from '../../model/number-text.js';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { labelOf, renderValue } from '../shared/value-list.js';
import type { CardView } from './card-view.js';

const EXCERPT = 60;

/**
 * A call's arguments and payload as labelled values. `form` stands in for whichever of them it edits.
 * `onCard` names those that the call's own card shows.
 */
export function renderValues({ view }: CardView, row: Row, form?: unknown, onCard: string[] = []): unknown {
  const { config, payload } = currentValues(row);
  const list = (value: JsonObject = {}): unknown => {
    const rest = Object.entries(value).filter(([name]) => payload || !onCard.includes(name));
    return rest.length ? html`<div>${renderValue(Object.fromEntries(rest), view, row.call.schema)}</div>` : nothing;
  };
  return payload ? [list(config), form ?? list(payload)] : [form ?? list(config)];
}

function excerpt(value: Json = null, locale: string): string {
  const text = isNumeric(value) ? numberText(value, locale) : valueText(value) || '""';
  return text.length > EXCERPT ? `${text.slice(0, EXCERPT).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** One line for each value that the person changed. */
export function renderChanges({ say, view }: CardView, row: Row): unknown {
  return changedNames(row).map((name) => {
    const [before, after] = [own(proposedValue(row), name), own(row.edits, name)];
    const code = before === undefined ? 'youSet' : after === undefined ? 'youRemoved' : 'youChanged';
    const label = labelOf(name, row.call.schema);
    return html`<p class="dim small">
      ${sentence(say(code), { label, before: excerpt(before, view.locale), after: excerpt(after, view.locale) })}
    </p>`;
  });
}

/** The button that shows a call exactly as it is sent. */
export function renderDetailsButton(card: CardView, row: Row, index: number): unknown {
  const part = `details:${row.call.key}`;
  return html`<button
    class="link quiet"
    aria-expanded=${card.isShown(part)}
    aria-describedby="title-${index}"
    @click=${() => card.toggle(part)}
  >
    ${card.say('details')}
  </button>`;
}

export function renderDetails(card: CardView, row: Row): unknown {
  const { key, name, id } = row.call;
  if (!card.isShown(`details:${key}`)) return nothing;
  return html`<div class="raw" dir="ltr">
    ${foldedText(stringify({ name, id, ...currentValues(row) }, '  '), card.view)}
  </div>`;
}
