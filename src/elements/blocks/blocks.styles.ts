import { css } from 'lit';

export const styles = css`
  .blocks,
  .blocks .group {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .blocks .group .group {
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_line);
  }
  .blocks .caption {
    display: block;
    font-weight: 600;
  }
  .blocks dl {
    display: grid;
    grid-template-columns: fit-content(42%) minmax(0, 1fr);
    gap: 4px 14px;
  }
  .blocks dt {
    min-width: 5em;
  }
  .blocks :is(dd, .verbatim, .table td > span) {
    white-space: pre-wrap;
  }
  .blocks pre.verbatim {
    padding: 8px 10px;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_soft);
    direction: ltr;
    tab-size: 4;
  }
  .blocks .notice {
    position: relative;
  }
  .blocks img {
    max-width: 100%;
    max-height: 320px;
    border-radius: calc(var(--_radius) * 0.66);
    vertical-align: top;
  }
  .blocks .table {
    overflow-x: auto;
  }
  .blocks .table table {
    width: 100%;
    border-collapse: collapse;
    overflow-wrap: break-word;
  }
  .blocks .table :is(th, td) {
    padding: 5px 0;
    border-bottom: 1px solid var(--_line);
    font-weight: inherit;
    text-align: start;
    vertical-align: top;
  }
  .blocks .table tr > * + * {
    padding-inline-start: 12px;
  }
  .blocks .table tr > .end {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
`;
