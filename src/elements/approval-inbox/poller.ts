import type { ReactiveController, ReactiveElement } from 'lit';

/** Repeats a reading while its element is on a page that can be seen, and at once when that page or the network is back. */
export class Poller implements ReactiveController {
  #timer?: ReturnType<typeof setTimeout>;
  readonly #host: ReactiveElement;
  readonly #read: () => Promise<number>;

  /** `read` gives the milliseconds until the next reading, and never rejects. */
  constructor(host: ReactiveElement, read: () => Promise<number>) {
    this.#host = host;
    this.#read = read;
    host.addController(this);
  }

  hostConnected(): void {
    document.addEventListener('visibilitychange', this.#whenSeen);
    addEventListener('online', this.#whenSeen);
    if (this.#host.hasUpdated) this.#whenSeen();
  }

  hostDisconnected(): void {
    document.removeEventListener('visibilitychange', this.#whenSeen);
    removeEventListener('online', this.#whenSeen);
    clearTimeout(this.#timer);
  }

  async now(): Promise<void> {
    clearTimeout(this.#timer);
    const delay = await this.#read();
    clearTimeout(this.#timer);
    if (this.#host.isConnected) this.#timer = setTimeout(this.#whenSeen, delay);
  }

  readonly #whenSeen = (): void => {
    if (!document.hidden) void this.now();
  };
}
