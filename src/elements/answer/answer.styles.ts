import { css } from 'lit';
import { valueListStyles } from '../shared/value-list.styles.js';

export const answerStyles = css`
  ${valueListStyles}
  .answer {
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
    overflow: hidden;
  }
  .finding {
    padding: 10px 14px 12px;
  }
  .finding + * {
    border-top: 1px solid var(--_line);
  }
  .finding h3 {
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--_dim);
    font-weight: 600;
  }
  /* The mark empties as certainty falls, so that the kinds differ by more than colour. */
  .finding h3::before {
    content: '';
    width: 7px;
    height: 7px;
    border: 1.5px solid;
    border-radius: 50%;
  }
  [data-kind='observation'] h3::before {
    background: currentColor;
  }
  [data-kind='interpretation'] h3::before {
    background: linear-gradient(90deg, currentColor 50%, transparent 50%);
  }
  [data-kind='hypothesis'] h3 {
    color: var(--_warn);
  }
  [data-kind='missing'] {
    background: var(--_soft);
  }
  [data-kind='missing'] h3::before {
    border-style: dashed;
    border-radius: 0;
  }
  .claim {
    margin-top: 4px;
  }
  .doubt {
    color: var(--_warn);
  }
  .cite {
    min-height: 24px;
    margin-block: 1px;
    margin-inline-end: 4px;
    padding: 1px 9px;
    border: 1px solid var(--_line);
    border-radius: 12px;
    background: var(--_bg);
    font-size: 0.85em;
    font-weight: 600;
    text-align: start;
  }
  .cite.leads {
    border-color: transparent;
    background: color-mix(in srgb, var(--_accent) 10%, var(--_bg));
    color: var(--_accent);
  }
  .cite:hover,
  .cite[aria-expanded='true'] {
    border-color: currentColor;
  }
  .fact {
    margin-top: 6px;
    padding: 8px 10px;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.66);
  }
  .remark {
    padding: 6px 14px;
  }
  .remark:not(.warn) {
    color: var(--_dim);
  }
  .context {
    max-width: 85%;
    margin-block-start: -8px;
    margin-inline-start: auto;
  }
  .context summary {
    width: fit-content;
    margin-inline-start: auto;
    padding: 3px 10px;
    border-radius: 12px;
    background: var(--_soft);
    color: var(--_dim);
  }
  .providers {
    margin: -12px 16px 4px;
  }
  .providers summary {
    padding: 3px 4px;
  }
  .providers ul {
    margin: 0;
    padding: 0 4px 4px;
  }
  .providers li {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 8px;
    padding-block: 2px;
  }
`;
