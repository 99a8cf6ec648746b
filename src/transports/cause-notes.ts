import type { JsonObject } from '../model/json/json.js';
import { notesOf, type LocalizedText } from '../model/localized-text.js';
import { localized, strings } from './strings.js';
import { checkedLater, textOf } from './wire.js';

/** How this package's server starts its codes. Another server's `retry` must not be taken for our phrase of that name. */
const OWN_CODE = /^(server|run|plan|explain|answer|model|field|file|json|notJson|too)[A-Z]/;

/** What lets an error's `detail` be translated: the code and values that this package's server sent with it. */
export function causeNotes(detail: string, { code, values, notes }: JsonObject): { notes?: LocalizedText[] } {
  if (detail === strings.httpWebPage) return notesOf(localized('httpWebPage'));
  const isOurs = detail && OWN_CODE.test(textOf(code) ?? '');
  return isOurs
    ? notesOf(checkedLater({ message: detail, code, ...(values && { values }), ...(notes && { notes }) }))
    : {};
}
