import { html, nothing, type ReactiveController, type ReactiveElement } from 'lit';
import type { RenderContext } from '../shared/render-context.js';
import { chatEvent } from './events.js';
import { BUBBLE_PATH } from './launcher-button.js';
import { strings } from './launcher.strings.js';
import { watchPrinting } from './printing.js';

export { launcherStyles as styles } from './launcher.styles.js';

/** Matches the rule in the launcher's styles under which the panel fills the screen. */
const PHONE = '(max-width: 480px), (max-height: 480px)';

const cross = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="m7 7 10 10M17 7 7 17" /></svg>`;
const bubble = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
  <path d=${BUBBLE_PATH} />
</svg>`;

/** An element whose panel opens and closes. Its `focus()` goes to the message field. */
type LauncherHost = ReactiveElement & { open: boolean };

/** The floating button that opens a chat's panel, and the keys and focus that go with it. */
export class Launcher implements ReactiveController {
  /** Whether the panel was open when it was last drawn. */
  #wasOpen?: boolean;
  #movesFocus = false;
  #isPrinting = false;
  readonly #host: LauncherHost;
  readonly #isInUse: () => boolean;

  /** `isInUse` is false while the chat is inline. */
  constructor(host: LauncherHost, isInUse: () => boolean) {
    this.#host = host;
    this.#isInUse = isInUse;
    host.addController(this);
    watchPrinting(host, (isPrinting) => (this.#isPrinting = isPrinting));
  }

  get isOpen(): boolean {
    return this.#host.open;
  }

  /** Whether the open panel covers the page. */
  get isModal(): boolean {
    // jsdom has no media queries.
    return !!globalThis.matchMedia?.(PHONE).matches;
  }

  /** Focus moves with the panel, whoever opened or closed it. One that starts open takes it only if it covers the page. */
  hostUpdate(): void {
    if (!this.#isInUse()) return;
    const host = this.#host;
    const { open } = host;
    const wasOpen = this.#wasOpen ?? (open && !this.isModal);
    this.#wasOpen = open;
    this.#movesFocus = open !== wasOpen && (open || host.contains((host.getRootNode() as Document).activeElement));
  }

  hostUpdated(): void {
    if (this.#host.isConnected) this.#place(this.#find('.frame')!);
    if (!this.#movesFocus) return;
    this.#movesFocus = false;
    // The message field, and never a card: opening must not put Confirm under the next key.
    (this.isOpen ? this.#host : this.#find('.launcher'))?.focus();
  }

  /** Escape closes the panel. While it covers the page, Tab stays inside it. */
  onKey(event: KeyboardEvent): void {
    if (!this.isOpen) return;
    if (event.key === 'Escape' && !event.isComposing && !event.defaultPrevented) {
      event.preventDefault();
      event.stopPropagation();
      this.#setOpen(false);
    } else if (event.key === 'Tab' && this.isModal) {
      const inList = [...this.#host.renderRoot.querySelectorAll<HTMLElement>('.history, .history button')];
      const ends = [this.#find('.bar button'), inList.at(-1) ?? this.#find('.send')];
      const [from, to] = event.shiftKey ? ends : ends.reverse();
      if (event.target !== from && !(event.target as Element).matches('.panel')) return;
      event.preventDefault();
      to?.focus();
    }
  }

  renderClose(view: RenderContext): unknown {
    const label = view.translate(strings, 'closeChat');
    return html`<button class="round" aria-label=${label} title=${label} @click=${() => this.#setOpen(false)}>
      ${cross}
    </button>`;
  }

  /** The floating button. `waiting` is how many calls wait for the person. */
  renderButton(view: RenderContext, waiting: number): unknown {
    const open = this.isOpen;
    const label = view.translate(strings, open ? 'closeChat' : waiting ? 'openChatWaiting' : 'openChat', {
      n: waiting,
    });
    return html`<button
      class="launcher"
      part="launcher"
      aria-label=${label}
      aria-haspopup="dialog"
      aria-expanded=${open}
      @click=${() => this.#setOpen(!open)}
    >
      ${open ? cross : html`<slot name="launcher-icon">${bubble}</slot>`}
      ${waiting && !open ? html`<span class="badge" aria-hidden="true">${waiting}</span>` : nothing}
    </button>`;
  }

  /**
   * In the top layer, no ancestor's filter, transform or clipping can take the launcher off the screen.
   * A page that gives it a place in its own stacking order keeps it there.
   */
  #place(frame: HTMLElement): void {
    const floats = this.#isInUse() && !this.#isPrinting && !getComputedStyle(frame).getPropertyValue('--tc-z-index');
    frame.popover = floats ? 'manual' : null;
    // jsdom has no popovers.
    if (floats) frame.togglePopover?.(true);
  }

  /** The person opens or closes the panel. */
  #setOpen(open: boolean): void {
    this.#host.open = open;
    this.#host.dispatchEvent(chatEvent('assistant-toggle', { open }));
  }

  #find(selector: string): HTMLElement | null {
    return this.#host.renderRoot.querySelector(selector);
  }
}
