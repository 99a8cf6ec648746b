const timeFormats = new Map<string, Intl.DateTimeFormat>();

/** A time, with its date unless that is today's. */
export function timeText(at: number, locale: string): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString();
  if (!isToday) return new Date(at).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  if (!timeFormats.has(locale)) timeFormats.set(locale, new Intl.DateTimeFormat(locale, { timeStyle: 'short' }));
  return timeFormats.get(locale)!.format(at);
}
