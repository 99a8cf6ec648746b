import type { ReactiveController, ReactiveElement } from 'lit';

/** Tells a chat's styles which part of the window can be seen. A phone's keyboard covers the rest, and no CSS unit follows it. */
export class ViewportFit implements ReactiveController {
  readonly #host: ReactiveElement;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addEventListener('focusin', this.#update);
  }

  hostConnected(): void {
    for (const type of ['resize', 'scroll']) window.visualViewport?.addEventListener(type, this.#update);
    // Measuring lays out the whole page, and a new chat has no keyboard to make room for.
    if (this.#host.hasUpdated) this.#update();
  }

  hostDisconnected(): void {
    for (const type of ['resize', 'scroll']) window.visualViewport?.removeEventListener(type, this.#update);
  }

  readonly #update = (): void => {
    const viewport = window.visualViewport;
    const style = this.#host.shadowRoot?.querySelector<HTMLElement>('.frame')?.style;
    // Someone who has zoomed in pans over a panel that keeps its size.
    const fits = viewport && viewport.scale < 1.01;
    style?.setProperty('--_view-top', fits ? `${viewport.offsetTop}px` : '');
    style?.setProperty('--_view-height', fits ? `${viewport.height}px` : '');
  };
}
