import { html, nothing, type ReactiveController, type ReactiveControllerHost } from 'lit';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

const HOUR = 3600;
/** Screen readers hear of the deadline once, when it is this many seconds away. */
const WARNING = 30;

interface CountdownListener {
  onWarning(seconds: number): void;
  onExpiry(): void;
}

/** Counts down to a card's expiry. It writes to its own text node, so that a long card is not drawn each second. */
export class Countdown implements ReactiveController {
  readonly #text = document.createTextNode('');
  #expiresAt?: number;
  #warnedOf?: number;
  #view?: RenderContext;
  #connected = false;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #listener: CountdownListener;

  constructor(host: ReactiveControllerHost, listener: CountdownListener) {
    this.#listener = listener;
    host.addController(this);
  }

  set(expiresAt: number | undefined, view: RenderContext): void {
    this.#expiresAt = expiresAt;
    this.#view = view;
  }

  render(): unknown {
    return this.#expiresAt === undefined
      ? nothing
      : html`<span class="dim small expiry" role="timer">${this.#text}</span>`;
  }

  hostConnected(): void {
    this.#connected = true;
  }

  hostUpdated(): void {
    this.#tick();
  }

  hostDisconnected(): void {
    this.#connected = false;
    clearTimeout(this.#timer);
  }

  #tick(): void {
    clearTimeout(this.#timer);
    const expiresAt = this.#expiresAt;
    const view = this.#view;
    if (expiresAt === undefined || !view || !this.#connected) return;
    const left = expiresAt - Date.now();
    if (left <= 0) return this.#listener.onExpiry();

    const seconds = Math.ceil(left / 1000);
    const time =
      seconds > HOUR
        ? new Date(expiresAt).toLocaleString(view.locale, { dateStyle: 'medium', timeStyle: 'short' })
        : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    this.#text.data = view.translate(strings, seconds > HOUR ? 'expiresAt' : 'expiresIn', { time });
    if (seconds <= WARNING && this.#warnedOf !== expiresAt) {
      this.#warnedOf = expiresAt;
      this.#listener.onWarning(seconds);
    }
    this.#timer = setTimeout(() => this.#tick(), seconds > HOUR + 60 ? 60_000 : left % 1000 || 1000);
  }
}
