import { css } from 'lit';

export const chatStyles = css`
  :host {
    height: 600px;
    max-height: 100dvh;
  }
  :host([mode='launcher' i]) {
    height: auto;
  }
  .root,
  .frame {
    height: 100%;
  }
  .panel {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 1.33);
    background: var(--_bg);
    overflow: hidden;
  }
  /* The browser keeps the message field above a keyboard, so it is the panel's top that gives way. */
  @media screen and (pointer: coarse) {
    .frame:not(.launching):focus-within {
      display: flex;
      flex-direction: column;
      justify-content: flex-end;
    }
    .frame:not(.launching):focus-within .panel {
      max-height: var(--_view-height);
    }
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
    padding-block: 8px;
    padding-inline: 16px 8px;
    border-bottom: 1px solid var(--_line);
  }
  ::slotted([slot='avatar']) {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    margin-inline-end: 4px;
    border-radius: 50%;
    object-fit: cover;
  }
  .bar h2 {
    flex: 1;
    font-size: 1em;
    font-weight: 650;
  }
  .stage {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .scroll {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
    outline-offset: -2px;
  }
  /* Keeps a focused control from under the button that leads to the end. */
  :not(.deciding) > .scroll {
    scroll-padding-bottom: 48px;
  }
  .low {
    --_footer-position: static;
  }
  .prop {
    position: absolute;
    top: 0;
    width: 1px;
    height: 100%;
    pointer-events: none;
  }
  tool-confirmation,
  ::slotted(tool-confirmation) {
    scroll-margin-top: 8px;
  }
  .entries {
    position: relative;
    padding: 16px 16px 4px;
  }
  .opening .entries > :not(.working) {
    visibility: hidden;
  }
  .entries > *,
  .entries > slot:not([name])::slotted(*) {
    margin-bottom: 12px;
  }
  slot[name='greeting'] {
    display: block;
  }
  slot[name='suggestions'] {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  slot[name='suggestions'] .button {
    color: var(--_accent);
    font-weight: 500;
    text-align: start;
  }
  .plain {
    white-space: pre-wrap;
  }
  .user {
    width: fit-content;
    max-width: 85%;
    margin-inline-start: auto;
    padding: 8px 12px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.17);
    border-end-end-radius: calc(var(--_radius) * 0.33);
    background: var(--_fill);
    color: var(--_on);
  }
  .working {
    width: 8px;
    height: 8px;
    margin-top: 6px;
    border-radius: 50%;
    background: var(--_dim);
    animation: pulse 1s infinite alternate;
    forced-color-adjust: none;
  }
  @keyframes pulse {
    to {
      opacity: 0.2;
    }
  }
  .icon {
    width: 20px;
    height: 20px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .round {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    padding: 0;
    border: 1px solid transparent;
    border-radius: 50%;
    background: none;
    color: var(--_dim);
  }
  .round:hover {
    background: var(--_soft);
    color: var(--_ink);
  }
  /* The launcher's own styles are what failed to load. */
  .launching > .fault {
    position: fixed;
    inset-inline-end: 20px;
    bottom: 20px;
    z-index: var(--tc-z-index, 2147483000);
    max-width: 280px;
  }
  .panel > .fault {
    margin: 8px 16px 0;
  }
  .held {
    padding: 4px 16px;
  }
  /* Positioned, it is hit-tested before the transcript. A pointer that rests on Send is tested again in each frame. */
  .composer {
    position: relative;
    display: flex;
    align-items: flex-end;
    gap: 4px;
    margin: 0 16px 16px;
    padding: 4px;
    border: 1px solid var(--_edge);
    border-radius: var(--_radius);
  }
  .composer:has(textarea:focus) {
    border-color: var(--_accent);
    outline: 1px solid var(--_accent);
  }
  .composer textarea {
    flex: 1;
    min-width: 0;
    min-height: 32px;
    margin: 0;
    padding: 6px 8px;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
  }
  .composer textarea:not(:placeholder-shown) ~ .send {
    background: var(--_fill);
    color: var(--_on);
  }
  @media print {
    :host {
      height: auto !important;
      max-height: none !important;
    }
    .panel,
    .stage,
    .scroll {
      display: block;
      overflow: visible;
    }
    .round,
    .composer,
    .tools,
    .prop {
      display: none;
    }
  }
`;
