import { html, type ReactiveController, type ReactiveControllerHost } from 'lit';

/** Long enough for a screen reader to take the text, which then must not be met again when browsing. */
const KEEP_MS = 3000;

/** Says things to screen readers, once each. */
export class Announcer implements ReactiveController {
  readonly #region = document.createElement('div');

  constructor(host: ReactiveControllerHost) {
    this.#region.className = 'offscreen';
    this.#region.setAttribute('aria-live', 'polite');
    host.addController(this);
  }

  say(text: string): void {
    const line = document.createElement('p');
    line.textContent = text;
    this.#region.append(line);
    setTimeout(() => line.remove(), KEEP_MS);
  }

  render(): unknown {
    return html`${this.#region}`;
  }

  clear(): void {
    this.#region.replaceChildren();
  }

  hostDisconnected(): void {
    this.clear();
  }
}
