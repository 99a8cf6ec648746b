// React has no public way to tell a custom element that it is hydrated, or what its props are. So this reads what
// React 18 and 19 leave on DOM nodes, under keys with a random suffix.

export type Props = Record<string, unknown>;

interface RootFiber {
  stateNode?: { current?: { memoizedState?: { isDehydrated?: boolean } } };
}

const keyOf = (node: Node, name: string): string | undefined => Object.keys(node).find((key) => key.startsWith(name));

/** Next.js marks its HTML, long before its scripts make a root. */
export const isNextPage = (): boolean => '__next_f' in window || '__NEXT_DATA__' in window;

/** Gives the props that React holds for an element, now and at each change. False if it holds none. */
export function watchProps(element: Element, onProps: (props: Props, before?: Props) => void): boolean {
  const key = keyOf(element, '__reactProps$');
  if (!key) return false;
  let props = Reflect.get(element, key) as Props;
  Object.defineProperty(element, key, {
    get: () => props,
    set: (next: Props) => {
      onProps(next, props);
      props = next;
    },
  });
  onProps(props);
  return true;
}

/** Whether a node stands between the comments that mark a part which React hydrates by itself, such as `Suspense`. */
function isInBoundary(node: Node): boolean {
  let depth = 0;
  for (let other = node.previousSibling; other && depth < 1; other = other.previousSibling) {
    const mark = other.nodeType === Node.COMMENT_NODE ? other.nodeValue! : '';
    if (/^\/?[$&][?!~]?$/.test(mark)) depth += mark[0] === '/' ? -1 : 1;
  }
  return depth > 0;
}

/** Whether React has yet to hydrate an element that has no props. Nothing, where that cannot be told. */
export function awaitsHydration(element: Element): boolean | undefined {
  if (element.getRootNode() !== document) return false;
  // A streamed part waits in a hidden element until it is moved into place.
  let isDeferred = !!element.closest('[hidden][id*="S:"]');
  for (let node: Node | null = element; node; node = node.parentNode) {
    const root = Reflect.get(node, keyOf(node, '__reactContainer$') ?? '') as RootFiber | undefined;
    // No props from here to the root may also mean a React that keeps them elsewhere.
    if (root) return isDeferred || root.stateNode?.current?.memoizedState?.isDehydrated || undefined;
    // React hydrates children first, so one that it passed over is someone else's.
    if (keyOf(node, '__reactProps$')) return isDeferred;
    isDeferred ||= isInBoundary(node);
  }
  // Roots may be made one by one, so only the end of the page's loading says that it is outside them all.
  return keyOf(document, '_reactListening') && document.readyState === 'complete' ? false : undefined;
}
