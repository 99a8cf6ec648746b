import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isOptional, readEmpty, withTick } from '../../forms/edits.js';
import type { Field } from '../../forms/field.js';
import { readNumber } from '../../forms/number-text.js';
import { numberText } from '../../model/number-text.js';
import type { Reading } from '../../forms/reading.js';
import type { Option } from '../../forms/shape.js';
import { joinDateTime, keepLineEndings, readJson, splitDateTime, withLineFeeds } from '../../forms/typed-text.js';
import { note } from '../../forms/words.js';
import { equal, isNumeric, stringify, type Json } from '../../model/json.js';
import { listIn } from '../../validation/schema.js';
import { markedText } from '../shared/marked-text.js';
import type { Editor } from './editor.js';
import { isInvalid, shortText } from './notes.js';

const PROSE_KEY = /body|content|description|message|comment|notes?$|text|script|code$|sql|query|prompt/i;
const KEYBOARDS: Record<string, string> = { email: 'email', uri: 'url', url: 'url' };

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

function placeholder(editor: Editor, { value, memory }: Field): string {
  return memory.draft?.problem ? '' : shortText(editor, value);
}

/** The text in a field's box. */
function boxText(editor: Editor, { value, shape, memory }: Field): string {
  if (memory.draft) return memory.draft.text;
  if (value === undefined || value === null) return '';
  if (shape.kind === 'json') return stringify(value, '  ');
  return isNumeric(value) ? numberText(value, editor.view.locale) : withLineFeeds(value as string);
}

function readBox(editor: Editor, field: Field, text: string): Reading {
  const { kind } = field.shape;
  if (!(kind === 'string' ? text : text.trim())) return readEmpty(field);
  if (kind === 'json') return readJson(text, field.label);
  if (kind === 'number') return readNumber(text, editor.view.locale);
  const { original, value } = field;
  if (typeof original === 'string' && withLineFeeds(original) === text) return { value: original };
  return { value: keepLineEndings((value as string | null) ?? '', text) };
}

/**
 * Text, numbers and JSON share a box that grows with what it holds. An `<input>` would cut off
 * a long value and drop line breaks, and a number input would round long digits and guess at commas.
 */
function box(editor: Editor, field: Field): TemplateResult {
  const { path, shape, original } = field;
  const { kind, schema } = shape;
  const text = boxText(editor, field);
  const lines = text.split('\n').length;
  const isProse = PROSE_KEY.test(String(path.at(-1))) && !/(?:id|code|type)$/i.test(String(path.at(-1)));
  const multiline =
    kind === 'json' ||
    (kind === 'string' && (lines > 1 || isProse || (typeof original === 'string' && original.length > 80)));
  const isLong = lines > 12 || text.length > 600;
  // A phone's number pad has no minus key.
  const isUnsigned = Number(schema.minimum ?? schema.exclusiveMinimum) >= 0;
  const keyboard = kind === 'number' ? isUnsigned && 'decimal' : KEYBOARDS[schema.format as string];

  const onInput = (event: Event): void => {
    const typed = (event.target as HTMLTextAreaElement).value;
    editor.type(field, { ...readBox(editor, field, typed), text: typed });
  };
  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !multiline && !event.isComposing && !(event.shiftKey && kind === 'string'))
      event.preventDefault();
  };
  return html`<div class="form-box form-${kind} ${isLong ? 'form-long' : ''}" data-text=${text.slice(0, 2000)}>
      <textarea
        class="input"
        rows="1"
        id=${editor.id(path)}
        data-testid=${editor.testId(path)}
        dir=${kind !== 'string' ? 'ltr' : text ? 'auto' : nothing}
        inputmode=${keyboard || nothing}
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        placeholder=${text ? nothing : placeholder(editor, field)}
        aria-multiline=${multiline}
        aria-required=${!!field.required}
        aria-invalid=${isInvalid(editor, field)}
        aria-describedby=${editor.id(path, 'notes')}
        .value=${live(text)}
        @input=${onInput}
        @keydown=${onKeydown}
      ></textarea>
    </div>
    ${isLong ? html`<bdi class="dim small">${editor.say('formLength', { n: lines, characters: text.length })}</bdi>` : nothing}`;
}

function date(editor: Editor, field: Field): TemplateResult {
  const { path, value, original, memory } = field;
  const hasTime = field.shape.schema.format === 'date-time';
  const known = value || original;
  const parts = splitDateTime(typeof known === 'string' ? known : '');
  const { zone } = parts;
  const { suffix } = memory.draft ?? parts;

  const onInput = (event: Event): void => {
    const { value: text, validity } = event.target as HTMLInputElement;
    // A half-typed date fires no input event, so leaving the control is checked too.
    if (event.type === 'blur' && (text || validity.badInput === (memory.draft?.problem?.code === 'typedPartOfDate')))
      return;
    if (validity.badInput || text.indexOf('-') > 4)
      return editor.type(field, { text, suffix, problem: note('typedPartOfDate') });
    editor.type(field, {
      ...(text ? { value: hasTime ? joinDateTime(text, suffix) : text } : readEmpty(field)),
      text,
      suffix,
    });
  };
  const aside = value
    ? zone && editor.say('formZone', { zone: `UTC${zone.replace('Z', '')}` })
    : placeholder(editor, field);
  return html`<input
      class="input form-date"
      type=${hasTime ? 'datetime-local' : 'date'}
      step="1"
      max=${hasTime ? '9999-12-31T23:59:59' : '9999-12-31'}
      id=${editor.id(path)}
      data-testid=${editor.testId(path)}
      aria-required=${!!field.required}
      aria-invalid=${isInvalid(editor, field)}
      aria-describedby=${editor.id(path, 'notes')}
      .value=${live(memory.draft?.text ?? (value ? parts.local : ''))}
      @input=${onInput}
      @blur=${onInput}
    />${aside ? html`<span class="dim small">${aside}</span>` : nothing}`;
}

function toggle(editor: Editor, field: Field): TemplateResult {
  const { path, value } = field;
  return html`<label class="form-tick">
    <input
      class="form-switch"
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
      >${shortText(editor, value)}</span
    >
  </label>`;
}

const optionName = (value: Json): string => (typeof value === 'string' ? value : stringify(value));

function optionText(editor: Editor, { value, title }: Option): string {
  return title ? `${title} (${optionName(value)})` : shortText(editor, value);
}

function select(editor: Editor, field: Field): TemplateResult {
  const { path, value, memory } = field;
  const options = [...field.shape.options!];
  if (field.nullable) options.push({ value: null });
  if (value !== undefined && !memory.draft && !options.some((option) => equal(option.value, value)))
    options.push({ value });
  const entries = options.map<Entry>((option) => ({
    name: optionName(option.value),
    text: optionText(editor, option),
    selected: !memory.draft && equal(option.value, value),
    choose: () => editor.set(field, option.value),
  }));
  const isUnset = value === undefined || !!memory.draft;
  if (isUnset || isOptional(field)) {
    const text = editor.say(isOptional(field) ? 'formNotSet' : 'formChoose');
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

/** A checkbox for each option of a list. */
export function ticks(editor: Editor, field: Field): TemplateResult {
  const tick = (option: Option): TemplateResult =>
    html`<label class="form-tick form-chip">
      <input
        type="checkbox"
        data-testid=${editor.testId([...field.path, optionName(option.value)])}
        .checked=${live(listIn(field.value).some((item) => equal(item, option.value)))}
        @change=${(event: Event) => editor.set(field, withTick(field, option, (event.target as HTMLInputElement).checked))}
      />
      <bdi>${markedText(optionText(editor, option))}</bdi>
    </label>`;
  return html`${field.ticks!.map(tick)}`;
}

/** The control of a field that has no children. */
export function control(editor: Editor, field: Field): TemplateResult {
  if (field.shape.kind === 'boolean') return toggle(editor, field);
  if (field.shape.kind === 'choice') return select(editor, field);
  return field.isDate ? date(editor, field) : box(editor, field);
}
