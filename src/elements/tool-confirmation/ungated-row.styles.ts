import { css } from 'lit';

export const ungatedRowStyles = css`
  .row:has(> .brief) {
    padding-block: 4px;
  }
  .row:has(> .brief ~ :not([hidden])) {
    padding-bottom: 10px;
  }
  .brief {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .opener {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 10px;
    min-width: 0;
    min-height: 28px;
    padding: 0;
    border: 0;
    background: none;
    font-weight: 500;
    text-align: start;
  }
  .opener::before {
    content: '';
    flex: none;
    width: 5px;
    height: 5px;
    border: solid var(--_dim);
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
  }
  .opener[aria-expanded='true']::before {
    rotate: -135deg;
  }
  .opener[aria-expanded='false'] > span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;
