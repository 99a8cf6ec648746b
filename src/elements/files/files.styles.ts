import { css } from 'lit';

export const filesStyles = css`
  .attached,
  .tray ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .attached li {
    max-width: 100%;
  }
  .attached {
    justify-content: flex-end;
    align-items: flex-end;
    max-width: 100%;
  }
  /* The pictures stand above the bubble, which is then the text alone. */
  .user:has(.attached) {
    display: grid;
    gap: 4px;
    justify-items: end;
    padding: 0;
    border: 0;
    background: none;
    grid-template-columns: minmax(0, 1fr);
  }
  .attached + .plain {
    padding: 9px 13px;
    border-radius: inherit;
    background: var(--_fill);
  }
  .attached img,
  .received img {
    display: block;
    max-width: 100%;
    max-height: 240px;
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
  }
  .attached img {
    min-width: 40px;
    min-height: 40px;
    max-height: 180px;
    object-fit: cover;
  }
  .attached li:not(:only-child) img {
    width: 88px;
    height: 88px;
  }
  .file {
    display: flex;
    align-items: center;
    gap: 8px;
    width: fit-content;
    max-width: 100%;
    min-height: 44px;
    padding-block: 4px;
    padding-inline: 10px 12px;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.83);
    background: var(--_soft);
    color: var(--_ink);
    text-align: start;
    text-decoration: none;
  }
  :is(a, button).file:hover {
    border-color: var(--_edge);
  }
  :is(a, button).file .file-name {
    color: var(--_accent);
  }
  .file > .icon {
    flex: none;
    color: var(--_dim);
  }
  .file-text {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    min-width: 0;
    line-height: 1.35;
  }
  .file-name {
    max-width: 100%;
    font-weight: 500;
  }
  .tray {
    flex: none;
    max-height: 50%;
    padding-inline: 16px;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  .tray > *,
  .tray > ul {
    margin-bottom: 8px;
  }
  .tray .file {
    flex: 1 1 150px;
    min-width: 0;
    max-width: min(100%, 240px);
    padding-inline-end: 4px;
  }
  .tray .file-text {
    flex: 1;
  }
  .tray .file-name {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .tray img {
    flex: none;
    width: 36px;
    height: 36px;
    margin-inline-start: -6px;
    border-radius: calc(var(--_radius) * 0.5);
    object-fit: cover;
  }
  .tray .round .icon {
    width: 16px;
  }
  .tray[aria-busy='true'] ~ .composer .attach {
    animation: pulse 0.6s infinite alternate;
  }
  .tray:has(li) ~ .composer .send {
    background: var(--_fill);
    color: var(--_on);
  }
  .composer:has(.attach) textarea {
    padding-inline-start: 0;
  }
  .drop {
    position: absolute;
    inset: 8px;
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--_accent);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_bg) 92%, transparent);
    color: var(--_accent);
    font-weight: 600;
    pointer-events: none;
  }
`;
