import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';

// A browser's translator swaps text nodes for elements of its own, which Lit then updates in vain. Both of these
// are therefore drawn afresh when their text changes.

/** A value, which a translator must leave as it is. It is isolated, so that it cannot reorder the words around it. */
export function untranslated(text: string, content: unknown = text): unknown {
  return keyed(text, html`<bdi translate="no">${content}</bdi>`);
}

/** Words that hold no value, and may be translated although the card around them is not. */
export function translatable(text: string, content: unknown = text): unknown {
  return keyed(text, html`<bdi translate="yes">${content}</bdi>`);
}
