import { bind, boundValue, entryFor, valueText, withoutIndexes } from './bindings.js';
import type { ValueFormat } from './card.js';
import { formatValue } from './card-format.js';
import { currencySigns, signPattern } from './currency.js';
import { equal, isNumeric, type Json, type JsonObject } from '../json/json.js';
import type { ValueLabel } from '../request/choices.js';

/** Formats, each with the name of its argument. */
export type NamedFormats = [name: string, format: ValueFormat][];

/** Formats with each bound currency filled in. */
export function withCurrencies(formats: NamedFormats, scope: JsonObject): NamedFormats {
  return formats.map(([name, { currency, ...format }]) => [
    name,
    currency ? { ...format, currency: bind(currency, scope).trim() } : format,
  ]);
}

/** How a call's arguments are written. Names are those of bindings, such as `amount` or `items.0.price`. */
export interface Formats {
  readonly entries: NamedFormats;
  readonly labels: readonly ValueLabel[];
  of(name: string): ValueFormat | undefined;
  /** What people call a value that is one of its argument's choices. */
  label(name: string, value: Json | undefined): string | undefined;
  /** The labels of values that `current` no longer has. */
  oldLabels(current: JsonObject): string[];
  /** A value in its format, or nothing where it has none or does not fit it. */
  write(name: string, value: Json | undefined): string | undefined;
  /** Takes the currency from beside a binding that brings its own, as in `Send ${amount}` or `{amount} {currency}`. */
  withoutCurrencies(text: string, scope: JsonObject): string;
}

/** Formats that write in one locale. */
export class LocaleFormats implements Formats {
  readonly #byName: Map<string, ValueFormat>;

  /** Of two formats for one name, the later holds. */
  constructor(
    readonly entries: NamedFormats,
    readonly locale: string,
    readonly labels: readonly ValueLabel[] = [],
  ) {
    this.#byName = new Map(entries);
  }

  of(name: string): ValueFormat | undefined {
    return entryFor(this.#byName, name);
  }

  label(name: string, value: Json | undefined): string | undefined {
    return this.labels.find((known) => withoutIndexes(known.name) === withoutIndexes(name) && equal(known.value, value))
      ?.label;
  }

  oldLabels(current: JsonObject): string[] {
    return this.labels.filter(({ name, value }) => !equal(boundValue(current, name), value)).map(({ label }) => label);
  }

  write(name: string, value: Json | undefined): string | undefined {
    const format = this.of(name);
    const isWritable = isNumeric(value) || typeof value === 'string';
    return format && isWritable ? formatValue(valueText(value), format, this.locale) : undefined;
  }

  withoutCurrencies(text: string, scope: JsonObject): string {
    const names = new Set(Array.from(text.matchAll(/\{([^{}\n]{1,200})\}/g), ([, name]) => name!));
    let rest = text;
    for (const name of names) {
      const currency = this.of(name.trim())?.currency?.toUpperCase();
      if (!currency || !this.write(name.trim(), boundValue(scope, name.trim()))) continue;
      const codes = [...names].filter((other) => bind(`{${other}}`, scope).toUpperCase() === currency);
      const sign = signPattern([...currencySigns(currency, this.locale), ...codes.map((code) => `{${code}}`)]);
      const before = new RegExp(`(?<![A-Za-z])${sign}[ \u00a0]?$`);
      const after = new RegExp(`^[ \u00a0]?${sign}(?![A-Za-z\\d{])`);
      const pieces = rest.split(`{${name}}`);
      rest = pieces
        .map((piece, index) => (index ? piece.replace(after, '') : piece))
        .map((piece, index) => (index < pieces.length - 1 ? piece.replace(before, '') : piece))
        .join(`{${name}}`);
    }
    return rest;
  }
}
