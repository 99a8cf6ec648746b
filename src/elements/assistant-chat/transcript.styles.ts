import { css } from 'lit';

/** For what an empty chat never draws. */
export const transcriptStyles = css`
  .tools {
    height: 24px;
    margin-bottom: -8px;
  }
  @media (hover: hover) {
    .assistant:not(:hover, :focus-within) .tools {
      opacity: 0;
    }
  }
  .reasoning summary {
    width: fit-content;
    min-height: 24px;
  }
  .reasoning p {
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_line);
  }
  .error {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 12px;
  }
  /* A long link goes below the text, rather than squeeze it. */
  .error > span {
    flex: 1 1 16em;
  }
  .update {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 6px 12px;
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
  }
  .earlier {
    display: block;
    margin-inline: auto;
  }
  .jump .round {
    position: absolute;
    inset-inline-start: 50%;
    bottom: 12px;
    z-index: 1;
    margin-inline-start: -16px;
    border-color: var(--_line);
    background: var(--_bg);
    box-shadow: 0 2px 8px #10182826;
  }
  /* A waiting card's footer sticks to the bottom, at any height. */
  .deciding .jump .round {
    top: 8px;
  }
`;
