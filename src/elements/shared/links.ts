/** The detail of `assistant-link`. */
export interface LinkDetail {
  /** The whole address. */
  href: string;
}

/**
 * A listener for clicks in an element's shadow root, which lets the host open a link in its own way.
 * A click that asks for a new tab or a download is the browser's, and so are the links in a host's own children.
 */
export function offerLink(event: Event): void {
  const { target, currentTarget, button, ctrlKey, metaKey, shiftKey, altKey } = event as MouseEvent;
  const root = currentTarget as ShadowRoot;
  const link = (target as Element).closest<HTMLAnchorElement>('a[href]');
  if (!link || !root.contains(link) || button || ctrlKey || metaKey || shiftKey || altKey) return;
  const init = { detail: { href: link.href }, bubbles: true, composed: true, cancelable: true };
  if (!root.host.dispatchEvent(new CustomEvent<LinkDetail>('assistant-link', init))) event.preventDefault();
}
