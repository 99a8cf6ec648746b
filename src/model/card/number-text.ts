const decimalMarks = new Map<string, string>();

/** The decimal mark that a language uses with Latin digits. */
export function decimalMark(locale: string): string {
  if (!decimalMarks.has(locale)) {
    decimalMarks.set(locale, (0.5).toLocaleString(locale, { numberingSystem: 'latn' }).includes(',') ? ',' : '.');
  }
  return decimalMarks.get(locale)!;
}

/** Every digit as it will be sent, ungrouped. The decimal mark follows the language, or 1.234 could read as a thousand. */
export function numberText(number: { toString(): string }, locale: string): string {
  return number.toString().replace('.', decimalMark(locale));
}
