import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isOptional } from '../../forms/edits.js';
import type { Field } from '../../forms/field.js';
import type { Option } from '../../forms/shape.js';
import { equal, stringify, type Json } from '../../model/json/json.js';
import { untranslated } from '../shared/translation.js';
import type { Editor } from './editor.js';
import { isInvalid, shortText } from './notes.js';

/** One entry of a select. Its name is the option's `value`. */
export interface Entry {
  name: string;
  text: string;
  selected: boolean;
  choose(): void;
}

export function optionTags(entries: Entry[]): TemplateResult[] {
  return entries.map(
    ({ name, text, selected }) => html`<option value=${name} .selected=${live(selected)}>${text}</option>`,
  );
}

/** Goes by position, since `1` and `"1"` have the same name. */
export const onSelect =
  (entries: Entry[]) =>
  (event: Event): void =>
    entries[(event.target as HTMLSelectElement).selectedIndex]?.choose();

export function toggle(editor: Editor, field: Field): TemplateResult {
  const { path, value } = field;
  return html`<label class="form-tick">
    <input
      class="form-switch"
      part="field-control"
      type="checkbox"
      role="switch"
      id=${editor.id(path)}
      data-testid=${editor.testId(path)}
      ?data-unset=${typeof value !== 'boolean'}
      aria-labelledby=${editor.id(path, 'label')}
      aria-invalid=${isInvalid(editor, field)}
      aria-describedby="${typeof value === 'boolean' ? '' : editor.id(path, 'state')} ${editor.id(path, 'notes')}"
      .checked=${live(value === true)}
      @change=${(event: Event) => editor.set(field, (event.target as HTMLInputElement).checked)}
    />
    <span id=${editor.id(path, 'state')} class=${typeof value === 'boolean' ? '' : 'dim'}
      >${untranslated(shortText(editor, value))}</span
    >
  </label>`;
}

export const optionName = (value: Json): string => (typeof value === 'string' ? value : stringify(value));

export function optionText(editor: Editor, { path }: Field, { value, title }: Option): string {
  const formatted = editor.props.formats?.write(path.join('.'), value);
  return title ? `${title} (${formatted ?? optionName(value)})` : (formatted ?? shortText(editor, value));
}

export function select(editor: Editor, field: Field): TemplateResult {
  const { path, value, memory } = field;
  const options = [...field.shape.options!];
  if (field.nullable) options.push({ value: null });
  if (value !== undefined && !memory.draft && !options.some((option) => equal(option.value, value)))
    options.push({ value });
  const entries = options.map<Entry>((option) => ({
    name: optionName(option.value),
    text: optionText(editor, field, option),
    selected: !memory.draft && equal(option.value, value),
    choose: () => editor.set(field, option.value),
  }));
  const isUnset = value === undefined || !!memory.draft;
  if (isUnset || isOptional(field)) {
    const text = editor.translate(isOptional(field) ? 'formNotSet' : 'formChoose');
    entries.unshift({
      name: '',
      text,
      selected: isUnset,
      choose: () => isOptional(field) && editor.set(field, undefined),
    });
  }
  const chosen = entries.find((entry) => entry.selected)!.text;
  return html`<select
      class="input ${isUnset || value === null ? 'dim' : ''}"
      part="field-control"
      id=${editor.id(path)}
      data-testid=${editor.testId(path)}
      aria-required=${!!field.required}
      aria-invalid=${isInvalid(editor, field)}
      aria-describedby=${editor.id(path, 'notes')}
      @change=${onSelect(entries)}
    >
      ${optionTags(entries)}
    </select>
    ${chosen.length > 28 ? html`<bdi class="form-in-full dim small" aria-hidden="true">${chosen}</bdi>` : nothing}`;
}
