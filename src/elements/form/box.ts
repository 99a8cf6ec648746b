import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { boxText, readBox } from '../../forms/box-text.js';
import type { Field } from '../../forms/field.js';
import { untranslated } from '../shared/translation.js';
import type { Editor } from './editor.js';
import { selectOneLine } from './focus.js';
import { isInvalid, placeholder } from './notes.js';

const PROSE_KEY = /body|content|description|message|comment|notes?$|text|script|code$|sql|query|prompt/i;
const KEYBOARDS: Record<string, string> = { email: 'email', uri: 'url', url: 'url' };

function keyboardOf({ shape: { kind, schema } }: Field): string | typeof nothing {
  // A phone's number pad has no minus key.
  const isUnsigned = Number(schema.minimum ?? schema.exclusiveMinimum) >= 0;
  return (kind === 'number' ? isUnsigned && 'decimal' : KEYBOARDS[schema.format as string]) || nothing;
}

function type(editor: Editor, field: Field, text: string): void {
  editor.type(field, { ...readBox(field, text, editor.view.locale), text });
}

/** Tab selects the value, as it does in an `<input>`. A click, or coming back to the window, leaves the caret be. */
function onFocus({ target, relatedTarget }: FocusEvent): void {
  if (relatedTarget && !(target as Element).matches(':active')) selectOneLine(target as Element);
}

/**
 * Text, numbers and JSON share a box that grows with what it holds. An `<input>` would cut off
 * a long value and drop line breaks, and a number input would round long digits and guess at commas.
 */
function growingBox(editor: Editor, field: Field, text: string): TemplateResult {
  const { path, shape, original } = field;
  const { kind } = shape;
  const lines = text.split('\n').length;
  const isProse = PROSE_KEY.test(String(path.at(-1))) && !/(?:id|code|type)$/i.test(String(path.at(-1)));
  const multiline =
    kind === 'json' ||
    (kind === 'string' && (lines > 1 || isProse || (typeof original === 'string' && original.length > 80)));
  const isLong = lines > 12 || text.length > 600;
  const isMasked = editor.masks(field);
  const classes = ['form-box', `form-${kind}`, isLong && 'form-long', isMasked && 'form-masked'];

  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !multiline && !event.isComposing && !(event.shiftKey && kind === 'string'))
      event.preventDefault();
  };
  return html`<div
      class=${classes.filter(Boolean).join(' ')}
      data-text=${isMasked ? text.slice(0, 2000).replace(/./g, '•') : text.slice(0, 2000)}
    >
      <textarea
        class="input"
        part="field-control"
        rows="1"
        id=${editor.id(path)}
        data-testid=${editor.testId(path)}
        dir=${kind !== 'string' ? 'ltr' : text ? 'auto' : nothing}
        inputmode=${keyboardOf(field)}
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
        @input=${(event: Event) => type(editor, field, (event.target as HTMLTextAreaElement).value)}
        @keydown=${onKeydown}
        @focus=${onFocus}
      ></textarea>
    </div>
    ${isLong ? html`<bdi class="dim small">${editor.translate('formLength', { n: lines, characters: text.length })}</bdi>` : nothing}`;
}

/** A real password field, which screen readers, keyboards and spelling services know to keep quiet about. */
function secretBox(editor: Editor, field: Field, text: string): TemplateResult {
  const { path } = field;
  // It would drop the line breaks of a pasted key, so those go to a growing box.
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData('text/plain').replace(/\r\n?/g, '\n') ?? '';
    if (!pasted.trim().includes('\n')) return;
    event.preventDefault();
    const input = event.target as HTMLInputElement;
    void editor.focus(input, path);
    type(editor, field, text.slice(0, input.selectionStart!) + pasted + text.slice(input.selectionEnd!));
  };
  return html`<input
    class="input form-secret"
    part="field-control"
    type=${editor.masks(field) ? 'password' : 'text'}
    id=${editor.id(path)}
    data-testid=${editor.testId(path)}
    dir="ltr"
    inputmode=${keyboardOf(field)}
    autocomplete="new-password"
    autocapitalize="off"
    autocorrect="off"
    spellcheck="false"
    placeholder=${text ? nothing : placeholder(editor, field)}
    aria-required=${!!field.required}
    aria-invalid=${isInvalid(editor, field)}
    aria-describedby=${editor.id(path, 'notes')}
    .value=${live(text)}
    @input=${(event: Event) => type(editor, field, (event.target as HTMLInputElement).value)}
    @paste=${onPaste}
  />`;
}

function revealButton(editor: Editor, field: Field): TemplateResult {
  const { memory, label } = field;
  const isMasked = editor.masks(field);
  const onClick = (): void => {
    memory.showsSecret = isMasked;
    editor.view.requestUpdate();
  };
  return html`<button
    type="button"
    class="link small"
    aria-label=${editor.translate(isMasked ? 'formRevealLabel' : 'formHideLabel', { label })}
    @click=${onClick}
  >
    ${editor.translate(isMasked ? 'formReveal' : 'formHide')}
  </button>`;
}

/** The box holds the value as it is sent, so its format stands beside it. */
function inFormat(editor: Editor, { path, value, memory, format }: Field): unknown {
  const text = (!memory.draft?.problem && editor.props.formats?.write(path.join('.'), value)) || format?.currency;
  return text ? html`<span class="form-in-format dim">${untranslated(text)}</span>` : nothing;
}

/** The control for text, a number or JSON. */
export function box(editor: Editor, field: Field): TemplateResult {
  const { secret, memory, shape } = field;
  const text = boxText(field, editor.view.locale);
  // Once it has had lines it stays as it is, so that the control never changes under the person's hands.
  memory.hasLines ||= shape.kind === 'json' || text.includes('\n');
  return html`${secret && !memory.hasLines ? secretBox(editor, field, text) : growingBox(editor, field, text)}
  ${secret ? revealButton(editor, field) : inFormat(editor, field)}`;
}
