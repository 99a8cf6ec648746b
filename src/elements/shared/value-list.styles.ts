import { css } from 'lit';

export const valueListStyles = css`
  .text {
    white-space: pre-wrap;
  }
  .outdated {
    display: inline-block;
  }
  .fold {
    display: block;
    font-size: 0.9em;
  }
  .values {
    display: grid;
    grid-template-columns: fit-content(42%) minmax(0, 1fr);
    gap: 4px 14px;
  }
  .values > dt {
    min-width: 5em;
    color: var(--_dim);
  }
  .values > .wide {
    grid-column: 1 / -1;
  }
  .values > dd.wide {
    padding-inline-start: min(10px, 3%);
    border-inline-start: 2px solid var(--_line);
  }
  .items {
    margin: 0;
    padding-inline-start: 1.1em;
    list-style: disc;
  }
  .items.numbered {
    padding-inline-start: min(1.8em, 12%);
    list-style: decimal;
  }
  .items.numbered > li + li {
    margin-top: 6px;
  }
  .items > ::marker {
    color: var(--_dim);
  }
`;
