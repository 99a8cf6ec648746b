import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Field } from '../../forms/field.js';
import { Memory } from '../../forms/memory.js';
import { newValue } from '../../forms/new-item.js';
import { attempt } from '../../forms/shape.js';
import { localized } from '../../forms/strings.js';
import { isObject, valueAt, type Json } from '../../model/json/json.js';
import { itemSchema, listIn, propertySchemas } from '../../validation/schema.js';
import type { Editor } from './editor.js';
import type { strings } from './strings.js';

/** Adds an item or a key that `source` describes, and moves the focus there. */
function add(editor: Editor, field: Field, step: string | number, source: Json | undefined, { target }: Event): void {
  const memory = new Memory();
  void editor.focus(target, editor.add(field, step, newValue(field, source, memory), memory));
}

function addButton(
  editor: Editor,
  field: Field,
  code: keyof typeof strings,
  onClick: (event: Event) => void,
): TemplateResult {
  return html`<button
    type="button"
    class="link form-add"
    data-testid=${editor.testId(field.path).replace('field', 'add')}
    @click=${onClick}
  >
    ${editor.translate(code)}
  </button>`;
}

/** Asks for the name of a new key. */
function namer(editor: Editor, field: Field, typed: string): TemplateResult {
  const name = typed.trim();
  const isTaken = valueAt(field.value, [name]) !== undefined;
  const messageId = editor.id(field.path, 'taken');
  const onAdd = (event: Event): void => {
    if (!name || isTaken) return void editor.focus(event.target, field.path, 'name');
    const source = attempt(
      () => propertySchemas(field.shape.schema, name, field.form.patterns.matchesPattern),
      [],
    ).find(isObject);
    add(editor, field, name, source, event);
  };
  const onInput = (event: Event): void => {
    field.memory.newName = (event.target as HTMLInputElement).value;
    editor.view.requestUpdate();
  };
  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    onAdd(event);
  };
  return html`<div class="form-namer">
      <input
        class="input"
        part="field-control"
        id=${editor.id(field.path, 'name')}
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        placeholder=${editor.translate('formNewName')}
        aria-label=${editor.translate('formNewName')}
        aria-invalid=${isTaken}
        aria-describedby=${messageId}
        .value=${live(typed)}
        @input=${onInput}
        @keydown=${onKeydown}
      />
      <button type="button" class="button" @click=${onAdd}>${editor.translate('formAdd')}</button>
    </div>
    <p class="form-error small" part="field-message" id=${messageId} aria-live="polite">
      ${isTaken ? editor.view.renderText(localized('typedNameTaken')) : nothing}
    </p>`;
}

/** What lets a list or a group grow, or come to be. */
export function adder(editor: Editor, field: Field): unknown {
  const { value, memory, path, shape } = field;
  if (shape.kind === 'object' && !value) {
    return addButton(editor, field, 'formFillIn', (event) => {
      editor.pick(field, memory.shape);
      void editor.focus(event.target, path);
    });
  }
  if (!field.extensible) return nothing;
  if (shape.kind === 'array') {
    const index = listIn(value).length;
    return addButton(editor, field, 'formAddItem', (event) =>
      add(editor, field, index, itemSchema(shape.schema, index), event),
    );
  }
  if (memory.newName !== undefined) return namer(editor, field, memory.newName);
  return addButton(editor, field, field.parent ? 'formAddEntry' : 'formAddArgument', (event) => {
    memory.newName = '';
    void editor.focus(event.target, path, 'name');
  });
}
