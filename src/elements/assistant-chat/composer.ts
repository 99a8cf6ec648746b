import { html, nothing, type ReactiveElement } from 'lit';
import type { AttachedFile } from '../../model/files.js';
import type { Tray } from '../files/tray.js';
import type { RenderContext } from '../shared/render-context.js';
import { icon, roundButton } from './icons.js';
import { strings } from './strings.js';

const MAX_HEIGHT = 160;
/** Safari sends this code for the Enter that ends a composition, after `compositionend`. */
const COMPOSING = 229;

interface ComposerOptions {
  isBusy(): boolean;
  /** The files that wait, where the person may attach any. */
  tray(): Tray | undefined;
  /** What a message has to wait for, if anything. It gives whether the message may then go. */
  prerequisite(): Promise<boolean> | undefined;
  /** Returns false if the message could not be taken, and should stay. */
  onSend(text: string, files?: AttachedFile[]): boolean;
  onStop(): void;
}

/** The message field and its buttons. The field owns its text, so that drawing never disturbs typing. */
export class Composer {
  /** Text for which Enter was pressed during an answer. It stays in the field until that ends. */
  #held?: string;
  #foundField?: HTMLTextAreaElement | null;
  /** A touch screen's keyboard has no Shift+Enter, so its Return makes a new line. jsdom has no media queries. */
  readonly #touchScreen = globalThis.matchMedia?.('(pointer: coarse)');
  readonly #host: ReactiveElement;
  readonly #options: ComposerOptions;

  constructor(host: ReactiveElement, options: ComposerOptions) {
    this.#host = host;
    this.#options = options;
  }

  /** What is typed and not yet sent. */
  get text(): string {
    return this.#field?.value ?? '';
  }

  /** Emptying it drops the files too. */
  set text(text: string) {
    if (!text) this.#options.tray()?.clear();
    if (!this.#field) return;
    this.#field.value = text;
    this.#onInput();
  }

  /** Returns a message that could not be sent, ahead of what has been typed since. */
  putBack(text: string): void {
    this.text = [text, this.text].filter(Boolean).join('\n');
  }

  focus(options?: FocusOptions): void {
    this.#field?.focus(options);
  }

  /** Sends held text. With `drop`, as when a card has arrived that it would decline unseen, it only stays in the field. */
  release(drop: boolean): void {
    const held = this.#held;
    if (held === undefined) return;
    this.#hold(undefined);
    if (!drop && held === this.#field?.value) this.#submit();
  }

  render(view: RenderContext, isBusy: boolean): unknown {
    const translate = (code: keyof typeof strings): string => view.translate(strings, code);
    const tray = this.#options.tray();
    const working = isBusy ? html`<span class="offscreen">${translate('working')}</span>` : nothing;
    return html`<p class="held dim small" role="status">
        ${this.#held === undefined ? working : translate('sendsWhenDone')}
      </p>
      ${tray?.renderFiles(view)}
      <div class="composer" part="composer" data-turn=${isBusy ? 'running' : 'idle'}>
        ${tray?.renderButton(view)}
        <textarea
          rows="1"
          dir="auto"
          enterkeyhint=${this.#touchScreen?.matches ? 'enter' : 'send'}
          data-testid="chat-input"
          aria-label=${translate('composerLabel')}
          placeholder=${translate('composerPlaceholder')}
          @keydown=${this.#onKeyDown}
          @input=${this.#onInput}
        ></textarea>
        ${isBusy ? roundButton('stop', translate('stopAnswer'), this.#onStop) : nothing}
        <button
          class="round send"
          part="send-button"
          data-testid="send-button"
          aria-label=${translate('send')}
          @click=${this.#onSendClick}
        >
          ${icon('send')}
        </button>
      </div>`;
  }

  get #field(): HTMLTextAreaElement | null {
    // It is read on each draw, and a search would pass through the whole transcript.
    if (!this.#foundField?.isConnected) this.#foundField = this.#host.shadowRoot?.querySelector('.composer textarea');
    return this.#foundField ?? null;
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === COMPOSING) return;
    if (this.#touchScreen?.matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) this.#submit();
  };

  readonly #onInput = (): void => {
    if (this.#held !== undefined) this.#hold(undefined);
    this.#fit();
  };

  readonly #onSendClick = (): void => {
    this.#submit();
    this.focus();
  };

  readonly #onStop = (): void => {
    this.#options.onStop();
    this.focus();
  };

  #submit(): void {
    const field = this.#field!;
    const tray = this.#options.tray();
    const files = tray?.files.length ? tray.files : undefined;
    if (!field.value.trim() && !files && !tray?.reading) return;
    const waiting = tray?.reading ?? this.#options.prerequisite();
    if (waiting) return void waiting.then((mayGo) => mayGo && this.#submit());
    if (this.#options.isBusy()) return this.#hold(field.value);
    if (this.#options.onSend(field.value, files)) this.text = '';
  }

  #hold(text: string | undefined): void {
    this.#held = text;
    this.#host.requestUpdate();
  }

  #fit(): void {
    const field = this.#field!;
    field.style.height = '';
    // A closed launcher's field has no height to measure.
    if (field.value && field.scrollHeight) field.style.height = `${Math.min(field.scrollHeight, MAX_HEIGHT)}px`;
  }
}
