import { html } from 'lit';
import type { Formats } from '../../model/card/argument-formats.js';
import { isNumeric, isObject, valueAt, type Json, type JsonObject, type Path } from '../../model/json/json.js';
import { numberText } from '../../model/card/number-text.js';
import { readableName } from '../../model/request/request.js';
import { labelled } from './bound-text.js';
import { fold, foldedText } from './fold.js';
import { markedText } from './marked-text.js';
import { untranslated } from './translation.js';
import type { RenderContext } from './render-context.js';
import { strings } from './strings.js';

const FIRST_ITEMS = 20;
const FIRST_FIELDS = 40;

/** What is known about a value that is drawn. */
export interface Described {
  schema?: JsonObject;
  formats?: Formats;
  /** Where it stands among the arguments that `formats` is about. */
  path?: Path;
}

function partOf(schema: JsonObject | undefined, ...path: string[]): JsonObject | undefined {
  const part = valueAt(schema, path);
  return isObject(part) ? part : undefined;
}

/** What to call an argument: its schema's title, or its name made readable. */
export function labelOf(name: string, schema?: JsonObject): string {
  const title = partOf(schema, 'properties', name)?.title;
  return typeof title === 'string' && title ? title : readableName(name);
}

/** What is known about a key or an item of a value. */
export function inside({ schema, formats, path = [] }: Described, step: string | number): Described {
  const part = typeof step === 'number' ? partOf(schema, 'items') : partOf(schema, 'properties', step);
  return { schema: part, formats, path: [...path, step] };
}

/** Groups and long text go below their label, across the whole card. */
function needsRoom(value: Json): boolean {
  return isObject(value) || (typeof value === 'string' && value.length > 120);
}

function renderFields(value: JsonObject, view: RenderContext, about: Described): unknown {
  const draw = (count: number): unknown => {
    const names = Object.keys(value).slice(0, count);
    const labels = names.map((name) => labelOf(name, about.schema));
    // Two arguments must never share a label.
    const shown = new Set(labels).size < labels.length ? names : labels;
    return html`<dl class="values">
      ${names.map((name, index) => {
        const item = value[name]!;
        const isWide = Array.isArray(item) ? item.some(needsRoom) : needsRoom(item);
        return html`<dt class=${isWide ? 'wide' : ''}>${untranslated(shown[index]!, markedText(shown[index]!))}</dt>
          <dd class=${isWide ? 'wide' : ''}>${renderValue(item, view, inside(about, name))}</dd>`;
      })}
    </dl>`;
  };
  return fold({ view, total: Object.keys(value).length, first: FIRST_FIELDS, unit: 'moreItems', draw });
}

function renderItems(items: Json[], view: RenderContext, about: Described): unknown {
  const draw = (count: number): unknown =>
    html`<ol class=${items.some(isObject) ? 'items numbered' : 'items'}>
      ${items.slice(0, count).map((item, index) => html`<li>${renderValue(item, view, inside(about, index))}</li>`)}
    </ol>`;
  return fold({ view, total: items.length, first: FIRST_ITEMS, unit: 'moreItems', draw });
}

/** The word that stands for a value with nothing to quote: yes, no, null, or one that is empty. */
export function wordFor(value: Json, view: RenderContext): string | undefined {
  if (typeof value === 'boolean') return view.translate(strings, value ? 'valueYes' : 'valueNo');
  if (value === null) return view.translate(strings, 'valueNull');
  if (value === '') return view.translate(strings, 'valueEmptyText');
  if (Array.isArray(value)) return value.length ? undefined : view.translate(strings, 'valueEmptyList');
  return isObject(value) && !Object.keys(value).length ? view.translate(strings, 'valueEmptyGroup') : undefined;
}

export const formatted = (value: Json, { formats, path = [] }: Described): string | undefined =>
  formats?.write(path.join('.'), value);

export const choiceLabel = (value: Json, { formats, path = [] }: Described): string | undefined =>
  formats?.label(path.join('.'), value);

/** A value to read, in full. Null, empty text and the word "null" each look different. */
export function renderValue(value: Json, view: RenderContext, about: Described = {}): unknown {
  return labelled(renderBare(value, view, about), choiceLabel(value, about));
}

function renderBare(value: Json, view: RenderContext, about: Described): unknown {
  const word = wordFor(value, view);
  if (word) return typeof value === 'boolean' ? untranslated(word) : html`<i class="dim">${untranslated(word)}</i>`;
  const written = formatted(value, about);
  if (written) return untranslated(written);
  if (isNumeric(value)) return untranslated(numberText(value, view.locale));
  // Quotes show where white space at either end stops.
  if (typeof value === 'string')
    return foldedText(value.trim() === value || value.length > 80 ? value : `“${value}”`, view);
  return Array.isArray(value) ? renderItems(value, view, about) : renderFields(value as JsonObject, view, about);
}
