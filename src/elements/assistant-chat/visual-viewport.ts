/**
 * Tells an element's styles which part of the window can be seen. A phone's keyboard covers the rest, and no CSS unit
 * follows it. The returned function ends that.
 */
export function followVisualViewport({ style }: HTMLElement): () => void {
  const viewport = window.visualViewport;
  const update = (): void => {
    // Someone who has zoomed in pans over a panel that keeps its size.
    const fits = viewport && viewport.scale < 1.01;
    style.setProperty('--_view-top', fits ? `${viewport.offsetTop}px` : '');
    style.setProperty('--_view-height', fits ? `${viewport.height}px` : '');
  };
  update();
  for (const type of ['resize', 'scroll']) viewport?.addEventListener(type, update);
  return () => {
    for (const type of ['resize', 'scroll']) viewport?.removeEventListener(type, update);
  };
}
