import { editableOf, proposedValue, type CallState } from '../../conversation/state/card-state.js';
import { isSameCall } from '../../conversation/state/card-reducer.js';
import { equal, type JsonObject } from '../../model/json/json.js';
import type { Call } from '../../model/request/request.js';
import type { Issue } from '../../validation/issues.js';
import { choicesChunk } from '../choices/chunk.js';
import type { CardChoices } from '../choices/index.js';
import type { CardLink } from '../context.js';
import { amountsChunk } from '../form/chunks.js';
import type { ArgumentForm, FormProps, Unread } from '../form/index.js';
import { fetchAhead } from '../shared/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { formatsOf, isFormatted } from './call-formats.js';
import { formChunk, mayHavePattern, patternsChunk, validationChunk } from './chunks.js';
import { formChunksFor } from './form-chunks.js';
import { formSchema } from './form-schema.js';

/** On a slow line the person may be typing elsewhere by the time that the form is there. */
function hasFocusMovedOn(button: Element): boolean {
  let active = button.ownerDocument.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return !!active?.matches('input, textarea, select, [contenteditable]');
}

interface Editor {
  /** The call that it was last used for. Its form is kept through a change of title, but not of arguments. */
  call: Call;
  form?: ArgumentForm;
  open?: boolean;
  /** Set when the person themselves opened the form. */
  openedAtRevision?: number;
  /** The button that opened the form, until the form has loaded and taken the focus from it. */
  opener?: Element;
  /** The values as they were last drawn, or as the form last changed them. */
  expected?: JsonObject;
  /** It has been on show while the code for its patterns was loading. */
  isUnchecked?: boolean;
  checked?: { value: JsonObject; issues: Issue[] };
}

/** The forms of one card: which are open, what is wrong in them, and whether Confirm may go ahead. */
export class CardForms {
  /** A call is on show, and Confirm waits for its check. The half-second wait starts again only if that finds a fault. */
  isChecking = false;

  readonly #editors = new Map<string, Editor>();
  #link!: CardLink;
  #current!: RenderContext;
  #choices?: CardChoices;
  #changes = 0;
  readonly #host: Element;

  /** Forms outlive a change of language, so they get a view that always leads to the current one. */
  readonly #view = new Proxy({} as RenderContext, { get: (_, name: keyof RenderContext) => this.#current[name] });

  constructor(host: Element) {
    this.#host = host;
  }

  /** Grows when a value, a label or a check changes other than by the person's own hand in our form. */
  get changes(): number {
    return this.#changes + (this.#choices?.changes ?? 0);
  }

  /**
   * Checks the first `count` calls, and opens the form of a question, or of one that cannot be sent as it is. False while
   * that loads.
   */
  prepare(link: CardLink, view: RenderContext, count: number): boolean {
    this.#link = link;
    this.#current = view;
    this.isChecking = false;
    const module = link.confirmation.rows.some(({ call }) => call.choices) ? view.use(choicesChunk) : undefined;
    this.#choices ??= module && new module.CardChoices(this.#view);
    this.#choices?.prepare(link);
    const rows = link.confirmation.rows.slice(0, count);
    return rows.map((row) => row.status !== 'pending' || this.#check(row)).every(Boolean);
  }

  /** Stores the labels that the card shows, for its receipt. */
  keepLabels(): void {
    this.#choices?.keepLabels();
  }

  issuesOf(row: CallState): Issue[] {
    return this.#editorOf(row).checked?.issues ?? [];
  }

  isOpen(row: CallState): boolean {
    return !!this.#editorOf(row).open && !!this.#propsOf(row);
  }

  /** Whether the button offers to hide the form. It does not where the card opened the form to show a fault. */
  canHide(row: CallState): boolean {
    return this.isOpen(row) && this.#editorOf(row).openedAtRevision === this.#link.confirmation.revision;
  }

  /** What has been typed in a call's form and cannot be read, whether or not the form is shown. */
  unreadOf(row: CallState): Unread | undefined {
    const { form } = this.#editorOf(row);
    const props = form && this.#propsOf(row);
    return props && form.unread(props);
  }

  toggle(row: CallState, button: Element): void {
    const editor = this.#editorOf(row);
    editor.open = !this.canHide(row);
    editor.opener = editor.open ? button : undefined;
    editor.openedAtRevision = editor.open ? this.#link.confirmation.revision : undefined;
    this.#view.requestUpdate();
  }

  /** The open form of a call, once it has loaded. */
  render(row: CallState, revealsSecrets: boolean): unknown {
    const form = this.isOpen(row) ? this.#formOf(row) : undefined;
    if (!form) return undefined;
    const editor = this.#editorOf(row);
    const drawn = form.render({ ...this.#propsOf(row)!, revealsSecrets });
    if (!drawn) return undefined;
    const { opener } = editor;
    editor.opener = undefined;
    if (opener && !hasFocusMovedOn(opener)) queueMicrotask(() => void form.focus(opener));
    return drawn;
  }

  /** Opens the first ticked call whose form stands in the way of Confirm, and gives that form. */
  openBlocker(): { index: number; form: ArgumentForm } | undefined {
    const { rows } = this.#link.confirmation;
    const index = rows.findIndex((row) => {
      const props = row.selected && this.#propsOf(row);
      return props && this.#editorOf(row).form?.blocks(props);
    });
    if (index < 0) return undefined;
    const editor = this.#editorOf(rows[index]!);
    editor.open = true;
    this.#view.requestUpdate();
    return { index, form: editor.form! };
  }

  #check(row: CallState): boolean {
    const editor = this.#editorOf(row);
    const value = row.edits ?? proposedValue(row);
    if (!equal(value, editor.expected ?? proposedValue(row))) this.#changes++;
    editor.expected = value;

    // Until then an id would be shown bare.
    if (row.call.choices && !this.#choices) return false;
    const schema = formSchema(row.call);
    if (!schema) return true;
    const validation = this.#view.use(validationChunk);
    const lacksPatterns = mayHavePattern(schema) && !this.#view.use(patternsChunk);
    if (!validation) return false;
    // A payload with a schema is a question, and its form is what is asked.
    const isQuestion = !!row.call.payload;
    if (lacksPatterns) {
      this.isChecking = editor.isUnchecked = true;
      return !isQuestion;
    }
    if (editor.checked?.value !== value)
      editor.checked = {
        value,
        issues: validation.validateEdit(schema, value, proposedValue(row), patternsChunk.module),
      };
    if (editor.isUnchecked && editor.checked.issues.length) this.#changes++;
    editor.isUnchecked = false;
    const props = (isQuestion || editor.checked.issues.some(({ warning }) => !warning)) && this.#propsOf(row);
    if (!props) return true;
    const form = this.#formOf(row);
    if (form) editor.open ??= isQuestion || form.blocks(props);
    return !!form;
  }

  #editorOf({ call }: CallState): Editor {
    let editor = this.#editors.get(call.key);
    if (editor?.call !== call) {
      editor = editor && isSameCall(editor.call, call) ? { ...editor, call, checked: undefined } : { call };
      this.#editors.set(call.key, editor);
    }
    return editor;
  }

  #formOf(row: CallState): ArgumentForm | undefined {
    const { confirmation } = this.#link;
    // The others' styles have to follow the form's, so they are fetched beside it and adopted after it.
    const parts = formChunksFor(confirmation, row);
    fetchAhead(...parts);
    if (!parts.every((part) => this.#view.use(part)) || (row.call.choices && !this.#choices)) return undefined;
    // Until then an amount would be typed without its currency.
    if (isFormatted(confirmation, row) && !formatsOf(this.#view, confirmation, row)) return undefined;
    return (this.#editorOf(row).form ??= new formChunk.module!.ArgumentForm(this.#view));
  }

  #propsOf(row: CallState): FormProps | undefined {
    const editable = editableOf(this.#link.confirmation, row);
    if (!editable) return undefined;
    const { key } = row.call;
    return {
      callKey: key,
      schema: formSchema(row.call),
      original: proposedValue(row),
      value: row.edits ?? proposedValue(row),
      editable,
      patterns: patternsChunk.module,
      amounts: amountsChunk.module,
      editsPayload: !!row.call.payload,
      formats: formatsOf(this.#view, this.#link.confirmation, row),
      isQuestion: !!row.call.payload && !!formSchema(row.call),
      originalFormats: formatsOf(this.#view, this.#link.confirmation, { ...row, edits: undefined }),
      choices: row.call.choices && this.#choices?.forForm(row),
      slots: [...this.#host.children].map(({ slot }) => slot),
      onChange: (value) => {
        this.#editorOf(row).expected = value;
        this.#link.act({ type: 'edit', key, value });
      },
    };
  }
}
