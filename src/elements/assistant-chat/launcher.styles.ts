import { css } from 'lit';
import { buttonStyles } from './launcher-button.styles.js';

export const launcherStyles = css`
  ${buttonStyles}
  .launching .scroll {
    overscroll-behavior: contain;
  }
  .launching .panel {
    bottom: calc(100% - var(--_view-top, 0px) - var(--_view-height, 100%) + 88px);
    width: min(400px, 100vw - 40px);
    height: min(640px, var(--_view-height, 100dvh) - 108px);
    outline: 0;
    overscroll-behavior: contain;
  }
  @media (max-width: 480px), (max-height: 480px) {
    .launching .panel {
      inset: var(--_view-top, 0) 0 auto;
      width: auto;
      height: var(--_view-height, 100dvh);
      border: 0;
      border-radius: 0;
    }
    .launcher[aria-expanded='true'] {
      display: none;
    }
  }
  @media print {
    .launching .panel {
      position: static;
      width: auto;
      height: auto;
      box-shadow: none;
    }
  }
`;
