import { html } from 'lit';
import { splitBindings, valueText } from '../../model/bindings.js';
import type { JsonObject } from '../../model/json.js';
import { markedText } from './marked-text.js';

/** Text with its bindings filled in. Each value is isolated, so that it cannot reorder the words around it. */
export function boundText(text: string, scope: JsonObject): unknown {
  return splitBindings(text, scope).map((part) =>
    typeof part === 'string' ? part : html`<bdi>${markedText(valueText(part.value))}</bdi>`,
  );
}
