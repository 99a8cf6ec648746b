import { css } from 'lit';
import { themeStyles } from '../shared/theme.styles.js';
import { ToolConfirmation } from '../tool-confirmation/tool-confirmation.js';
import { iconStyles } from './icons.js';

const frameStyles = css`
  :host,
  :host .root {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .card {
    display: flex;
    flex-direction: column;
  }
  /* A sticky footer would offer Approve on the next card of the list before any of its values is in view. */
  .card > .foot {
    position: static;
  }
  .byline {
    position: relative;
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 10px 14px 0;
    font-size: 0.9em;
  }
  .open > .byline {
    background: var(--_soft);
  }
  .initial {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.9em;
    height: 1.9em;
    border: 1px solid transparent;
    border-radius: 50%;
    background: color-mix(in srgb, var(--_accent) 14%, transparent);
    color: var(--_accent);
    font-weight: 650;
  }
  .initial::before {
    content: attr(data-initial);
  }
  .asker {
    flex: 1;
    min-width: 0;
    color: var(--_dim);
  }
  .asker b {
    color: var(--_ink);
    font-weight: 600;
  }
  :is(.byline, .resolution) > time {
    flex: none;
    max-width: 45%;
    color: var(--_dim);
    text-align: end;
  }
  /* It lies over the time, so that the card keeps its size. */
  .sending {
    position: absolute;
    inset-inline-end: 14px;
    background: var(--_soft);
    color: var(--_accent);
    font-weight: 600;
  }
  .byline time:has(+ .sending > *) {
    visibility: hidden;
  }
  .byline + * > .head,
  .byline + .row {
    padding-top: 8px;
  }
  .head .title {
    font-size: 1.1em;
  }
  .open .change {
    padding: 6px 10px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_warn-bg);
    color: var(--_warn);
  }
  /* It takes up the room of a card that keeps its height. */
  .resolution {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    padding: 8px 14px;
    border-top: 1px solid var(--_line);
    background: var(--_soft);
    font-size: 0.9em;
  }
  .resolution > .icon {
    flex: none;
    width: 1.9em;
    color: var(--_dim);
  }
  [data-resolution='approved'] > .icon {
    color: var(--_accent);
  }
  .resolution > div {
    flex: 1;
    min-width: 0;
  }
  .resolution b {
    font-weight: 600;
  }
`;

/** The ordinary card under a tag of its own, since another script may have registered `<tool-confirmation>`. */
export class InboxCard extends ToolConfirmation {
  static override styles = css`
    ${themeStyles}${iconStyles}${frameStyles}
  `;
}
