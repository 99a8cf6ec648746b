import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { hasFullYear, joinDateTime, splitDateTime } from '../../forms/date-text.js';
import { readEmpty } from '../../forms/edits.js';
import type { Field } from '../../forms/field.js';
import type { Reading } from '../../forms/reading.js';
import { localized } from '../../forms/strings.js';
import type { Editor } from './editor.js';
import { isInvalid, placeholder } from './notes.js';

/** The browser's control for a date, or for a date and time. */
export function date(editor: Editor, field: Field): TemplateResult {
  const { path, value, original, memory } = field;
  const hasTime = field.shape.schema.format === 'date-time';
  const known = value || original;
  const replaced = memory.draft?.replaced ?? (typeof known === 'string' ? known : '');
  const { local, zone } = splitDateTime(typeof value === 'string' ? value : '');

  const read = ({ value: text, validity }: HTMLInputElement): Reading => {
    if (validity.badInput) return { problem: localized('typedPartOfDate') };
    if (!text) return readEmpty(field);
    if (!hasFullYear(text)) return { problem: localized('typedYear') };
    return { value: hasTime ? joinDateTime(text, replaced) : text };
  };
  const onInput = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    editor.type(field, { ...read(input), text: input.value, replaced });
  };
  // Between empty and half typed the control fires no input event, so each key is checked too, and so is leaving it.
  const onSilentChange = (event: Event): void => {
    const { value: text, validity } = event.target as HTMLInputElement;
    const wasPartial = memory.draft?.problem?.code === 'typedPartOfDate';
    const isStillTyping = validity.badInput && event.type === 'keyup';
    if (!text && validity.badInput !== wasPartial && !isStillTyping) onInput(event);
  };
  const aside = value
    ? zone && editor.translate('formZone', { zone: `UTC${zone.replace('Z', '')}` })
    : placeholder(editor, field);
  return html`<input
      class="input form-date"
      part="field-control"
      type=${hasTime ? 'datetime-local' : 'date'}
      step="1"
      max=${hasTime ? '9999-12-31T23:59:59' : '9999-12-31'}
      id=${editor.id(path)}
      data-testid=${editor.testId(path)}
      aria-required=${!!field.required}
      aria-invalid=${isInvalid(editor, field)}
      aria-describedby=${editor.id(path, 'notes')}
      .value=${live(memory.draft?.text ?? local)}
      @input=${onInput}
      @keyup=${onSilentChange}
      @blur=${onSilentChange}
    />${aside ? html`<span class="dim small">${aside}</span>` : nothing}`;
}
