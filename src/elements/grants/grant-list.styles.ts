import { css } from 'lit';

export const grantListStyles = css`
  .grants {
    flex: none;
    max-height: 7.5em;
    margin: 4px 16px 8px;
    padding: 4px 10px;
    overflow: hidden auto;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_soft);
    scrollbar-width: thin;
  }
  .grant {
    display: flex;
    align-items: center;
    gap: 12px;
    min-height: 24px;
  }
  .grant > p {
    flex: 1;
    min-width: 0;
    outline: 0;
  }
  .grant b {
    color: var(--_ink);
    font-weight: 600;
  }
  .grant .link {
    flex: none;
    outline-offset: 0;
  }
  .grants .failed {
    color: var(--_bad);
  }
  @media (pointer: coarse) {
    .grant .link {
      min-height: 36px;
    }
  }
`;
