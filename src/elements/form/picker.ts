import { html, nothing } from 'lit';
import { isOptional } from '../../forms/edits.js';
import type { Field } from '../../forms/field.js';
import { tagsOf, textIn, type Shape } from '../../forms/shape.js';
import { valueText } from '../../model/card/bindings.js';
import { readableName } from '../../model/request/request.js';
import { listIn, objectIn } from '../../validation/schema.js';
import { onSelect, optionTags, type Entry } from './controls.js';
import type { Editor } from './editor.js';

const KIND_WORDS = {
  string: 'formKindText',
  number: 'formKindNumber',
  boolean: 'formKindBoolean',
  choice: 'formKindChoice',
  array: 'formKindList',
  object: 'formKindGroup',
  json: 'formKindJson',
  null: 'formNull',
} as const;

/** What tells a branch from the others of its kind: its tag, title or format, or else the keys that it needs. */
function branchName(editor: Editor, field: Field, { kind, schema }: Shape): string {
  const word = editor.translate(KIND_WORDS[kind]);
  if (field.shapes.filter((shape) => shape.kind === kind).length < 2) return word;
  const title = schema.title === objectIn(field.source).title ? undefined : textIn(schema.title);
  const [tag] = tagsOf(schema);
  const keys = listIn(schema.required).length ? listIn(schema.required) : Object.keys(objectIn(schema.properties));
  const names = tag ? [tag[1]] : [title ?? textIn(schema.format) ?? keys].flat();
  return [...new Set(names)].map((name) => readableName(valueText(name))).join(', ') || word;
}

/** One select for all that a value can be: each branch of a union, null, and not set. */
export function picker(editor: Editor, field: Field): unknown {
  const { value, shapes, shape, memory, path } = field;
  const hasValue = (value !== undefined && value !== null) || !!memory.draft?.problem;
  const entry = (name: string, text: string, selected: boolean, choice?: number | null): Entry => ({
    name,
    text,
    selected,
    choose: () => editor.pick(field, choice),
  });
  const entries = shapes.map((other, index) =>
    entry(String(index), branchName(editor, field, other), hasValue && other === shape, index),
  );
  if (field.parent && (field.nullable || (!hasValue && value === null))) {
    entries.push(entry('null', editor.translate('formNull'), !hasValue && value === null, null));
  }
  if (isOptional(field) || (!hasValue && value === undefined)) {
    entries.push(entry('absent', editor.translate('formNotSet'), !hasValue && value === undefined));
  }
  // A select of options lists null and "not set" itself.
  if (entries.length < 2 || (shapes.length === 1 && shape.kind === 'choice')) return nothing;

  const onChange = (event: Event): void => {
    onSelect(entries)(event);
    // An entry that was added and is now left out takes its picker with it.
    if (!editor.isDrawn(path)) void editor.focus(event.target, path);
  };
  const isUnion = shapes.length > 1 && field.source !== undefined;
  return html`<select
    class="form-picker small ${isUnion ? '' : 'form-quiet'}"
    data-testid=${editor.testId(path).replace('field', 'kind')}
    aria-label=${editor.translate('formKindOf', { label: field.label || editor.translate('formArguments') })}
    @change=${onChange}
  >
    ${optionTags(entries)}
  </select>`;
}
