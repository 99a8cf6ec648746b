import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Field } from '../../forms/field.js';
import { markedText } from '../shared/marked-text.js';
import { translatable, untranslated } from '../shared/translation.js';
import { box } from './box.js';
import { structuresChunk } from './chunks.js';
import { select, toggle } from './controls.js';
import type { Editor } from './editor.js';
import { hostControl } from './host-control.js';
import { fullValue, history, isInvalid, notes, shortText } from './notes.js';
import { picker } from './picker.js';

/** The key of a map is data. Any other label is a name for people. */
const labelText = ({ label, path }: Field): unknown =>
  (label === path.at(-1) ? untranslated : translatable)(label, markedText(label));

const holdsFields = ({ control, shape }: Field): boolean =>
  !control && (shape.kind === 'array' || shape.kind === 'object');

/** Whether a form has more than a fixed set of texts, numbers, switches and selects. */
export const hasStructure = ({ extensible, children }: Field): boolean =>
  !!extensible || children.some((child) => !child.locked && (holdsFields(child) || child.isDate));

function lockedRow(editor: Editor, field: Field): unknown {
  const { value } = field;
  if (value === undefined && !field.issues.length) return nothing;
  return html`<div class="form-locked" title=${editor.translate('formLocked')}>
    <dl class="values">
      <dt>${labelText(field)}</dt>
      <dd>${value === undefined ? shortText(editor, value) : fullValue(editor, field, value)}</dd>
    </dl>
    ${field.issues.length ? notes(editor, field) : nothing}
  </div>`;
}

/** The fields inside a list or a group, and the means to see and to add more. */
export function children(editor: Editor, field: Field): TemplateResult {
  // An item from further down, such as one with a fault, must not pass for the next in the list.
  const gap = field.shape.kind === 'array' ? field.children.findIndex(({ path }, index) => path.at(-1) !== index) : -1;
  const beforeFold = field.children.at(gap > 0 ? gap - 1 : -1);
  const showRest = (event: Event): void => {
    field.memory.showsAllChildren = true;
    void editor.focus(event.target, beforeFold!.path);
  };
  const foldButton = (): unknown =>
    html`<button type="button" class="link" @click=${showRest}>
      ${editor.translate('formShowRest', { n: field.folded })}
    </button>`;
  // Keyed by memory: an item keeps its control as the list shifts, and a reset field gets a fresh one.
  return html`${repeat(
    field.children,
    (child) => child.memory,
    (child) => [
      child.locked ? lockedRow(editor, child) : row(editor, child),
      field.folded && child === beforeFold ? foldButton() : nothing,
    ],
  )}
  ${structuresChunk.module?.adder(editor, field)}`;
}

function wholeControl(editor: Editor, field: Field): unknown {
  if (field.control === 'host') return hostControl(editor, field);
  if (field.control) return editor.props.choices!.render(editor, field, () => isInvalid(editor, field));
  if (field.shape.kind === 'boolean') return toggle(editor, field);
  if (field.shape.kind === 'choice') return select(editor, field);
  return field.isDate ? structuresChunk.module!.date(editor, field) : box(editor, field);
}

function row(editor: Editor, field: Field): TemplateResult {
  const { path } = field;
  const isGroup = holdsFields(field);
  const isItem = typeof path.at(-1) === 'number';
  const classes = ['form-row', isGroup && 'form-parent', isItem && (isGroup ? 'form-card' : 'form-item')];
  const body = html`<div class="form-control">
    ${isGroup ? structuresChunk.module!.group(editor, field, children(editor, field)) : wholeControl(editor, field)}${history(editor, field)}
  </div>`;
  const tools = html`<div class="form-tools">
    ${field.control ? nothing : picker(editor, field)}${isItem ? structuresChunk.module!.removeButton(editor, field) : nothing}
  </div>`;
  return html`<div class=${classes.filter(Boolean).join(' ')} part="field">
    <label
      class=${isItem && !isGroup ? 'offscreen' : 'form-label'}
      part="field-label"
      id=${editor.id(path, 'label')}
      for=${isGroup || field.control === 'host' ? nothing : editor.id(path)}
    >
      ${labelText(field)}${field.required ? html`<span class="form-required" title=${editor.translate('formRequired')} aria-hidden="true">*</span>` : nothing}
      ${field.required && isGroup ? html`<span class="offscreen">${editor.translate('formRequired')}</span>` : nothing}</label
    >
    ${isGroup ? nothing : body}${tools}${notes(editor, field)}${isGroup ? body : nothing}
  </div>`;
}
