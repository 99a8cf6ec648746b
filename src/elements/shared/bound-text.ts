import { html } from 'lit';
import { splitBindings, valueText } from '../../model/bindings.js';
import { isNumeric, type JsonObject } from '../../model/json.js';
import { numberText } from '../../model/number-text.js';
import { markedText } from './marked-text.js';

/** How bound values are written. */
interface Writing {
  /** The language of decimal marks. */
  locale?: string;
  draw?: (value: string) => unknown;
}

/** Text with its bindings filled in. Each value is isolated, so that it cannot reorder the words around it. */
export function boundText(
  text: string,
  scope: JsonObject,
  { locale = 'en', draw = markedText }: Writing = {},
): unknown {
  return splitBindings(text, scope).map((part) => {
    if (typeof part === 'string') return part;
    return html`<bdi>${draw(isNumeric(part.value) ? numberText(part.value, locale) : valueText(part.value))}</bdi>`;
  });
}

/** Bound text that runs in the direction of its own words, whatever the page's is. */
export function sentence(text: string, scope: JsonObject, writing?: Writing): unknown {
  return html`<bdi>${boundText(text, scope, writing)}</bdi>`;
}
