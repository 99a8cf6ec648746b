import { css } from 'lit';

export const choicesStyles = css`
  .choice-box,
  .choice-list,
  .choice-status {
    position: relative;
    width: 100%;
  }
  .choice-box > .input {
    text-overflow: ellipsis;
    padding-right: 36px;
  }
  /* The box runs as its text does, but the button stays at the form's end. */
  .choice-box:dir(rtl) > .input {
    padding-right: 10px;
    padding-left: 36px;
    text-align: right;
  }
  .choice-toggle {
    position: absolute;
    inset-block: 0;
    inset-inline-end: 0;
    display: grid;
    place-content: center;
    width: 36px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--_dim);
  }
  .choice-toggle::before,
  .choice-chosen::before {
    content: '';
    border: solid;
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
  .choice-toggle::before {
    width: 5px;
    height: 5px;
    translate: 0 -2px;
  }
  .choice-toggle[aria-expanded='true']::before {
    rotate: 225deg;
    translate: 0 2px;
  }
  .choice-list {
    max-height: min(13.5em, 30vh);
    margin-block: 2px;
    padding: 4px;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.66);
    overflow-y: auto;
    overscroll-behavior: contain;
  }
  .choice {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-content: center;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 12px;
    padding: 6px 8px;
    padding-inline-start: 24px;
    border-radius: calc(var(--_radius) * 0.5);
    cursor: pointer;
  }
  .choice-chosen::before {
    position: absolute;
    top: calc(50% - 7px);
    inset-inline-start: 9px;
    width: 4px;
    height: 8px;
    color: var(--_accent);
  }
  .choice[aria-selected='true'] {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
    background: var(--_soft);
  }
  .choice-status:not(:has(p:not(.offscreen))),
  .choice-value:not(:has(*)) {
    position: absolute;
  }
  @media (hover: hover) {
    .choice:hover {
      background: var(--_soft);
    }
  }
  @media (pointer: coarse) {
    .choice {
      min-height: 44px;
    }
  }
`;
