// The look of the floating button. `loader.js` draws it too, so nothing here may import Lit.

/** The tag has the rules formatted and minified. */
export const css = String.raw;

export const BUBBLE_PATH =
  'M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-5l-4 3v-3H7a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3zm2 6 2 2 4-4';

export const buttonRules = css`
  .frame[popover] {
    all: unset;
    position: fixed;
  }
  .launching .panel,
  .launcher {
    position: fixed;
    inset-inline-end: 20px;
    z-index: var(--tc-z-index, 2147483000);
    box-shadow: 0 8px 32px #1018283d;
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
  @media print {
    .launcher {
      display: none;
    }
  }
`;
