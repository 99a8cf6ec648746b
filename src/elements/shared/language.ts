const RIGHT_TO_LEFT = ['ar', 'fa', 'he', 'ur'];

/** The language that applies to an element, through shadow roots too. It is always valid for `Intl`. */
export function languageOf(element: Element | undefined): string {
  if (!element) return 'en';
  const tagged = element.closest('[lang]');
  if (!tagged) return languageOf((element.getRootNode() as ShadowRoot).host);
  try {
    // A CMS often writes de_DE.
    return Intl.getCanonicalLocales(tagged.getAttribute('lang')!.trim().replaceAll('_', '-'))[0]!;
  } catch {
    return 'en';
  }
}

/** `de` for `de-CH`. */
export function baseLanguage(locale: string): string {
  return locale.split('-')[0]!;
}

export function isRightToLeft(locale: string): boolean {
  return RIGHT_TO_LEFT.includes(baseLanguage(locale));
}
