import { html } from 'lit';
import { isNumeric, isObject, valueAt, type Json, type JsonObject } from '../../model/json.js';
import { numberText } from '../../model/number-text.js';
import { readableName } from '../../model/request.js';
import { fold, foldedText } from './fold.js';
import { markedText } from './marked-text.js';
import type { View } from './view.js';
import { words } from './words.js';

const FIRST_ITEMS = 20;
const FIRST_FIELDS = 40;

function partOf(schema: JsonObject | undefined, ...path: string[]): JsonObject | undefined {
  const part = valueAt(schema, path);
  return isObject(part) ? part : undefined;
}

/** What to call an argument: its schema's title, or its name made readable. */
export function labelOf(name: string, schema?: JsonObject): string {
  const title = partOf(schema, 'properties', name)?.title;
  return typeof title === 'string' && title ? title : readableName(name);
}

/** Groups and long text go below their label, across the whole card. */
function needsRoom(value: Json): boolean {
  return isObject(value) || (typeof value === 'string' && value.length > 120);
}

function renderFields(value: JsonObject, view: View, schema?: JsonObject): unknown {
  const draw = (count: number): unknown => {
    const names = Object.keys(value).slice(0, count);
    const labels = names.map((name) => labelOf(name, schema));
    // Two arguments must never share a label.
    const shown = new Set(labels).size < labels.length ? names : labels;
    return html`<dl class="values">
      ${names.map((name, index) => {
        const item = value[name]!;
        const isWide = Array.isArray(item) ? item.some(needsRoom) : needsRoom(item);
        return html`<dt class=${isWide ? 'wide' : ''}><bdi>${markedText(shown[index]!)}</bdi></dt>
          <dd class=${isWide ? 'wide' : ''}>${renderValue(item, view, partOf(schema, 'properties', name))}</dd>`;
      })}
    </dl>`;
  };
  return fold({ view, total: Object.keys(value).length, first: FIRST_FIELDS, unit: 'moreItems', draw });
}

function renderItems(items: Json[], view: View, schema?: JsonObject): unknown {
  const draw = (count: number): unknown =>
    html`<ol class=${items.some(isObject) ? 'items numbered' : 'items'}>
      ${items.slice(0, count).map((item) => html`<li>${renderValue(item, view, partOf(schema, 'items'))}</li>`)}
    </ol>`;
  return fold({ view, total: items.length, first: FIRST_ITEMS, unit: 'moreItems', draw });
}

/** A value to read, in full. Null, empty text and the word "null" each look different. */
export function renderValue(value: Json, view: View, schema?: JsonObject): unknown {
  const special = (code: keyof typeof words): unknown => html`<i class="dim">${view.say(words, code)}</i>`;
  if (value === null) return special('valueNull');
  if (typeof value === 'boolean') return view.say(words, value ? 'valueYes' : 'valueNo');
  if (isNumeric(value)) return html`<bdi dir="ltr">${numberText(value, view.locale)}</bdi>`;
  if (value === '') return special('valueEmptyText');
  // Quotes show where white space at either end stops.
  if (typeof value === 'string')
    return foldedText(value.trim() === value || value.length > 80 ? value : `“${value}”`, view);
  if (Array.isArray(value)) return value.length ? renderItems(value, view, schema) : special('valueEmptyList');
  return Object.keys(value).length ? renderFields(value, view, schema) : special('valueEmptyGroup');
}
