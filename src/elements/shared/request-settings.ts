// The settings that say who asks, for an element that talks to a server.
import { check, jsonObject, matching } from '../../model/check.js';
import { readInput, type Setting } from './json-input.js';
import { choice } from './settings.js';

const headerValue = matching<string | number>((value) => ['string', 'number'].includes(typeof value), 'text');

export const credentialsSetting = (): Setting<RequestCredentials> =>
  choice('credentials', ['same-origin', 'include', 'omit']);

export function checkHeaders(value: unknown, field: string): Record<string, string> {
  const entries = Object.entries(
    check(jsonObject, value instanceof Headers ? Object.fromEntries(value) : value, field),
  );
  return Object.fromEntries(
    entries
      .filter(([, text]) => text !== undefined && text !== null)
      .map(([name, text]) => [name, String(check(headerValue, text, `${field}.${name}`))]),
  );
}

/** Read for each request, so that a token can be refreshed. */
export async function headersOf({ headers }: { readonly headers?: unknown }): Promise<Record<string, string>> {
  const given = readInput(typeof headers === 'function' ? await (headers as () => unknown)() : headers, 'headers');
  return given === undefined ? {} : checkHeaders(given, 'headers');
}
