import { css } from 'lit';

/** They follow the form's own styles, some of which they override. */
export const structureStyles = css`
  .form-parent {
    grid-template-areas: 'label tools' 'notes notes' 'control control';
  }
  .form-parent > .form-notes p {
    margin: 0 0 4px;
  }
  .form .form-date {
    width: auto;
    max-width: 100%;
  }
  .form-remove {
    flex: none;
    width: 28px;
    height: 28px;
    padding: 0;
    border: 0;
    border-radius: 6px;
    background: none;
    color: var(--_dim);
    font-size: 18px;
    line-height: 1;
  }
  .form-remove:hover {
    background: var(--_bad-bg);
    color: var(--_bad);
  }
  .form-object {
    padding-inline-start: min(12px, 4%);
    border-inline-start: 2px solid var(--_line);
  }
  .form-array {
    gap: 4px;
  }
  .form-item {
    grid-template-areas: 'control tools' 'notes notes';
    align-items: start;
    column-gap: 4px;
  }
  .form-item > .form-tools {
    align-items: center;
    margin-top: 6px;
  }
  .form-card {
    margin-bottom: 4px;
    padding: 6px min(12px, 4%) 12px;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_radius) * 0.75);
  }
  .form-card > .form-label {
    color: var(--_dim);
  }
  .form-card > * > .form-object {
    padding: 0;
    border: 0;
  }
  .form-bare,
  .form-ticks {
    flex-wrap: wrap;
  }
  .form-namer .button {
    flex: none;
  }
  .form-add::before {
    content: '+ ' / '';
  }
  .form-chip {
    padding: 2px 10px;
    border: 1px solid var(--_line);
    border-radius: 15px;
  }
  .form-chip:has(:checked) {
    border-color: var(--_accent);
    background: color-mix(in srgb, var(--_accent) 10%, transparent);
  }
`;
