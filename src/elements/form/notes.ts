import { html, nothing, type TemplateResult } from 'lit';
import { isBlocking, isWarning, type Field } from '../../forms/field.js';
import { numberText } from '../../model/card/number-text.js';
import { textIn } from '../../forms/shape.js';
import { equal, isNumeric, stringify, type Json } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { maskSecretsAt } from '../../model/request/secrets.js';
import { objectIn } from '../../validation/schema.js';
import { labelled, sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { markedText } from '../shared/marked-text.js';
import { translatable, untranslated } from '../shared/translation.js';
import { renderValue } from '../shared/value-list.js';
import type { Editor } from './editor.js';

const SHORT_HELP = 110;
const SHORT_VALUE = 60;

/** A value in a few words. Absent, null and empty each read differently. */
export function shortText(editor: Editor, value: Json | undefined): string {
  if (value === undefined) return editor.translate('formNotSet');
  if (value === null) return editor.translate('formNull');
  if (typeof value === 'boolean') return editor.translate(value ? 'formYes' : 'formNo');
  if (isNumeric(value)) return numberText(value, editor.view.locale);
  if (value === '' || equal(value, []) || equal(value, {})) return editor.translate('formEmpty');
  return typeof value === 'string' ? value : stringify(value);
}

/** What an empty control says of its value. */
export function placeholder(editor: Editor, { value, memory }: Field): string {
  return memory.draft?.problem ? '' : shortText(editor, value);
}

/** A value that a field has or had, with every secret in it masked unless the person has revealed them. */
function masked(editor: Editor, { form, path }: Field, value: Json): Json {
  return editor.props.revealsSecrets ? value : maskSecretsAt(value, form.schema, path);
}

/** A field's value, or its earlier one, to read in full. */
export function fullValue(editor: Editor, field: Field, value: Json, formats = editor.props.formats): unknown {
  const { shape, path } = field;
  return renderValue(masked(editor, field, value), editor.view, { schema: shape.schema, formats, path });
}

/** A field that the person has just added or emptied, or has yet to answer, is not scolded until Confirm is tried. */
function isWaiting(editor: Editor, { value, memory, compared, isDate }: Field): boolean {
  if (editor.revealed) return false;
  if (memory.isChoosing && memory.draft?.problem) return true;
  // A date is emptied part by part, with a message that must not then vanish.
  if (memory.draft) return memory.draft.problem?.code === 'typedNothing' && !(isDate && memory.draft.replaced);
  return value === undefined && (!compared || !!editor.props.editsPayload);
}

export const isInvalid = (editor: Editor, field: Field): boolean => isBlocking(field) && !isWaiting(editor, field);

function messages(editor: Editor, field: Field): TemplateResult[] {
  const { view } = editor;
  const line = (note: LocalizedText, isSoft: boolean, place = ''): TemplateResult => {
    const limit = note.values?.limit;
    const local = limit === undefined ? undefined : numberText(limit, view.locale);
    const text = view.renderText(
      local ? { ...note, message: note.message.replace(String(limit), local), values: { limit: local } } : note,
    );
    return html`<p
      class=${isSoft ? 'notice warn' : 'form-error'}
      part="field-message"
      data-testid=${isSoft ? nothing : 'error'}
    >
      ${place && html`<bdi>${markedText(place)}</bdi>: `}${text}
    </p>`;
  };
  if (!field.locked && isWaiting(editor, field)) return [];
  const problem = !field.locked && field.memory.draft?.problem;
  if (problem) return [line(problem, false)];
  return field.issues
    .slice(0, 10)
    .map((issue) => line(issue, isWarning(field, issue), issue.path.slice(field.path.length).join('.')));
}

/** What a text box does not show of its value. */
function hiddenCharacters(editor: Editor, field: Field): unknown {
  if (editor.masks(field)) return nothing;
  const { value, shape, memory } = field;
  const text = typeof value === 'string' ? value : shape.kind === 'json' ? stringify(value ?? null) : '';
  if (markedText(text) === text) {
    // Not for typed text, which ends with a space after every word.
    const hasOuterSpace = !memory.draft && !text.includes('\n') && text.trim() !== text;
    return hasOuterSpace ? html`<p class="form-echo">${editor.translate('formOuterSpace')}</p>` : nothing;
  }
  return html`<div class="notice warn">
    <bdi>${editor.translate('formHiddenCharacters')}</bdi>
    <div class="form-marked">${foldedText(text, editor.view)}</div>
  </div>`;
}

function help(editor: Editor, { source, shape, memory }: Field): unknown {
  const text = (textIn(objectIn(source).description) ?? textIn(shape.schema.description))?.trim();
  if (!text) return nothing;
  const isLong = text.length > SHORT_HELP + 30;
  const isOpen = !!memory.showsAllHelp;
  const onToggle = (): void => {
    memory.showsAllHelp = !isOpen;
    editor.view.requestUpdate();
  };
  const shown =
    isLong && !isOpen
      ? `${text
          .slice(0, SHORT_HELP)
          .replace(/\s+\S*$/, '')
          .replace(/\s+/g, ' ')}…`
      : text;
  return html`<p class="dim">
    <span class="form-help">${translatable(shown, markedText(shown))}</span>
    ${isLong ? html`<button type="button" class="link" aria-expanded=${isOpen} @click=${onToggle}>${editor.translate(isOpen ? 'formLessHelp' : 'formMoreHelp')}</button>` : nothing}
  </p>`;
}

/** All that describes a field: its messages, how its text was read, and the schema's help. */
export function notes(editor: Editor, field: Field): TemplateResult {
  const echo = field.secret ? undefined : field.memory.draft?.echo;
  return html`<div class="form-notes small" id=${editor.id(field.path, 'notes')}>
    <div aria-live="polite">
      ${messages(editor, field)}${echo ? html`<p class="form-echo">${editor.view.renderText(echo)}</p>` : nothing}
    </div>
    ${field.locked || !field.parent ? nothing : [hiddenCharacters(editor, field), help(editor, field)]}
  </div>`;
}

/** "was 120 · Reset" for a changed value, and the schema's default for one that is not set. */
export function history(editor: Editor, field: Field): unknown {
  const { original, value, label, path, memory } = field;
  const replaceWith = (next: Json | undefined) => (event: Event) => {
    void editor.focus(event.target, path);
    editor.replace(field, next);
  };
  if (field.changed || (field.compared && memory.draft?.problem)) {
    const shown = original === undefined ? original : masked(editor, field, original);
    const formatted = editor.props.originalFormats?.write(path.join('.'), shown);
    const text = formatted ?? shortText(editor, shown);
    const isShort = text.length <= SHORT_VALUE && !/^[[{]|\n/.test(text);
    const isValue = original !== undefined && original !== null && original !== '';
    return html`<div class="form-was small dim">
      ${
        isShort
          ? html`<span
              >${editor.translate('formWas')}
              <span class=${isValue ? '' : 'form-nothing'}
                >${labelled(untranslated(text, formatted ?? markedText(text)), editor.props.formats?.label(path.join('.'), shown))}</span
              ></span
            >`
          : html`<details>
              <summary>${editor.translate('formWasLong')}</summary>
              ${fullValue(editor, field, original!, editor.props.originalFormats)}
            </details>`
      }
      <button
        type="button"
        class="link"
        aria-label=${editor.translate('formResetLabel', { label })}
        @click=${replaceWith(original)}
      >
        ${editor.translate('formReset')}
      </button>
    </div>`;
  }
  const preset = objectIn(field.source).default ?? field.shape.schema.default;
  // An empty default says no more than "Not set" does.
  if (preset === undefined || [value, null, '', [], {}].some((other) => equal(preset, other))) return nothing;
  const shown = masked(editor, field, preset);
  const formatted = editor.props.formats?.write(path.join('.'), shown);
  return html`<button type="button" class="link small" @click=${replaceWith(preset)}>
    ${sentence(editor.translate('formUseDefault'), { value: formatted ?? shortText(editor, shown) }, { draw: formatted ? String : markedText })}
  </button>`;
}
