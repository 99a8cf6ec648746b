import { html, nothing } from 'lit';
import { currentValues, isOpen, type CallState } from '../../conversation/state/card-state.js';
import { equal, stringify, type JsonObject } from '../../model/json/json.js';
import { foldedText } from '../shared/fold.js';
import { renderValue } from '../shared/value-list.js';
import { strings } from './call-text.strings.js';
import type { CardView } from './card-view.js';
import { asTyped, maskedValues, versionsOf } from './shown-values.js';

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
