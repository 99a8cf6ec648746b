import { css } from 'lit';

export const formStyles = css`
  .form,
  .form-group {
    display: grid;
    /* Only locked values use the columns, which are those of the list that the form replaces. */
    grid-template-columns: fit-content(42%) minmax(0, 1fr);
    gap: 12px 14px;
  }
  .form > *,
  .form-group > *,
  .form-locked > * {
    grid-column: 1 / -1;
  }
  .form,
  .form [role='group'] {
    outline: 0;
  }
  .form-row {
    position: relative;
    display: grid;
    grid-template: 'label tools' 'control control' 'notes notes' / minmax(0, 1fr) fit-content(60%);
    align-items: center;
    column-gap: 8px;
  }
  .form-label {
    min-height: 24px;
    grid-area: label;
    padding: 2px 0;
    font-size: 0.93em;
    font-weight: 600;
  }
  .form-required {
    margin-inline-start: 3px;
    color: var(--_dim);
  }
  .form-tools {
    grid-area: tools;
    display: flex;
    gap: 4px;
    min-width: 0;
  }
  .form-control {
    grid-area: control;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 10px;
    margin-top: 2px;
  }
  .form-row > .form-notes {
    grid-area: notes;
  }
  .form > .form-notes:not(:has(p)) {
    position: absolute;
  }
  .form-notes :is(p, .notice) {
    margin-top: 4px;
    white-space: normal;
  }
  .form-notes .link {
    min-height: 0;
  }
  .form-help {
    white-space: pre-line;
  }
  .form-marked {
    color: var(--_ink);
  }
  .form-error {
    color: var(--_bad);
    font-weight: 500;
  }
  .form-echo {
    color: var(--_accent);
  }
  .form .input:focus-visible {
    outline-offset: -1px;
  }
  .form .input[aria-invalid='true'] {
    border-color: var(--_bad);
    outline-color: var(--_bad);
  }
  .form ::placeholder,
  .form-nothing {
    font-style: italic;
  }
  .form select {
    padding-inline-end: 28px;
    text-overflow: ellipsis;
    cursor: pointer;
  }
  .form option {
    background: var(--_bg);
    color: var(--_ink);
  }
  .form-in-full,
  .form-host,
  .form-box,
  .form-group,
  .form-ticks {
    width: 100%;
  }
  /* An unseen copy of the text gives the box its size. */
  .form-box {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .form-box > *,
  .form-box::after {
    grid-area: 1 / 1;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    resize: none;
  }
  .form-box::after {
    content: attr(data-text) ' ';
    padding: 8px 11px;
    visibility: hidden;
    overflow: hidden;
  }
  .form-long::after {
    max-height: 18em;
  }
  .form-long > * {
    resize: vertical;
    min-height: 100%;
  }
  .form-number {
    width: auto;
    min-width: 8.5em;
    font-variant-numeric: tabular-nums;
  }
  .form-number > * {
    contain: inline-size;
  }
  .form-json {
    font: 0.92em / 1.55 var(--_mono);
  }
  .form .form-secret {
    flex: 1 1 60%;
    width: auto;
  }
  .form-masked > * {
    -webkit-text-security: disc;
  }
  .form-in-format {
    font-variant-numeric: tabular-nums;
  }
  .form-was {
    display: flex;
    align-items: baseline;
    gap: 8px;
    min-width: 0;
  }
  .form-was .link {
    flex: none;
  }
  .form-picker {
    field-sizing: content;
    min-width: 0;
    max-width: 100%;
    min-height: 24px;
    padding: 0 8px;
    border: 0;
    border-radius: 6px;
    background: var(--_soft);
    color: var(--_dim);
  }
  .form > .form-picker {
    justify-self: start;
  }
  .form-row:not(:hover, :focus-within) > * > .form-quiet {
    opacity: 0;
  }
  .form-bare,
  .form-ticks,
  .form-namer,
  .form-tick {
    display: flex;
    align-items: center;
    gap: 6px 8px;
  }
  .form .link {
    justify-self: start;
  }
  .form-tick {
    min-height: 28px;
    cursor: pointer;
  }
  .form-tick input {
    flex: none;
    margin: 0;
    cursor: inherit;
  }
  @media (forced-colors: none) {
    /* The arrow is drawn, since a strict CSP refuses a data: image. */
    .form select {
      --_side: right;
      appearance: none;
      background-image: conic-gradient(from -45deg at 50% 100%, var(--_dim) 90deg, transparent 0);
      background-position: var(--_side) 10px center;
      background-size: 9px 4.5px;
      background-repeat: no-repeat;
    }
    .form select:dir(rtl) {
      --_side: left;
    }
    .form-switch {
      appearance: none;
      width: 36px;
      height: 20px;
      border-radius: 10px;
      background: radial-gradient(circle, var(--_bg) 7.5px, transparent 8px) 0 / 20px no-repeat var(--_edge);
      transition: background 0.15s;
    }
    .form-switch:checked {
      background-color: var(--_accent);
      background-position: 100%;
    }
    .form-switch:dir(rtl) {
      scale: -1 1;
    }
    .form-switch[data-unset] {
      border: 1px dashed var(--_edge);
      background: radial-gradient(circle, var(--_edge) 4.5px, transparent 5px) 50% / 20px no-repeat;
    }
  }
  .form-locked,
  .form-locked > .values {
    display: grid;
    grid-template-columns: subgrid;
  }
  .form-locked + .form-locked {
    margin-top: -6px;
  }
  @media (pointer: coarse) {
    .form-box {
      font-size: max(1em, 16px);
    }
  }
`;
