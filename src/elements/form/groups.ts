import { html, nothing, type TemplateResult } from 'lit';
import type { Field } from '../../forms/field.js';
import type { Editor } from './editor.js';
import { shortText } from './notes.js';
import { ticks } from './ticks.js';

/** A list or a group, round its `children`. */
export function group(editor: Editor, field: Field, children: unknown): TemplateResult {
  const { path } = field;
  const isBare = !field.children.length && !(field.ticks && Array.isArray(field.value) && field.value.length);
  return html`<div
    class=${field.ticks ? 'form-ticks' : isBare ? 'form-bare' : `form-group form-${field.shape.kind}`}
    role="group"
    tabindex="-1"
    id=${editor.id(path)}
    data-testid=${editor.testId(path)}
    aria-labelledby=${editor.id(path, 'label')}
    aria-describedby=${editor.id(path, 'notes')}
  >
    ${field.ticks ? ticks(editor, field) : nothing}
    ${isBare ? html`<span class="dim">${shortText(editor, field.value)}</span>` : nothing} ${children}
  </div>`;
}

export function removeButton(editor: Editor, field: Field): TemplateResult {
  const label = editor.translate('formRemove', { label: field.label });
  const onClick = (event: Event): void => void editor.focus(event.target, editor.remove(field));
  return html`<button type="button" class="form-remove" aria-label=${label} title=${label} @click=${onClick}>
    ×
  </button>`;
}
