/** Calls back after layout whenever an element's size has changed. A DOM without layout, such as jsdom, never does. */
export function observeSizes(elements: Element[], onResize: () => void): ResizeObserver | undefined {
  if (typeof ResizeObserver === 'undefined') return undefined;
  const observer = new ResizeObserver(onResize);
  for (const element of elements) observer.observe(element);
  return observer;
}
