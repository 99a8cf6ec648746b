import { html, type TemplateResult } from 'lit';
import { bind, boundValue, valueText } from '../../model/bindings.js';
import type { CardField, ValueFormat } from '../../model/card.js';
import type { CheckedBlock } from '../../model/card-check.js';
import { formatValue, hasFormat } from '../../model/card-format.js';
import { isRows, SOLE_BINDING } from '../../model/card-schema.js';
import { own, type Json, type JsonObject } from '../../model/json.js';
import { words as contentWords } from '../markdown/words.js';
import { boundText } from '../shared/bound-text.js';
import { markedProse, markedText } from '../shared/marked-text.js';
import type { View } from '../shared/view.js';
import { words } from './words.js';

/** What a card is drawn with. */
export interface CardOptions {
  view: View;
  /** The values of `{bindings}`. */
  scope: JsonObject;
}

/** A card's own text, with its bindings filled in. */
export function cardText(text: string, { scope, view }: CardOptions): unknown {
  const parts = [boundText(text, scope, view)]
    .flat()
    .map((part) => (typeof part === 'string' ? markedProse(part) : part));
  return html`<bdi>${parts}</bdi>`;
}

function soleValue(written: Json, scope: JsonObject): Json | undefined {
  const name = typeof written === 'string' && SOLE_BINDING.exec(written)?.[1];
  return name ? boundValue(scope, name.trim()) : undefined;
}

/** A value that is data, in which braces mean nothing. */
function datum(value: Json, format: ValueFormat, { view, scope }: CardOptions): unknown {
  if (value === null) return html`<span class="dim">${view.say(words, 'blockNull')}</span>`;
  if (typeof value === 'boolean') return view.say(words, value ? 'blockYes' : 'blockNo');
  const text = valueText(value);
  const currency = format.currency && bind(format.currency, scope);
  const formatted = formatValue(text, { ...format, currency }, view.locale);
  if (formatted) return html`<bdi>${formatted}</bdi>`;
  // Unformatted, an amount still needs its unit.
  const amount = format.scale ? view.say(words, 'blockScaled', { value: text, divisor: 10 ** format.scale }) : text;
  return html`<bdi>${markedText(currency ? `${amount} ${currency}` : amount)}</bdi>`;
}

/** A value as the card's author wrote it. */
function authored(written: Json, format: ValueFormat, options: CardOptions): unknown {
  const value = soleValue(written, options.scope);
  if (value !== undefined) return datum(value, format, options);
  const isSentence = typeof written === 'string' && (written.includes('{') || !hasFormat(format));
  return isSentence ? cardText(written, options) : datum(written, format, options);
}

/** A list of labelled values. */
export function fields(list: CardField[], options: CardOptions): TemplateResult {
  return html`<dl>
    ${list.map(
      (field) =>
        html`<dt class="dim">${cardText(field.label, options)}</dt>
          <dd>${authored(field.value, field, options)}</dd>`,
    )}
  </dl>`;
}

/** A table, whose rows may come from an argument. */
export function table({ columns, rows }: CheckedBlock & { type: 'table' }, options: CardOptions): TemplateResult {
  const { view, scope } = options;
  const isBound = typeof rows === 'string';
  const list = isBound ? soleValue(rows, scope) : rows;
  if (!isRows(list)) return html`<p>${authored(rows, {}, options)}</p>`;

  const alignment = ({ format, currency }: ValueFormat = {}): string => (currency || format === 'number' ? 'end' : '');
  const cell = (value: Json | undefined, column: ValueFormat = {}): TemplateResult =>
    html`<td class=${alignment(column)}>
      <span>${value === undefined ? '' : (isBound ? datum : authored)(value, column, options)}</span>
    </td>`;
  // A list shows every cell, also those past the last column.
  const cells = (row: Json[] | JsonObject): TemplateResult[] =>
    (Array.isArray(row) ? row : columns.map(({ key, label }) => own(row, key ?? label))).map((value, index) =>
      cell(value, columns[index]),
    );
  return html`<div class="table" tabindex="0" role="group" aria-label=${view.say(contentWords, 'contentTable')}>
    <table>
      <thead>
        <tr>
          ${columns.map((column) =>
            column.label
              ? html`<th class="dim ${alignment(column)}">${cardText(column.label, options)}</th>`
              : html`<td></td>`,
          )}
        </tr>
      </thead>
      <tbody>
        ${list.map(
          (row) =>
            html`<tr>
              ${cells(row)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
