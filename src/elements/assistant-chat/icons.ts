import { html } from 'lit';
import { iconSet } from '../shared/icon-set.js';

const PATHS = {
  send: 'M12 19V5m-6 6 6-6 6 6',
  stop: 'M8 8h8v8H8zm2 2h4v4h-4zm2 1v2',
  down: 'M12 5v14m-6-6 6 6 6-6',
  compose: 'M11 5H7a2 2 0 0 0-2 2v10a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-4M10 14l.8-3L18 3.8 20.2 6 13 13.2z',
};

export const icon = iconSet(PATHS);

/** A button that shows only an icon. */
export function roundButton(name: keyof typeof PATHS, label: string, onClick: () => void): unknown {
  return html`<button class="round" aria-label=${label} title=${label} @click=${onClick}>${icon(name)}</button>`;
}
