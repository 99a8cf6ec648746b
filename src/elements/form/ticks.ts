import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { withTick } from '../../forms/edits.js';
import type { Field } from '../../forms/field.js';
import type { Option } from '../../forms/shape.js';
import { listIn } from '../../validation/schema.js';
import { identity } from '../../validation/value-rules.js';
import { markedText } from '../shared/marked-text.js';
import type { Editor } from './editor.js';
import { optionName, optionText } from './controls.js';

/** A checkbox for each option of a list. */
export function ticks(editor: Editor, field: Field): TemplateResult {
  const chosen = new Set(listIn(field.value).map(identity));
  const tick = (option: Option): TemplateResult =>
    html`<label class="form-tick form-chip">
      <input
        type="checkbox"
        part="field-control"
        data-testid=${editor.testId([...field.path, optionName(option.value)])}
        .checked=${live(chosen.has(identity(option.value)))}
        @change=${(event: Event) => editor.set(field, withTick(field, option, (event.target as HTMLInputElement).checked))}
      />
      <bdi
        >${editor.props.formats?.write(field.path.join('.'), option.value) ?? markedText(optionText(editor, field, option))}</bdi
      >
    </label>`;
  return html`${field.ticks!.map(tick)}`;
}
