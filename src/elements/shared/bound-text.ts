import { html } from 'lit';
import { splitBindings, valueText } from '../../model/bindings.js';
import type { JsonObject } from '../../model/json.js';
import { markedText } from './marked-text.js';

/** Text with its bindings filled in. Each value is isolated, so that it cannot reorder the words around it. */
export function boundText(text: string, scope: JsonObject, draw = markedText): unknown {
  return splitBindings(text, scope).map((part) =>
    typeof part === 'string' ? part : html`<bdi>${draw(valueText(part.value))}</bdi>`,
  );
}

/** Bound text that runs in the direction of its own words, whatever the page's is. */
export function sentence(text: string, scope: JsonObject, draw?: (value: string) => unknown): unknown {
  return html`<bdi>${boundText(text, scope, draw)}</bdi>`;
}
