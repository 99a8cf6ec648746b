import { html, nothing, type ReactiveElement } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AttachedFile } from '../../model/files.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { markedText } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { icon } from './icons.js';
import { acceptOf, readFiles, type FileRules } from './reading.js';
import { chipContent, pictureOf } from './shown-files.js';
import { strings } from './strings.js';

type TrayHost = ReactiveElement & Pick<FileRules, 'attachments'>;

interface TrayOptions extends Pick<FileRules, 'transport'> {
  isEnabled(): boolean;
  onProblem(note: LocalizedText): void;
}

/** A word processor copies its text together with a picture of it. */
const isRichText = ({ types }: DataTransfer): boolean => types.includes('text/html') && types.includes('text/plain');

/** The files that wait for the next message, and the ways to add one: a button, paste and drop. */
export class Tray {
  files: AttachedFile[] = [];
  /** Set while files are read. It gives whether all of them were taken. */
  reading?: Promise<boolean>;

  #problems: LocalizedText[] = [];
  /** Counts each emptying, so that a file which was still being read does not come back. */
  #round = 0;
  #isDraggedOver = false;
  readonly #host: TrayHost;
  readonly #options: TrayOptions;

  constructor(host: TrayHost, options: TrayOptions) {
    this.#host = host;
    this.#options = options;
    const root = host.renderRoot;
    root.addEventListener('paste', (event) => this.#onPaste(event as ClipboardEvent));
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'])
      root.addEventListener(type, (event) => this.#onDrag(event as DragEvent));
  }

  clear(): void {
    this.#round++;
    this.#show([], []);
  }

  renderButton(view: RenderContext): unknown {
    const label = view.translate(strings, 'attach');
    const pick = ({ currentTarget }: Event): void =>
      ((currentTarget as Element).nextElementSibling as HTMLElement).click();
    return html`<button class="round attach" part="attach-button" aria-label=${label} title=${label} @click=${pick}>
        ${icon('clip')}
      </button>
      <input
        type="file"
        hidden
        multiple
        data-testid="attach-input"
        accept=${acceptOf(this.#host.attachments).join(',')}
        @change=${this.#onPicked}
      />`;
  }

  /** The previews, and why a file was refused. */
  renderFiles(view: RenderContext): unknown {
    const problems = this.#problems.map(
      (note) =>
        html`<p class="notice bad small" role="alert" data-testid="error">${view.renderText(note, markedText)}</p>`,
    );
    const previews = repeat(
      this.files,
      (file) => file,
      (file) => this.#renderPreview(file, view),
    );
    return html`<div class="tray" aria-live="polite" aria-busy=${!!this.reading}>
        ${problems}
        ${
          this.files.length
            ? html`<ul aria-label=${view.translate(strings, 'attachedFiles')}>
                ${previews}
              </ul>`
            : nothing
        }
      </div>
      ${this.#isDraggedOver ? html`<p class="drop">${view.translate(strings, 'attachDrop')}</p>` : nothing}`;
  }

  #renderPreview(file: AttachedFile, view: RenderContext): unknown {
    const label = view.translate(strings, 'attachRemove', { name: file.name });
    const remove = (): void => {
      this.#show(
        this.files.filter((other) => other !== file),
        [],
      );
      this.#host.focus();
    };
    const picture = pictureOf(file, '', view);
    return html`<li class="file" part="attachment" data-testid="attachment">
      ${chipContent(file, file.name, undefined, picture)}
      <button class="round" aria-label=${label} title=${label} @click=${remove}>${icon('remove')}</button>
    </li>`;
  }

  #show(files: AttachedFile[], problems: LocalizedText[]): void {
    this.files = files;
    this.#problems = problems;
    this.#host.requestUpdate();
  }

  #add(picked: File[]): void {
    const round = this.#round;
    const earlier = this.reading;
    const read = async (): Promise<boolean> => {
      const wereTaken = (await earlier) ?? true;
      const rules = { attachments: this.#host.attachments, transport: this.#options.transport };
      const { files, problems } = await readFiles(picked, rules, this.files);
      if (this.reading === reading) this.reading = undefined;
      this.#host.requestUpdate();
      if (round !== this.#round) return false;
      this.#show([...this.files, ...files], wereTaken ? problems : [...this.#problems, ...problems]);
      problems.forEach((note) => this.#options.onProblem(note));
      return wereTaken && !problems.length;
    };
    const reading = (this.reading = read());
    this.#host.requestUpdate();
  }

  readonly #onPicked = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files!.length) this.#add([...input.files!]);
    // Or picking the same file again would be no change.
    input.value = '';
  };

  #onPaste(event: ClipboardEvent): void {
    const { clipboardData: data, target } = event;
    const isForUs = this.#options.isEnabled() && (target as Element).closest('.composer');
    if (!isForUs || !data?.files.length || isRichText(data)) return;
    event.preventDefault();
    this.#add([...data.files]);
  }

  #onDrag(event: DragEvent): void {
    const { type, dataTransfer: data, relatedTarget } = event;
    if (!this.#options.isEnabled() || !data?.types.includes('Files')) return;
    event.preventDefault();
    const hasLeft = type === 'dragleave' && !this.#host.renderRoot.contains(relatedTarget as Node | null);
    const isOver = type !== 'drop' && !hasLeft;
    if (isOver !== this.#isDraggedOver) this.#host.requestUpdate();
    this.#isDraggedOver = isOver;
    if (type !== 'drop') return;
    // The page's own drop zone must not upload it too.
    event.stopPropagation();
    this.#add([...data.files]);
    this.#host.focus();
  }
}
