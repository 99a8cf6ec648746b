// What stands below a combobox.
import { html, nothing } from 'lit';
import type { Field } from '../../forms/field.js';
import { valueText } from '../../model/card/bindings.js';
import { equal } from '../../model/json/json.js';
import type { Choice } from '../../model/request/choices.js';
import type { Editor } from '../form/editor.js';
import { markedProse, markedText } from '../shared/marked-text.js';
import { untranslated } from '../shared/translation.js';
import { renderValue } from '../shared/value-list.js';
import type { Finder } from './finder.js';
import { strings } from './strings.js';

export const MOST_OPTIONS = 50;

/** What a box on a phone shows without cutting it off. */
const FITS_BOX = 24;

interface List {
  id: string;
  options: readonly Choice[];
  activeIndex: number;
  pick(choice: Choice): void;
}

interface Status {
  finder: Finder;
  isOpen: boolean;
  picked?: Choice;
  retry(): void;
}

/** The focus stays in the box. */
const keepFocus = (event: Event): void => event.preventDefault();

export function renderList(editor: Editor, field: Field, { id, options, activeIndex, pick }: List): unknown {
  const option = (choice: Choice, index: number): unknown => {
    const { value, label } = choice;
    const text = valueText(value);
    const formatted = editor.props.formats?.write(field.path.join('.'), value);
    const shown = untranslated(text, formatted ?? markedText(text));
    const isChosen = !field.memory.draft?.problem && equal(value, field.value);
    return html`<div
      class="choice ${isChosen ? 'choice-chosen' : ''}"
      part="choice"
      role="option"
      id="${id}${index}"
      aria-selected=${index === activeIndex}
      @click=${() => pick(choice)}
    >
      ${label === text ? shown : html`${untranslated(label, markedProse(label))} <span class="dim small">${shown}</span>`}
    </div>`;
  };
  return html`<div
    class="choice-list"
    part="choices"
    role="listbox"
    tabindex="-1"
    id=${id}
    aria-labelledby=${editor.id(field.path, 'label')}
    ?hidden=${!options.length}
    @mousedown=${keepFocus}
  >
    ${options.map(option)}
  </div>`;
}

/** How the search stands. What the list itself shows is said only to screen readers. */
export function renderStatus(editor: Editor, { path }: Field, { finder, isOpen, picked, retry }: Status): unknown {
  const say = (code: keyof typeof strings, values = {}): string => editor.view.translate(strings, code, values);
  const line = (text: string, isSeen: boolean): unknown => html`<p class=${isSeen ? 'dim' : 'offscreen'}>${text}</p>`;
  const n = finder.choices.length;
  const content = (): unknown => {
    if (finder.state === 'failed') {
      return html`<p class="form-error" part="field-message" data-testid="error">
        ${say('choicesFailed')}
        <button type="button" class="link" @mousedown=${keepFocus} @click=${retry}>${say('choicesRetry')}</button>
      </p>`;
    }
    if (!isOpen)
      return picked
        ? line(say('choicesPicked', { choice: `${picked.label} (${valueText(picked.value)})` }), false)
        : nothing;
    if (finder.state === 'searching') return line(say('choicesSearching'), !n);
    if (n > MOST_OPTIONS) return line(say('choicesMore'), true);
    return line(n ? say('choicesCount', { n }) : say('choicesNone'), !n);
  };
  return html`<div class="choice-status small" id=${editor.id(path, 'choices-status')} role="status">
    ${content()}
  </div>`;
}

/** The value that is sent, and its label where the box does not show that. `inBox` is what it does show. */
export function renderChosen(editor: Editor, { path, value, memory }: Field, inBox: string): unknown {
  const { formats } = editor.props;
  const name = path.join('.');
  const content = (): unknown => {
    if (memory.draft?.problem) return nothing;
    if (value === undefined) return html`<i class="dim">${editor.translate('formNotSet')}</i>`;
    const label = formats?.label(name, value);
    const text = valueText(value);
    const isWhole = inBox.length <= FITS_BOX && inBox === inBox.trim() && markedText(inBox) === inBox;
    const formatted = formats?.write(name, value);
    if (isWhole && inBox === label) return formatted ? untranslated(formatted) : renderValue(value, editor.view);
    const isSaid = isWhole && inBox && inBox === text && !label && !formatted;
    return isSaid ? nothing : renderValue(value, editor.view, { formats, path });
  };
  return html`<div class="choice-value small" id=${editor.id(path, 'chosen')}>${content()}</div>`;
}
