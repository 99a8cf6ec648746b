import type { LocalizedText } from '../model/localized-text.js';
import { plainName } from '../model/request/stated-ending.js';
import { textOf } from './wire.js';
import { localized } from './strings.js';

// The values that protocols and models' APIs give as a finish reason.
const WHOLE = /^(stop|stopsequence|endturn|toolcalls|tooluse|functioncall|unknown|finishreasonunspecified)$/;
const TOKEN_LIMIT = /^(length|max(output)?tokens)$/;
const FILTER = /^(contentfilter(ed)?|refusal|blocklist|spii)$|(safety|recitation|prohibitedcontent)$/;

/** An answer that ended before it was whole. */
export interface EarlyEnding {
  note: LocalizedText;
  /** False where the reason is `other`, which some providers give for every answer. */
  isCertain: boolean;
}

/** Whether a code is a finish reason that has words of its own. */
export const isKnownEnding = (code: unknown): boolean =>
  [TOKEN_LIMIT, FILTER].some((values) => values.test(plainName(textOf(code) ?? '')));

/** What a finish reason says went wrong, if anything. */
export function earlyEnding(finishReason: unknown): EarlyEnding | undefined {
  const reason = textOf(finishReason) ?? '';
  const name = plainName(reason);
  if (!name || WHOLE.test(name)) return undefined;
  if (TOKEN_LIMIT.test(name)) return { note: localized('endedAtLimit'), isCertain: true };
  if (FILTER.test(name)) return { note: localized('endedByFilter'), isCertain: true };
  return { note: localized('endedEarly', { reason }), isCertain: name !== 'other' };
}
