import { html, type TemplateResult } from 'lit';
import type { Formats } from '../../model/card/argument-formats.js';
import { bind, boundValue, valueText } from '../../model/card/bindings.js';
import type { CardField, TableColumn, ValueFormat } from '../../model/card/card.js';
import type { CheckedBlock } from '../../model/card/card-check.js';
import { isRows } from '../../model/card/card-schema.js';
import { hasFormat, SOLE_BINDING } from '../../model/card/format-schema.js';
import { own, type Json, type JsonObject } from '../../model/json/json.js';
import { formatsChunk } from '../formats/chunk.js';
import { strings as contentStrings } from '../markdown/strings.js';
import { boundText, labelled } from '../shared/bound-text.js';
import { markedProse, markedText } from '../shared/marked-text.js';
import { translatable, untranslated } from '../shared/translation.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

/** What a card is drawn with. */
export interface CardOptions {
  view: RenderContext;
  /** The values of `{bindings}`. */
  scope: JsonObject;
  /** How they are written where the card does not say. */
  formats?: Formats;
}

function filledIn(text: string, { scope, formats, view }: CardOptions): unknown {
  return [boundText(text, scope, { locale: view.locale, formats })]
    .flat()
    .map((part) => (typeof part === 'string' ? markedProse(part) : part));
}

/** Whether a card's text holds neither a binding nor a figure, so that no translation can change what it states. */
export const isMereWords = (text: string): boolean => !/[{\p{Nd}]/u.test(text);

/** A card's own text, with its bindings filled in. */
export function cardText(text: string, options: CardOptions): unknown {
  return (isMereWords(text) ? translatable : untranslated)(text, filledIn(text, options));
}

/** The name in a text that is one binding and nothing else. */
const soleName = (written: Json): string | undefined =>
  typeof written === 'string' ? SOLE_BINDING.exec(written)?.[1]!.trim() : undefined;

/** A value that is data, in which braces mean nothing. One that a binding names may have a format or a label. */
function datum(value: Json, given: ValueFormat, options: CardOptions, name?: string): unknown {
  return labelled(bareDatum(value, given, options, name), name && options.formats?.label(name, value));
}

function bareDatum(value: Json, given: ValueFormat, { view, scope, formats }: CardOptions, name?: string): unknown {
  if (value === null) return html`<span class="dim">${untranslated(view.translate(strings, 'blockNull'))}</span>`;
  if (typeof value === 'boolean') return untranslated(view.translate(strings, value ? 'blockYes' : 'blockNo'));
  const format = hasFormat(given) || name === undefined ? given : (formats?.of(name) ?? given);
  const text = valueText(value);
  const currency = format.currency && bind(format.currency, scope);
  // Formats that are still loading name no format, and yet withhold a number.
  const formatted = hasFormat(format)
    ? view.use(formatsChunk)?.formatValue(text, { ...format, currency }, view.locale)
    : name && formats?.write(name, value);
  if (formatted) return untranslated(formatted);
  // Unformatted, an amount still needs its unit.
  const amount = format.scale
    ? view.translate(strings, 'blockScaled', { value: text, divisor: 10 ** format.scale })
    : text;
  const plain = currency ? `${amount} ${currency}` : amount;
  return untranslated(plain, markedText(plain));
}

/** A value as the card's author wrote it. */
function authored(written: Json, format: ValueFormat, options: CardOptions): unknown {
  const name = soleName(written);
  const value = name === undefined ? undefined : boundValue(options.scope, name);
  if (value !== undefined) return datum(value, format, options, name);
  const isSentence = typeof written === 'string' && (written.includes('{') || !hasFormat(format));
  return isSentence ? untranslated(written, filledIn(written, options)) : datum(written, format, options);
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
  const name = soleName(rows);
  const list = name === undefined ? rows : boundValue(scope, name);
  if (!isRows(list)) return html`<p>${authored(rows, {}, options)}</p>`;

  const alignment = ({ format, currency }: ValueFormat = {}): string => (currency || format === 'number' ? 'end' : '');
  const content = (value: Json, column: Partial<TableColumn>): unknown =>
    name === undefined
      ? authored(value, column, options)
      : datum(value, column, options, `${name}.${column.key ?? column.label}`);
  const cell = (value: Json | undefined, column: Partial<TableColumn> = {}): TemplateResult =>
    html`<td class=${alignment(column)}>
      <span>${value === undefined ? '' : content(value, column)}</span>
    </td>`;
  // A list shows every cell, also those past the last column.
  const cells = (row: Json[] | JsonObject): TemplateResult[] =>
    (Array.isArray(row) ? row : columns.map(({ key, label }) => own(row, key ?? label))).map((value, index) =>
      cell(value, columns[index]),
    );
  return html`<div class="table" tabindex="0" role="group" aria-label=${view.translate(contentStrings, 'contentTable')}>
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
