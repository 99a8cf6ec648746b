const knownSigns = new Map<string, string[]>();

function spelling(currency: string, locale: string, display: 'symbol' | 'narrowSymbol' | 'name', amount = 1): string {
  const options = { style: 'currency', currency, currencyDisplay: display, maximumFractionDigits: 0 } as const;
  return new Intl.NumberFormat(locale, options).formatToParts(amount).find(({ type }) => type === 'currency')!.value;
}

/** The ways to write a currency in a language or in English, such as `US dollars`, `USD`, `US$` and `$`. */
export function currencySigns(currency: string, locale: string): string[] {
  const key = `${locale} ${currency}`;
  if (!knownSigns.has(key)) {
    const symbols = [locale, 'en', 'en-001'].flatMap((language) => [
      spelling(currency, language, 'symbol'),
      spelling(currency, language, 'narrowSymbol'),
    ]);
    const names = [1, 5].map((amount) => spelling(currency, locale, 'name', amount));
    const all = [currency.toUpperCase(), ...symbols, ...names, ...names.map((name) => name.split(/[\s-]/).at(-1)!)];
    knownSigns.set(key, [...new Set(all.flatMap((sign) => [sign, sign.normalize('NFKC')]))]);
  }
  return knownSigns.get(key)!;
}

/** A pattern that matches the longest of these signs. */
export function signPattern(signs: string[]): string {
  const longestFirst = [...signs].sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.map((sign) => sign.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')).join('|')})`;
}

const numberFormats = new Map<string, Intl.NumberFormat>();

/** Making a formatter takes far longer than using one, and a table uses the same one for every row. */
export function numberFormat(locale: string, currency?: string, places?: number): Intl.NumberFormat {
  const key = `${locale} ${currency} ${places}`;
  if (!numberFormats.has(key)) {
    const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
    numberFormats.set(
      key,
      new Intl.NumberFormat(locale, { style: currency ? 'currency' : 'decimal', currency, ...digits }),
    );
  }
  return numberFormats.get(key)!;
}

/** How many decimal places an amount in this currency is written with. */
export const usualPlaces = (currency: string): number =>
  numberFormat('en', currency).resolvedOptions().minimumFractionDigits!;
