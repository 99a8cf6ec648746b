import type { ReactiveController, ReactiveElement } from 'lit';
import { observeSizes } from '../shared/sizes.js';

/** How long Confirm stays disabled after a card appears or changes. */
const GUARD_MS = 500;

/** Keeps a click or a key that was meant for something else from landing on Confirm. */
export class ConfirmGuard implements ReactiveController {
  /** Whether the card has been on show, unchanged, for long enough. */
  armed = false;

  #watched?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #observer?: ResizeObserver;
  #hidden = false;
  #keyHeld = false;
  readonly #host: ReactiveElement;
  readonly #onArmed: () => void;

  constructor(host: ReactiveElement, onArmed: () => void) {
    this.#host = host;
    this.#onArmed = onArmed;
    host.addController(this);
  }

  /** Starts the wait again whenever `version` differs. `undefined` means that there is nothing to confirm yet. */
  watch(version: string | undefined): void {
    if (version === this.#watched) return;
    this.#watched = version;
    this.#restart();
  }

  /** A listener for the buttons' `keydown` and `keyup`. Space clicks on release, so that is stopped too. */
  readonly ignoreHeldKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    if (event.type === 'keydown') this.#keyHeld = event.repeat;
    if (this.#keyHeld) event.preventDefault();
  };

  hostConnected(): void {
    this.#restart();
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  #restart(): void {
    this.armed = false;
    clearTimeout(this.#timer);
    if (this.#watched === undefined || !this.#host.isConnected) return this.hostDisconnected();
    this.#timer = setTimeout(() => {
      this.armed = true;
      this.#onArmed();
    }, GUARD_MS);
    this.#observer ??= this.#observeShowing();
  }

  /** A card in a closed dialog or panel appears only when that opens. */
  #observeShowing(): ResizeObserver | undefined {
    this.#hidden = !this.#host.offsetWidth;
    return observeSizes([this.#host], () => {
      const wasHidden = this.#hidden;
      this.#hidden = !this.#host.offsetWidth;
      if (!wasHidden || this.#hidden) return;
      this.#restart();
      this.#host.requestUpdate();
    });
  }
}
