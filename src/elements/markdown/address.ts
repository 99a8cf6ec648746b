/** An address that may be linked to: http, https or mailto. A relative one is read against the page. */
export function safeUrl(address: string): URL | undefined {
  try {
    const url = new URL(address, document.baseURI);
    return address && /^(https?|mailto):$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}
