import { html } from 'lit';
import type { Formats } from '../../model/card/argument-formats.js';
import { splitBindings, valueText } from '../../model/card/bindings.js';
import { isNumeric, type Json, type JsonObject } from '../../model/json/json.js';
import { numberText } from '../../model/card/number-text.js';
import { markedProse, markedText } from './marked-text.js';
import { untranslated } from './translation.js';

/** How bound values are written. */
interface Writing {
  /** The language of decimal marks. */
  locale?: string;
  formats?: Formats;
  /** Renders a value that has no format. */
  draw?: (value: string) => unknown;
}

const plainText = (value: Json, locale = 'en'): string =>
  isNumeric(value) ? numberText(value, locale) : valueText(value);

const partsOf = (text: string, scope: JsonObject, formats?: Formats): ReturnType<typeof splitBindings> =>
  splitBindings(formats?.withoutCurrencies(text, scope) ?? text, scope);

/** A drawn value with the label of its choice beside it. Each is isolated, so that a label cannot reorder its value. */
export function labelled(drawn: unknown, label: string | undefined): unknown {
  return label ? html`<bdi>${untranslated(label, markedProse(label))} (${drawn})</bdi>` : drawn;
}

/** Text with its bindings filled in. */
export function boundText(
  text: string,
  scope: JsonObject,
  { locale, formats, draw = markedText }: Writing = {},
): unknown {
  return partsOf(text, scope, formats).map((part) => {
    if (typeof part === 'string') return part;
    const formatted = formats?.write(part.name, part.value);
    const written = formatted ?? plainText(part.value, locale);
    return labelled(untranslated(written, formatted ?? draw(written)), formats?.label(part.name, part.value));
  });
}

/** Bound text as a string, for an attribute or an announcement. */
export function plainBoundText(text: string, scope: JsonObject, { locale, formats }: Writing): string {
  return partsOf(text, scope, formats)
    .map((part) => {
      if (typeof part === 'string') return part;
      const written = formats?.write(part.name, part.value) ?? plainText(part.value, locale);
      const label = formats?.label(part.name, part.value);
      return label ? `${label} (${written})` : written;
    })
    .join('');
}

/** Bound text that runs in the direction of its own words, whatever the page's is. */
export function sentence(text: string, scope: JsonObject, writing?: Writing): unknown {
  return html`<bdi>${boundText(text, scope, writing)}</bdi>`;
}
