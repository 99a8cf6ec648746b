/** A sentence with `{name}` slots, or one for each plural form, chosen by the value `n`. */
export type Phrase = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

/** What goes into the slots of a phrase. */
export type Values = Record<string, string | number>;

/** Something to tell the person: English text, with the code and values that let it be translated. */
export type LocalizedText = {
  message: string;
  code?: string;
  values?: Values;
  /** The sentences of ours that stand inside `values`. */
  notes?: LocalizedText[];
};

/** Picks the plural form of a phrase and fills its slots. */
export function fill(phrase: Phrase, values: Values = {}, locale = 'en'): string {
  const text =
    typeof phrase === 'string'
      ? phrase
      : (phrase[new Intl.PluralRules(locale).select(Number(values.n))] ?? phrase.other);
  return text.replace(/\{(\w+)\}/g, (slot, name: string) => String(values[name] ?? slot));
}

/** What lets the sentences of ours be translated where they stand in a text. It is empty if there are none. */
export function notesOf(...texts: (LocalizedText | undefined)[]): { notes?: LocalizedText[] } {
  const notes = texts.flatMap((text) => (text?.code ? [text] : (text?.notes ?? [])));
  return notes.length ? { notes } : {};
}

/** A note as the text of a call's outcome. */
export const asOutcome = (note: LocalizedText): { text: string; notes?: LocalizedText[] } => ({
  text: note.message,
  ...notesOf(note),
});

/** Makes notes from a table of English phrases. */
export function localizerFor<Code extends string>(
  table: Record<Code, Phrase>,
): (code: Code, values?: Values) => LocalizedText {
  return (code, values) => ({ message: fill(table[code], values), code, ...(values && { values }) });
}
