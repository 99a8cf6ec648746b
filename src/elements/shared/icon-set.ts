import { html } from 'lit';

/** Draws line icons by name, from their paths on a grid of 24. */
export const iconSet =
  <Name extends string>(paths: Record<Name, string>) =>
  (name: Name): unknown =>
    html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]} /></svg>`;
