import { buttonRules, css } from '../assistant-chat/launcher-button.js';

/**
 * The button's own rules, and what it takes from the theme. The real button is held back while this one is there.
 * On a host's accent the icon is black or white, whichever reads better.
 */
export const standInRules = css`
  ${buttonRules}
  .root .launcher[aria-expanded='false'] {
    display: none;
  }
  .early {
    all: initial;
    display: block;
    visibility: inherit;
    color-scheme: var(--tc-color-scheme, light dark);
    --_bg: var(--tc-background, light-dark(#fff, #16181d));
    --_fill: var(--tc-accent, light-dark(#3450d6, #93a6ff));
    --_on: var(--tc-on-accent, var(--_contrast, light-dark(#fff, #10131a)));
    --_bad: light-dark(#b3261e, #ff9b93);
    font: var(--tc-font-size, 14px) / 1.45 var(--tc-font, system-ui, sans-serif);
    @supports (color: lch(from red l 0 0)) {
      --_contrast: lch(from var(--tc-accent) calc((49.5 - l) * 1000) 0 0);
    }
    * {
      box-sizing: border-box;
    }
    button {
      font: inherit;
      cursor: pointer;
    }
    [aria-busy='true'] {
      cursor: progress;
    }
    :focus-visible {
      outline: 2px solid var(--_fill);
      outline-offset: 2px;
    }
    svg {
      fill: none;
      stroke: currentColor;
      stroke-width: 1.8;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
    ::slotted(*) {
      /* placeholder.css hides the children of an element that is not yet defined. */
      display: block !important;
    }
    p {
      margin: 0;
      padding: 8px 10px;
      border-radius: 8px;
      background: light-dark(#fdeeed, #3a1f1d);
      color: var(--_bad);
    }
    p button {
      margin-inline: 8px;
    }
    p:has(+ .launcher) {
      position: fixed;
      inset-inline-end: 20px;
      bottom: 88px;
      z-index: var(--tc-z-index, 2147483000);
      max-width: 280px;
    }
  }
`;
