/** A sentence with `{name}` slots, or one for each plural form, chosen by the value `n`. */
export type Phrase = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

/** What goes into the slots of a phrase. */
export type Values = Record<string, string | number>;

/** Something to tell the person: English text, with the code and values that let it be translated. */
export interface LocalizedText {
  message: string;
  code?: string;
  values?: Values;
}

/** Picks the plural form of a phrase and fills its slots. */
export function fill(phrase: Phrase, values: Values = {}, locale = 'en'): string {
  const text =
    typeof phrase === 'string'
      ? phrase
      : (phrase[new Intl.PluralRules(locale).select(Number(values.n))] ?? phrase.other);
  return text.replace(/\{(\w+)\}/g, (slot, name: string) => String(values[name] ?? slot));
}

/** Makes notes from a table of English phrases. */
export function localizerFor<Code extends string>(
  table: Record<Code, Phrase>,
): (code: Code, values?: Values) => LocalizedText {
  return (code, values) => ({ message: fill(table[code], values), code, ...(values && { values }) });
}
