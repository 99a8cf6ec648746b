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
    this.#add(text);
  }

  /**
   * Says what is also on screen, so that a search of the page for the text still finds it once. Screen readers read a
   * closed root, and test tools do not. The `noscript` is never shown, and keeps the text in the region's `textContent`.
   */
  repeat(text: string): void {
    const copy = Object.assign(document.createElement('noscript'), { textContent: text });
    this.#add(copy).attachShadow({ mode: 'closed' }).append(text);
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

  #add(content: string | Node): HTMLElement {
    const line = document.createElement('p');
    line.append(content);
    setTimeout(() => line.remove(), KEEP_MS);
    return this.#region.appendChild(line);
  }
}
