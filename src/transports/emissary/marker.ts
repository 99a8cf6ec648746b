import { isOversized, MAX_BYTES } from '../../model/request/limits.js';
import { parseJson } from '../../model/json/parse-json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { ConfirmationRequest } from '../../model/request/request.js';
import { tooLarge } from '../http.js';
import { listOf, objectOf } from '../wire.js';
import { localized } from './strings.js';

const MARKER = 'TOOL_CONFIRMATION:';

/** Where the first JSON object in a text ends, or the text's length if it never does. */
function endOfObject(text: string): number {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') quoted = !quoted;
    else if (quoted) at += Number(char === '\\');
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

function readRequest(json: string): ConfirmationRequest {
  const { message, tools, configs } = objectOf(parseJson(json, { field: 'The confirmation request' }));
  // The model wrote this, so it may name tools but may not dress their card.
  const names = listOf(tools);
  if (names.some((name) => typeof name !== 'string') || new Set(names).size < names.length) {
    throw new UserFacingError(localized('emissaryToolNames'));
  }
  return { message, tools, configs } as ConfirmationRequest;
}

/** Splits an answer, as it streams, into the prose to show and the request that follows the marker. */
export class MarkerScanner {
  /** The end of the prose so far, where it could be the start of the marker. */
  #held = '';
  #afterMarker: string | undefined;

  /** Takes the next piece of the answer, and gives the prose that is safe to show. */
  feed(piece: string): string {
    if (this.#afterMarker !== undefined) {
      this.#afterMarker += piece;
      if (this.#afterMarker.length > MAX_BYTES) throw tooLarge();
      return '';
    }
    const text = this.#held + piece;
    let end = text.indexOf(MARKER);
    if (end >= 0) {
      this.#afterMarker = text.slice(end + MARKER.length);
      this.#held = '';
    } else {
      end = Math.max(0, text.length - MARKER.length);
      while (!MARKER.startsWith(text.slice(end))) end++;
      this.#held = text.slice(end);
    }
    return text.slice(0, end);
  }

  /** The rest of the prose, and the request if there is one. Models often put it in a code fence. */
  finish(): { prose: string; request?: ConfirmationRequest } {
    if (this.#afterMarker === undefined) return { prose: this.#held };
    if (isOversized(this.#afterMarker)) throw tooLarge();
    const text = this.#afterMarker.replace(/^[\s*]*(`+(json)?)?/i, '');
    const end = endOfObject(text);
    const [after = ''] = text.slice(end).split(MARKER, 1);
    return { prose: after.replace(/^\s*`+/, '').trimEnd(), request: readRequest(text.slice(0, end)) };
  }
}
