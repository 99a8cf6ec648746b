const VARIABLES = ['background', 'surface', 'text', 'text-muted', 'accent', 'on-accent'];

/** The parts that hold others, and so need a whole palette for their background. */
export const CONTAINERS = '.panel, .bar, .composer, .assistant, .answer, .card, .head, .foot, [part=call]';

/** The colours that a host has set by variable. */
export function brandColours(style: CSSStyleDeclaration): string {
  return VARIABLES.map((name) => style.getPropertyValue(`--tc-${name}`)).join('');
}

/** An element and those around it, through slots and shadow roots, from the inside out. */
export function lineage(element: Element | undefined): Element[] {
  if (!element) return [];
  return [
    element,
    ...lineage(element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host),
  ];
}
