import { css } from 'lit';

export const cardStyles = css`
  .root {
    position: relative;
  }
  .card {
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
    background: var(--_bg);
    /* Unlike hidden, clip makes no scroll container, so the footer can stick to the page's. */
    overflow: clip;
  }
  .card.open {
    box-shadow: 0 2px 10px #1018280f;
  }
  .head {
    padding: 10px 14px;
    background: var(--_soft);
  }
  .row,
  .stack,
  .ui,
  .reason {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .stack:not(:has(*)) {
    display: none;
  }
  .row {
    padding: 12px 14px;
  }
  :is(.head, .row, [part='call']) + .row,
  .foot {
    border-top: 1px solid var(--_line);
  }
  .row > .line.small {
    margin-block: -4px;
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 8px;
  }
  .title {
    flex: 1 1 8em;
    min-width: 0;
    font-size: 1em;
    font-weight: 650;
  }
  /* A batch's heading stays on one line, and its links wrap. */
  .head > .title:not([id]) {
    flex-basis: auto;
  }
  label.title {
    display: flex;
    gap: 8px;
    cursor: pointer;
  }
  .title input {
    flex: none;
    width: 16px;
    height: 16px;
    margin: calc(0.725em - 8px) 0 0;
    cursor: inherit;
  }
  .ticked > :first-child {
    justify-content: flex-end;
  }
  .ticked > :not(:first-child) {
    margin-inline-start: 24px;
  }
  .bulk {
    display: flex;
    gap: 12px;
  }
  .expiry {
    font-variant-numeric: tabular-nums;
  }
  .quiet {
    color: var(--_dim);
    font-weight: 400;
  }
  .line > .quiet {
    margin-inline-start: auto;
  }
  .quote {
    margin: 0;
    padding-inline-start: 10px;
    border-inline-start: 3px solid var(--_line);
    color: var(--_dim);
  }
  .quote b {
    font-weight: 600;
  }
  .because {
    color: var(--_warn);
  }
  .stale {
    padding: 8px;
    border: 1px dashed var(--_warn);
    border-radius: calc(var(--_radius) * 0.66);
  }
  .raw {
    padding: 8px 10px;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_soft);
    font: 0.86em / 1.5 var(--_mono);
  }
  div.notice {
    white-space: normal;
  }
  .notice.bad dt {
    color: inherit;
  }
  .tag.active {
    color: var(--_accent);
  }
  progress {
    width: 100%;
    height: 10px;
    accent-color: var(--_accent);
  }
  .card > .fault {
    margin: 0 14px 12px;
  }
  .foot {
    position: var(--_footer-position, sticky);
    bottom: 0;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 14px;
    background: var(--_bg);
  }
  .foot > .notice {
    flex: 1 0 100%;
    max-height: 7.5em;
    overflow: auto;
  }
  /* As the footer leaves by the top, the names slide over the buttons, which are thus never seen alone. */
  .names {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    flex: 1 0 100%;
    flex-wrap: wrap;
    align-content: flex-start;
    gap: 0 12px;
    min-width: 0;
    background: var(--_bg);
  }
  .name {
    position: relative;
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    padding-inline-start: 16px;
    font-weight: 600;
  }
  .name::before {
    content: '';
    position: absolute;
    top: 0.25em;
    inset-inline-start: 3px;
    width: 4px;
    height: 8px;
    border: solid var(--_accent);
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
  .probe {
    position: absolute;
    top: 0;
    width: 1px;
    visibility: hidden;
    white-space: pre-wrap;
  }
  /* On a short screen, as at 400% zoom, it would hide the arguments. */
  @media (max-height: 480px) {
    .foot {
      position: static;
    }
  }
  .reason {
    flex: 1 0 100%;
    gap: 4px;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    width: fit-content;
    margin-inline-start: auto;
  }
  .buttons > * {
    flex: auto;
  }
`;
