import { css } from 'lit';

/**
 * The palette and the base of both elements. Public `--tc-*` variables are read once here, into private ones.
 * Sizes are in pixels and inherited properties are reset, so that a host's CSS cannot distort a card.
 */
export const themeStyles = css`
  :host {
    display: block;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  .root {
    all: initial;
    display: block;
    visibility: inherit;
    /* The reset takes the language too, and Japanese would be drawn with Chinese glyphs. */
    -webkit-locale: inherit;
    color-scheme: var(--tc-color-scheme, light dark);
    --_bg: var(--tc-background, light-dark(#fff, #16181d));
    --_soft: var(--tc-surface, light-dark(#f5f6f8, #20232b));
    --_line: var(--tc-border, light-dark(#e1e4ea, #30343f));
    --_ink: var(--tc-text, light-dark(#171a21, #eceef2));
    --_dim: var(--tc-text-muted, light-dark(#5c6472, #a0a8b7));
    --_fill: var(--tc-accent, light-dark(#3450d6, #93a6ff));
    --_accent: var(--_fill);
    --_on: var(--tc-on-accent, light-dark(#fff, #10131a));
    --_bad: light-dark(#b3261e, #ff9b93);
    --_bad-bg: light-dark(#fdeeed, #3a1f1d);
    --_good: light-dark(#176b3c, #7fd6a2);
    --_good-bg: light-dark(#e9f6ee, #173024);
    --_warn: light-dark(#8a5300, #f3c46b);
    --_warn-bg: light-dark(#fff5e0, #352a12);
    --_edge: light-dark(#858d9c, #737c8d);
    --_radius: var(--tc-radius, 12px);
    --_mono: ui-monospace, 'SF Mono', Menlo, Consolas, monospace;
    font: var(--tc-font-size, 14px) / 1.45 var(--tc-font, system-ui, sans-serif);
    color: var(--_ink);
    overflow-wrap: anywhere;
    -webkit-text-size-adjust: 100%;
  }
  /* A language is loading. English shows only if that takes long. */
  .root[aria-busy='true'] {
    animation: unseen 1s step-end;
  }
  @keyframes unseen {
    from {
      opacity: 0;
    }
  }
  /* An empty field with dir="auto" would run from the left. */
  [dir='auto']:placeholder-shown {
    direction: inherit;
    unicode-bidi: isolate;
  }
  :host([theme='light']) {
    --tc-color-scheme: light;
  }
  :host([theme='dark']) {
    --tc-color-scheme: dark;
  }
  * {
    box-sizing: border-box;
  }
  :where(p, h2, h3, dl, dd, pre) {
    margin: 0;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
    accent-color: var(--_accent);
  }
  button,
  summary {
    cursor: pointer;
  }
  button:disabled {
    cursor: default;
    opacity: 0.5;
  }
  ::placeholder {
    color: var(--_dim);
    opacity: 1;
  }
  a {
    color: var(--_accent);
  }
  code,
  pre {
    font: 0.92em / 1.5 var(--_mono);
  }
  .button {
    padding: 8px 14px;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_bg);
    font-weight: 600;
  }
  .button:enabled:hover {
    border-color: var(--_edge);
  }
  .button.primary {
    border-color: transparent;
    background: var(--_fill);
    color: var(--_on);
    transition: opacity 0.2s;
  }
  .button.danger {
    background: var(--_bad);
    color: light-dark(#fff, #10131a);
  }
  .link {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--_accent);
    font-weight: 500;
    text-align: start;
  }
  .link:enabled:hover {
    text-decoration: underline;
  }
  .input {
    width: 100%;
    min-width: 0;
    padding: 7px 10px;
    border: 1px solid var(--_edge);
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_bg);
  }
  .dim {
    color: var(--_dim);
  }
  .small {
    font-size: 0.9em;
  }
  .tag {
    flex: none;
    padding: 1px 8px;
    border: 1px solid transparent;
    border-radius: 99px;
    background: var(--_soft);
    color: var(--_dim);
    font-size: 0.85em;
    font-weight: 600;
  }
  .notice {
    padding: 8px 10px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_soft);
    white-space: pre-line;
  }
  .bad {
    background: var(--_bad-bg);
    color: var(--_bad);
  }
  .good {
    background: var(--_good-bg);
    color: var(--_good);
  }
  .warn,
  .hidden-char {
    background: var(--_warn-bg);
    color: var(--_warn);
  }
  .notice .link {
    color: inherit;
    text-decoration: underline;
  }
  .hidden-char {
    margin: 0 1px;
    padding: 0 3px;
    border: 1px dashed;
    border-radius: 4px;
    font: 0.8em var(--_mono);
    direction: ltr;
    unicode-bidi: isolate;
  }
  .offscreen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  /* A phone zooms the whole page into a field with smaller text. */
  @media (pointer: coarse) {
    input,
    select,
    textarea {
      font-size: max(1em, 16px);
    }
    .button {
      min-height: 44px;
    }
  }
  /* A printer leaves backgrounds out unless it is told otherwise, and light text would go with them. */
  @media print {
    .root {
      color-scheme: light;
      -webkit-print-color-adjust: exact;
      print-color-adjust: exact;
      --_footer-position: static;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
`;
