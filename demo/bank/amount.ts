/** The source of a pattern for a sum of dollars. It finds more than `amountOf` reads. */
export const AMOUNT = String.raw`-?(?:(?:us ?)?\$ ?|usd ?)?-?\.?\d[\d.,]*(?: \d{3}[\d.,]*)*(?: ?(?:\$|usd|(?:us )?dollars?|bucks))?`;

/** A number with more may be rounded. */
const EXACT_DIGITS = 15;

export const namesCurrency = (written: string): boolean => /[$a-z]/i.test(written);

/** Reads `1,200.50`, `1 200` and `12,50`. Anything else with a separator or a leading zero is ambiguous. */
export function amountOf(written: string): number | undefined {
  if (/\d{4} \d| \d{4}|[.,]\d* \d/.test(written.replace(/^\D+/, ''))) return undefined;
  const digits = written.replace(/[^\d.,]/g, '');
  if (digits.replace(/\D/g, '').length > EXACT_DIGITS || /^0\d/.test(digits)) return undefined;
  const sign = written.includes('-') ? -1 : 1;
  if (/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{1,2})?$/.test(digits)) return sign * Number(digits.replaceAll(',', ''));
  return /^\d+,\d{2}$/.test(digits) ? sign * Number(digits.replace(',', '.')) : undefined;
}
