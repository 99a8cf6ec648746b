import { html } from 'lit';
import { valueText } from '../../model/card/bindings.js';
import { clipped } from '../../model/clipped.js';
import { isObject, type Json } from '../../model/json/json.js';
import { sentence } from '../shared/bound-text.js';
import { renderValue } from '../shared/value-list.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

const LONGEST_NAME = 60;

function describe(value: Json): string {
  if (Array.isArray(value)) return value.slice(0, LONGEST_NAME).map(describe).join(', ');
  if (!isObject(value)) return valueText(value);
  const name = [value.label, value.title, value.name].find((text) => typeof text === 'string' && text.trim());
  return describe(name ?? Object.values(value));
}

/** What to call a selection: its `label`, `title` or `name`, or else its first values. */
export function selectionName(context: Json): string {
  return clipped(describe(context) || valueText(context), LONGEST_NAME);
}

/** The chip under a message. It opens to show all that was sent. */
export function renderContext(context: Json, view: RenderContext): unknown {
  return html`<details class="context small" part="context" data-testid="context">
    <summary>
      <bdi>${sentence(view.translate(strings, 'contextAbout'), { selection: selectionName(context) })}</bdi>
    </summary>
    <div class="fact">${renderValue(context, view)}</div>
  </details>`;
}
