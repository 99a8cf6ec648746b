import { LocaleFormats, withCurrencies, type Formats, type NamedFormats } from '../../model/card/argument-formats.js';
import type { JsonObject } from '../../model/json/json.js';
import type { ValueLabel } from '../../model/request/choices.js';
import type { Call } from '../../model/request/request.js';

export { formatValue } from '../../model/card/card-format.js';

/** A call's formats: its own, and else those that the fields of its card or of the request's give to its arguments. */
export function formatsOfCall(
  call: Call,
  inFields: Record<'ofCall' | 'ofRequest', NamedFormats>,
  scope: JsonObject,
  locale: string,
  labels?: readonly ValueLabel[],
): Formats {
  const prefix = `${call.key}.`;
  const fromRequest = inFields.ofRequest
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, format]): NamedFormats[number] => [
      name.slice(prefix.length),
      { ...format, currency: format.currency?.replace(prefix, '') },
    ]);
  const all = [...fromRequest, ...inFields.ofCall, ...Object.entries(call.formats ?? {})];
  return new LocaleFormats(withCurrencies(all, scope), locale, labels);
}

/** The formats of all of a request's calls, by the names that its own card binds. */
export function formatsOfRequest(calls: { key: string; formats?: Formats }[], locale: string): Formats {
  const entries = calls.flatMap(({ key, formats }) =>
    (formats?.entries ?? []).map(([name, format]): NamedFormats[number] => [`${key}.${name}`, format]),
  );
  const labels = calls.flatMap(({ key, formats }) =>
    (formats?.labels ?? []).map((label) => ({ ...label, name: `${key}.${label.name}` })),
  );
  return new LocaleFormats(entries, locale, labels);
}
