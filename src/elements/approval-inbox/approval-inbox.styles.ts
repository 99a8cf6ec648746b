import { css } from 'lit';

export const inboxStyles = css`
  .root {
    position: relative;
    height: 100%;
  }
  .panel {
    display: flex;
    flex-direction: column;
    height: 100%;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 1.33);
    background: var(--_bg);
    overflow: clip;
    outline: 0;
  }
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    padding-block: 8px;
    padding-inline: 16px 8px;
    border-bottom: 1px solid var(--_line);
    white-space: nowrap;
  }
  h2 {
    font-size: 1em;
    font-weight: 650;
  }
  .bar h2,
  .approver {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .approver {
    flex: 1;
    text-align: end;
  }
  .count {
    background: var(--_fill);
    color: var(--_on);
  }
  .round,
  .emblem {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    color: var(--_dim);
  }
  .round:hover {
    background: var(--_soft);
    color: var(--_ink);
  }
  .body {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    gap: 12px;
    min-height: 0;
    padding: min(16px, 3.5%);
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .body > .notice {
    white-space: normal;
  }
  ol,
  li,
  .recent {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    margin: 0;
    padding: 0;
  }
  li {
    border-radius: var(--_radius);
  }
  .queue > li:not(.waiting) {
    overflow: auto;
    scrollbar-width: thin;
  }
  .recent {
    gap: 8px;
    margin-top: 8px;
  }
  .recent h2 {
    font-size: 0.9em;
    font-weight: 600;
  }
  .more {
    align-self: center;
  }
  .blank,
  .gone {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 2px;
    padding: 16px;
    text-align: center;
  }
  .gone {
    border: 1px dashed var(--_line);
    border-radius: inherit;
  }
  .blank {
    flex: none;
    min-height: 190px;
  }
  .blank:last-child {
    flex-grow: 1;
  }
  .blank p {
    max-width: 34em;
  }
  .emblem {
    width: 44px;
    height: 44px;
    margin-bottom: 8px;
    background: var(--_soft);
  }
  .emblem .icon {
    width: 24px;
    height: 24px;
  }
  [data-state='empty'] .emblem {
    background: var(--_good-bg);
    color: var(--_good);
  }
  [data-state='unavailable'] .emblem {
    background: var(--_warn-bg);
    color: var(--_warn);
  }
  @media (pointer: coarse) {
    .round {
      width: 44px;
      height: 44px;
    }
  }
`;
