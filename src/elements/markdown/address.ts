import { clipped } from '../../model/clipped.js';

/** An address that may be linked to: http, https, mailto or tel. A relative one is read against the page. */
export function safeUrl(address: string): URL | undefined {
  try {
    const url = new URL(address, document.baseURI);
    return address && /^(https?|mailto|tel):$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** An address that is short enough to stand in a sentence. */
export const shortAddress = (address: string): string => clipped(address, 200);
