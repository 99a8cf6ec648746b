import { observeSizes } from '../shared/sizes.js';

/** A node and all that lies round it on screen, through slots and shadow roots. */
function ancestorsOf(node: Node): Node[] {
  const parent = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host;
  return parent ? [node, ...ancestorsOf(parent)] : [node];
}

function canScroll(node: Node): node is Element {
  return node instanceof Element && /auto|scroll/.test(getComputedStyle(node).overflowY);
}

/** Calls back when an element, or a box that scrolls it, is scrolled or resized. Gives the function that stops this. */
export function watchPosition(element: Element, onChange: () => void): () => void {
  // A scroll event does not leave its shadow root.
  const ancestors = ancestorsOf(element);
  for (const node of ancestors) node.addEventListener('scroll', onChange);
  addEventListener('resize', onChange);
  // No size may change while sizes are being reported.
  const sizes = observeSizes([element, ...ancestors.filter(canScroll)], () => requestAnimationFrame(onChange));
  return () => {
    for (const node of ancestors) node.removeEventListener('scroll', onChange);
    removeEventListener('resize', onChange);
    sizes?.disconnect();
  };
}
