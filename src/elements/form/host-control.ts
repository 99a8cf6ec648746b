import { html, type TemplateResult } from 'lit';
import type { Field } from '../../forms/field.js';
import type { Editor } from './editor.js';
import { fullValue, shortText } from './notes.js';

/** The host's own control. What it shows is the host's word, so the value that would be sent stands below it. */
export function hostControl(editor: Editor, field: Field): TemplateResult {
  const { path, value } = field;
  return html`<div
      class="form-host"
      role="group"
      tabindex="-1"
      id=${editor.id(path)}
      aria-labelledby=${editor.id(path, 'label')}
      aria-describedby="${editor.id(path, 'value')} ${editor.id(path, 'notes')}"
    >
      <slot name=${editor.testId(path)}></slot>
    </div>
    <div class="small ${value === undefined ? 'dim' : ''}" id=${editor.id(path, 'value')} aria-live="polite">
      ${value === undefined ? shortText(editor, value) : fullValue(editor, field, value)}
    </div>`;
}
