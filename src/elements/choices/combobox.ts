import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { spelledOut } from '../../forms/choice-list.js';
import type { Field } from '../../forms/field.js';
import type { Reading } from '../../forms/reading.js';
import { valueText } from '../../model/card/bindings.js';
import { equal, type Json } from '../../model/json/json.js';
import { localizerFor } from '../../model/localized-text.js';
import type { Choice } from '../../model/request/choices.js';
import type { Editor } from '../form/editor.js';
import { Finder } from './finder.js';
import { MOST_OPTIONS, renderChosen, renderList, renderStatus } from './list.js';
import type { Source } from './sources.js';
import { strings } from './strings.js';

const localized = localizerFor(strings);

interface ComboboxProps {
  editor: Editor;
  field: Field;
  source: Source;
  isInvalid(): boolean;
  onPick(choice: Choice): void;
}

/** Text is only a search. An emptied box means no value, where the argument can do without one. */
function readSearch({ required, path, source, nullable, original }: Field, text: string): Reading {
  const mayBeAbsent = !required && typeof path.at(-1) === 'string' && (source !== undefined || original === undefined);
  if (text.trim() || !(mayBeAbsent || nullable || original === null)) return { problem: localized('choicesNotPicked') };
  return mayBeAbsent && original !== null ? {} : { value: null };
}

/** False once a field has been reset or removed. */
const isInForm = ({ parent, path, memory }: Field): boolean =>
  !parent || (parent.memory.children.get(path.at(-1)!) === memory && isInForm(parent));

/** A field with choices: ARIA's editable combobox, with a list that takes its own room and so covers nothing. */
export class Combobox {
  #props!: ComboboxProps;
  #input?: HTMLInputElement;
  #isOpen = false;
  /** It goes by value, so that a late answer cannot put another choice under the Enter key. */
  #active?: Choice;
  /** The value from before the typing began, which Escape brings back. */
  #before?: Json;
  #picked?: Choice;
  readonly #finder = new Finder();

  render(props: ComboboxProps): unknown {
    this.#props = props;
    const { editor, field, isInvalid } = props;
    const { path, value, memory } = field;
    const { view } = editor;
    const options = this.#isOpen ? this.#options : [];
    const activeIndex = this.#activeIndex;
    const listId = editor.id(path, 'choices');
    const label = editor.props.formats?.label(path.join('.'), value);
    const text = memory.draft?.text ?? label ?? (value === undefined || value === null ? '' : valueText(value));
    const picked = equal(this.#picked?.value, value) ? this.#picked : undefined;
    memory.isChoosing = this.#isOpen;
    return html`<div class="choice-box">
        <input
          class="input"
          part="field-control"
          role="combobox"
          id=${editor.id(path)}
          data-testid=${editor.testId(path)}
          dir="auto"
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck="false"
          placeholder=${view.translate(strings, 'choicesHint')}
          aria-autocomplete="list"
          aria-expanded=${options.length > 0}
          aria-controls=${listId}
          aria-activedescendant=${options[activeIndex] ? `${listId}${activeIndex}` : nothing}
          aria-required=${!!field.required}
          aria-invalid=${isInvalid()}
          aria-describedby="${editor.id(path, 'chosen')} ${editor.id(path, 'notes')}"
          .value=${live(text)}
          @focus=${this.#onFocus}
          @click=${this.#onClick}
          @input=${this.#onInput}
          @keydown=${this.#onKeydown}
          @blur=${this.#onBlur}
        />
        <button
          type="button"
          class="choice-toggle"
          tabindex="-1"
          aria-label=${view.translate(strings, 'choicesOpen')}
          aria-expanded=${options.length > 0}
          aria-controls=${listId}
          @mousedown=${(event: Event) => event.preventDefault()}
          @click=${this.#onToggle}
        ></button>
      </div>
      ${renderChosen(editor, field, text)}
      ${renderList(editor, field, { id: listId, options, activeIndex, pick: (choice) => this.#pick(choice) })}
      ${renderStatus(editor, field, { finder: this.#finder, isOpen: this.#isOpen, picked, retry: this.#onRetry })}`;
  }

  get #options(): readonly Choice[] {
    return this.#finder.choices.slice(0, MOST_OPTIONS);
  }

  get #activeIndex(): number {
    return this.#options.findIndex(({ value }) => equal(value, this.#active?.value));
  }

  readonly #onFocus = ({ target }: Event): void => {
    this.#input = target as HTMLInputElement;
    if (!this.#props.field.memory.draft) this.#input.select();
  };

  readonly #onClick = (event: Event): void => {
    if (this.#isOpen) return;
    this.#onFocus(event);
    this.#open();
  };

  readonly #onToggle = ({ target }: Event): void => {
    ((target as Element).previousElementSibling as HTMLElement).focus();
    if (this.#isOpen) this.#close();
    else this.#open();
  };

  readonly #onRetry = (): void => {
    this.#input?.focus();
    this.#open();
  };

  /** A search goes on, so that its failure or a pasted id is not lost on someone who has moved to the next field. */
  readonly #onBlur = (): void => {
    this.#isOpen = false;
    this.#active = undefined;
    this.#props.editor.view.requestUpdate();
  };

  readonly #onInput = ({ target }: Event): void => {
    const { editor, field } = this.#props;
    const { value: text } = (this.#input = target as HTMLInputElement);
    if (!field.memory.draft) this.#before = field.value;
    this.#active = this.#picked = undefined;
    editor.type(field, { ...readSearch(field, text), text });
    this.#open();
  };

  readonly #onKeydown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const { key, altKey } = event;
    const { editor, field } = this.#props;
    const options = this.#options;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      if (altKey && key === 'ArrowUp') this.#close();
      else if (this.#isOpen) this.#step(key);
      else this.#open(altKey ? undefined : key);
    } else if (key === 'Enter') {
      const isOnly = options.length === 1 && this.#finder.state === 'found' && field.memory.draft?.text.trim();
      const choice = this.#isOpen ? options[isOnly ? 0 : this.#activeIndex] : undefined;
      if (choice) this.#pick(choice);
      else if (this.#finder.state === 'failed') this.#open();
    } else if (key === 'Escape' && (this.#isOpen || field.memory.draft)) {
      if (!this.#isOpen) editor.set(field, this.#before);
      this.#close();
      // It must not also close the dialog or the panel around the card.
      event.stopPropagation();
    } else {
      if (/^(Arrow|Home|End)/.test(key)) this.#active = undefined;
      return editor.view.requestUpdate();
    }
    event.preventDefault();
  };

  /** Shows the choices for the typed text, or all of them. `key` is the arrow that then steps into the list. */
  #open(key?: string): void {
    const { editor, field, source } = this.#props;
    const { draft } = field.memory;
    this.#isOpen = true;
    this.#finder.find(source, draft?.text ?? '', () => {
      const isStillTyped = draft?.problem && field.memory.draft === draft && isInForm(this.#props.field);
      const exact = isStillTyped && spelledOut(this.#finder.choices, draft.text);
      if (exact) {
        this.#props.onPick(exact);
        editor.type(this.#props.field, { text: draft.text, value: exact.value });
      }
      if (key && this.#isOpen && !this.#active) this.#step(key);
      void this.#show();
    });
    void this.#show();
  }

  #close(): void {
    this.#finder.stop();
    this.#onBlur();
  }

  #step(key: string): void {
    const options = this.#options;
    const from = this.#activeIndex;
    this.#active = options.at(key === 'ArrowDown' ? (from + 1) % options.length : Math.max(from, 0) - 1);
    void this.#show();
  }

  #pick(choice: Choice): void {
    const { editor, field } = this.#props;
    this.#picked = choice;
    this.#props.onPick(choice);
    this.#close();
    editor.set(field, choice.value);
  }

  /** Draws the list, and has the card keep it from under the footer. */
  async #show(): Promise<void> {
    this.#props.editor.view.requestUpdate();
    const root = this.#input?.getRootNode() as ShadowRoot | undefined;
    await (root?.host as { updateComplete?: Promise<unknown> } | undefined)?.updateComplete;
    if (!this.#input?.matches(':focus')) return;
    root!.getElementById(this.#input.getAttribute('aria-activedescendant')!)?.scrollIntoView({ block: 'nearest' });
    this.#input.dispatchEvent(new Event('toggle', { bubbles: true }));
  }
}
