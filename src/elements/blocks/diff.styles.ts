import { css } from 'lit';

export const styles = css`
  .blocks .diff {
    position: relative;
    overflow: hidden;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.66);
    font: 0.92em / 1.5 var(--_mono);
  }
  .blocks .diff :is(ins, del, span) {
    display: block;
    text-decoration: none;
  }
  .blocks .diff span {
    padding-block: 1px;
    padding-inline: calc(8px + 2ch) 8px;
    white-space: pre-wrap;
  }
  .blocks .diff span::before {
    content: '';
    display: inline-block;
    width: 2ch;
    margin-inline-start: -2ch;
  }
  .blocks .diff ins span::before {
    content: '+';
  }
  .blocks .diff del span::before {
    content: '−';
  }
  .blocks .diff summary {
    padding: 3px 8px;
    outline-offset: -2px;
    background: var(--_soft);
  }
`;
