/** A page that has moved less than this has not been scrolled away. */
const TOLERANCE = 24;
const NEAREST: ScrollIntoViewOptions = { block: 'nearest', inline: 'nearest', behavior: 'instant' };

/** Scrolls the host's page to a new card, but only for someone who is in the chat and waits for its answer. */
export class PageScroll {
  /** Where the chat stood in the viewport when the person last sent or decided something. */
  #top?: number;
  readonly #chat: HTMLElement;

  constructor(chat: HTMLElement) {
    this.#chat = chat;
  }

  mark(): void {
    if (!this.#chat.offsetHeight) return;
    this.#top = this.#measure();
    // Sending may go on to move focus, and the page with it.
    requestAnimationFrame(() => (this.#top = this.#measure()));
  }

  /** Gives false if it has left all scrolling alone. */
  reveal(card: Element): boolean {
    const top = this.#measure();
    if (Math.abs(top - (this.#top ?? Infinity)) > TOLERANCE || !this.#chat.matches(':focus-within')) return false;
    card.scrollIntoView(NEAREST);
    // If the page must move at all, it moves once, for the later cards too.
    if (this.#measure() !== top) for (const element of [this.#chat, card]) element.scrollIntoView(NEAREST);
    this.#top = this.#measure();
    return true;
  }

  #measure(): number {
    return this.#chat.getBoundingClientRect().top;
  }
}
