import { html, nothing, type TemplateResult } from 'lit';
import { firstBlocking } from '../../forms/field.js';
import type { RenderContext } from '../shared/render-context.js';
import { structuresChunk } from './chunks.js';
import { Editor, type FormProps, type Unread } from './editor.js';
import { notes } from './notes.js';
import { picker } from './picker.js';
import { children, hasStructure } from './rows.js';

export type { FormProps, Unread };
export { formStyles as styles } from './form.styles.js';

/** The form for one call's arguments. It keeps what was typed while it is hidden. */
export class ArgumentForm {
  readonly #editor: Editor;

  constructor(view: RenderContext) {
    this.#editor = new Editor(view);
  }

  /** Gives nothing while a part of the form is still to load, so that the card goes on showing every value. */
  render(props: FormProps): TemplateResult | undefined {
    const editor = this.#editor;
    editor.receive(props);
    const root = editor.fields()!;
    if (hasStructure(root) && !editor.view.use(structuresChunk)) return undefined;
    return html`<div
      class="form"
      translate="no"
      role="group"
      tabindex="-1"
      id=${editor.id([])}
      aria-describedby=${editor.id([], 'notes')}
    >
      ${root.locked ? nothing : picker(editor, root)}${children(editor, root)}${notes(editor, root)}
    </div>`;
  }

  /** True when Confirm must not go ahead: text cannot be read, or a value that the person can edit fails a check. */
  blocks(props: FormProps): boolean {
    this.#editor.receive(props, false);
    return !!firstBlocking(this.#editor.fields()!);
  }

  /** What has been typed and cannot be read, if anything. */
  unread(props: FormProps): Unread | undefined {
    this.#editor.receive(props, false);
    return this.#editor.unread();
  }

  /** Focuses the first control, once the form has been drawn in the same root as `inside`. */
  focus(inside: Node): Promise<void> {
    return this.#editor.focus(inside, []);
  }

  /** Shows every message, and focuses the first field that blocks Confirm. */
  async revealProblem(root: ParentNode): Promise<void> {
    this.#editor.revealed = true;
    const fields = this.#editor.fields();
    const first = fields && firstBlocking(fields);
    if (first) await this.#editor.focus(root, first.path);
  }
}
