import { css } from 'lit';

export const launcherStyles = css`
  .frame[popover] {
    all: unset;
    position: fixed;
  }
  .launching .scroll {
    overscroll-behavior: contain;
  }
  .launching .panel,
  .launcher {
    position: fixed;
    inset-inline-end: 20px;
    z-index: var(--tc-z-index, 2147483000);
    box-shadow: 0 8px 32px #1018283d;
  }
  .launching .panel {
    bottom: calc(100% - var(--_view-top, 0px) - var(--_view-height, 100%) + 88px);
    width: min(400px, 100vw - 40px);
    height: min(640px, var(--_view-height, 100dvh) - 108px);
    outline: 0;
    overscroll-behavior: contain;
  }
  .launcher {
    bottom: 20px;
    display: grid;
    place-items: center;
    width: 56px;
    height: 56px;
    padding: 0;
    border: 1px solid transparent;
    border-radius: 50%;
    background: var(--_fill);
    color: var(--_on);
  }
  .launcher .icon,
  .launcher ::slotted(:is(img, svg)) {
    width: 28px;
    height: 28px;
    object-fit: contain;
  }
  .badge {
    position: absolute;
    top: -3px;
    inset-inline-end: -3px;
    min-width: 22px;
    padding: 0 4px;
    border: 2px solid var(--_bg);
    border-radius: 11px;
    background: var(--_bad);
    color: light-dark(#fff, #10131a);
    font-size: 12px;
    font-weight: 700;
    line-height: 18px;
    white-space: nowrap;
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
    .launcher {
      display: none;
    }
  }
`;
