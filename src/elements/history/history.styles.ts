import { css } from 'lit';

export const historyStyles = css`
  .panel:has(> .history) > :not(.bar, .history, .fault) {
    display: none;
  }
  .bar .round[aria-expanded='true'] {
    background: var(--_soft);
    color: var(--_accent);
  }
  .history {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 0 8px 8px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
    outline: 0;
  }
  .history h3 {
    padding: 14px 8px 6px;
    font-weight: 600;
  }
  .history ul {
    display: grid;
    gap: 2px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .history li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.85);
  }
  .history li:has([aria-current='true']) {
    background: var(--_soft);
  }
  .history li:has(.question) {
    border-color: var(--_line);
  }
  .history li[aria-busy='true'] .name {
    animation: pulse 0.6s infinite alternate;
  }
  .history .pick {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    padding: 8px 7px;
    border: 0;
    border-radius: inherit;
    background: none;
    text-align: start;
    outline-offset: -2px;
  }
  /* A title keeps its own direction, and still starts at the list's edge. */
  .history .name {
    justify-self: start;
    max-width: 100%;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .history .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 8px;
    min-height: 20px;
  }
  .history .facts .tag {
    padding-block: 0;
    font-size: 0.95em;
  }
  .history .here {
    color: var(--_accent);
    font-weight: 500;
  }
  .history .round {
    margin-inline: 4px;
  }
  .history .round:is(:hover, [aria-expanded='true']) {
    background: var(--_bad-bg);
    color: var(--_bad);
  }
  @media (hover: hover) {
    .history li:hover {
      background: var(--_soft);
    }
  }
  @media (pointer: coarse) {
    .history .round {
      width: 44px;
      height: 44px;
    }
  }
  .history .question {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    justify-content: flex-end;
    gap: 8px;
    padding: 10px 8px 8px;
    border-top: 1px solid var(--_line);
  }
  .history .question p {
    flex-basis: 100%;
  }
  .history .notice {
    grid-column: 1 / -1;
    margin: 4px 7px 8px;
    white-space: normal;
  }
  .history .state,
  .history .more {
    flex: none;
    align-self: center;
    text-align: center;
  }
  .history .more {
    margin: 8px;
  }
  .history h3 + .state {
    margin-block: auto;
    padding: 0 24px 40px;
  }
  .history h3 + .state:has(+ .notice) {
    margin: 0;
    padding: 0;
  }
`;
