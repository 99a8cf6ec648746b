import type { ReactiveElement } from 'lit';
import { isWaitingItem, type InboxItem } from './item.js';

/** Says what may move in the inbox, so that nothing does under a pointer, a finger or the focus. */
export class Stillness {
  readonly #host: ReactiveElement;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** Cards may be added. They push down only what follows the queue. */
  get allowsAdding(): boolean {
    // A touch screen leaves `:hover` on whatever was tapped last.
    return cannotHover() || !this.#find('.recent:hover');
  }

  /** The recent decision that has the focus. */
  get focusedId(): string | undefined {
    return this.#find('.decided > li:focus-within')?.dataset.id;
  }

  /** Cards may be taken out, which moves all that follow. Nothing tells where a finger is about to land. */
  get allowsClearing(): boolean {
    return !cannotHover() && !this.#find('.body:hover, .queue:focus-within');
  }

  /** A card that is about to become a receipt keeps its height, and the focus stays in its place. */
  holdPlaces(queue: InboxItem[]): void {
    const items = new Map(queue.map((item) => [item.call.id, item]));
    for (const place of this.#host.renderRoot.querySelectorAll<HTMLElement>('.queue > li')) {
      const item = items.get(place.dataset.id!);
      if (!item || isWaitingItem(item)) place.style.height = place.style.minHeight = '';
      else if (place.matches('.waiting')) {
        place.style.height = place.style.minHeight = `${place.getBoundingClientRect().height}px`;
        if (place.matches(':focus-within')) place.focus({ preventScroll: true });
      }
    }
  }

  #find(selector: string): HTMLElement | null {
    return this.#host.renderRoot.querySelector<HTMLElement>(selector);
  }
}

// jsdom has no media queries.
const cannotHover = (): boolean => !!globalThis.matchMedia?.('(hover: none)').matches;

/** A click listener for a held place. What the person opens there themselves gets the room that it needs. */
export function letGrow({ currentTarget }: Event): void {
  (currentTarget as HTMLElement).style.height = '';
}
