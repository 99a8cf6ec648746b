import { css } from 'lit';

export const styles = css`
  .markdown {
    min-width: 0;
    white-space: normal;
  }
  .markdown > div {
    contain-intrinsic-block-size: auto 9999px;
  }
  /* Under a resting pointer, each frame hit-tests every scroller that is not skipped. Once it ends, nothing is. */
  .markdown.streaming > div:not(:last-child) {
    content-visibility: auto;
  }
  .markdown > div > div {
    contain: layout style;
  }
  /* A finished group that is out of view is then not painted again. It would clip a focus ring, so this ends too. */
  .markdown.streaming > div > div:not(:last-child) {
    contain: content;
  }
  .markdown :is(p, ul, ol, blockquote, hr, .code, div.scroller) {
    margin: 0.65em 0 0;
  }
  .markdown .heading {
    margin: 1em 0 0;
    font-size: 1em;
    font-weight: 650;
  }
  .markdown:not(.on-card) :is(.depth-1, .depth-2) {
    font-size: 1.12em;
  }
  .markdown li,
  .markdown li > :is(ul, ol) {
    margin-top: 0.25em;
  }
  .markdown > :first-child > :first-child > :first-child,
  .markdown :is(li, blockquote):not(.code) > :first-child {
    margin-top: 0;
  }
  .markdown :is(ul, ol) {
    padding-inline-start: 1.7em;
  }
  .markdown :is(ul, ol).sliced {
    margin: 0;
    contain: layout style;
  }
  .markdown ol:is(.sliced, .wide) {
    padding-inline-start: 3.2em;
  }
  .markdown ul > .task {
    list-style: none;
  }
  .markdown input {
    margin: 0;
    margin-inline-end: 0.5em;
    vertical-align: -0.12em;
  }
  .markdown ul > .task > p > input {
    margin-inline-start: -1.45em;
  }
  .markdown blockquote {
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_line);
    color: var(--_dim);
  }
  .markdown hr {
    border: 0;
    border-top: 1px solid var(--_line);
  }
  .markdown img {
    max-width: 100%;
    border-radius: 6px;
  }
  .markdown :not(pre) > code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--_soft);
    unicode-bidi: plaintext;
  }
  .markdown .formula {
    font: 0.92em / 1.5 var(--_mono);
    white-space: pre-wrap;
  }
  .markdown sup {
    line-height: 0;
  }
  .markdown .scroller {
    overflow-x: auto;
    outline-offset: -2px;
  }
  .markdown .code {
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_soft);
  }
  .markdown .code > div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 2px 10px 0;
    color: var(--_dim);
    font-size: 0.9em;
    user-select: none;
  }
  .markdown pre {
    padding: 0 10px 8px;
    border-radius: inherit;
    direction: ltr;
    white-space: normal;
    tab-size: 4;
  }
  .markdown pre code {
    font: inherit;
  }
  /* As inline blocks, slices are laid out apart and add no line break to copied text. */
  .markdown pre code > span,
  .markdown p.sliced > span {
    display: inline-block;
    width: 100%;
    vertical-align: top;
    contain: layout style;
  }
  .markdown pre code > span {
    width: max-content;
    min-width: 100%;
    white-space: pre;
  }
  .markdown.on-card pre code > span {
    width: 100%;
  }
  .markdown.on-card :is(pre code > span, bdi) {
    white-space: pre-wrap;
  }
  .markdown table {
    border-collapse: collapse;
    overflow-wrap: break-word;
  }
  .markdown :is(th, td) {
    padding: 5px 0;
    padding-inline-end: 16px;
    border-bottom: 1px solid var(--_line);
    text-align: start;
    vertical-align: top;
  }
  .markdown th {
    font-weight: 600;
  }
  .markdown .center {
    text-align: center;
  }
  .markdown .right {
    text-align: end;
  }
  .markdown table.sliced,
  .markdown table.sliced > * {
    display: block;
  }
  .markdown table.sliced tbody {
    contain: content;
  }
  .markdown table.sliced tr {
    display: grid;
    grid-template-columns: var(--_columns);
  }
`;
