import { html, nothing, render, type ReactiveController, type ReactiveElement } from 'lit';
import { watchPosition } from './position.js';

/** How many calls are named. A count stands for the rest. */
const NAMED_CALLS = 3;
/** Rounding keeps an element that is wholly in view just short of 1. */
const WHOLE = 0.98;

/** What the strip can say. */
export interface TickedCalls {
  /** The rows of the ticked calls, by their place in the card. */
  indexes: number[];
  title(index: number): unknown;
  more(count: number): string;
}

/** The sticky footer, or a bar of the host's, may lie over the first or the last line. */
function isCovered(heading: Element): boolean {
  const { left, top, bottom, width } = heading.getBoundingClientRect();
  const root = heading.getRootNode() as ShadowRoot;
  return [top + 2, bottom - 2].some((y) => !heading.contains(root.elementFromPoint(left + width / 2, y)));
}

/**
 * Names the ticked calls beside the buttons while the heading of any of them is out of view.
 * It draws into an element of its own, so that scrolling does not redraw a long card.
 */
export class CallNames implements ReactiveController {
  readonly #strip = Object.assign(document.createElement('div'), { className: 'names small', hidden: true });
  #ticked?: TickedCalls;
  /** How much of each observed element lies within the viewport and each scrolling box. */
  readonly #shares = new Map<Element, number>();
  /** The ids of the headings that were out of view when the footer was last in view. */
  #unseen = new Set<string>();
  #observer?: IntersectionObserver;
  #stopWatching?: () => void;
  readonly #host: ReactiveElement;
  readonly #onGrow: () => void;

  constructor(host: ReactiveElement, onGrow: () => void) {
    this.#host = host;
    this.#onGrow = onGrow;
    host.addController(this);
  }

  render(ticked: TickedCalls): unknown {
    if (String(ticked.indexes) !== String(this.#ticked?.indexes)) this.#strip.style.minHeight = '';
    this.#ticked = ticked;
    return this.#strip;
  }

  hostUpdated(): void {
    // A DOM without layout, such as jsdom, has no observer.
    if (!this.#strip.isConnected || typeof IntersectionObserver === 'undefined') return this.hostDisconnected();
    this.#draw();
    this.#observer?.disconnect();
    this.#shares.clear();
    this.#observer = new IntersectionObserver(this.#onCross, { threshold: [0, 0.01, WHOLE] });
    for (const element of this.#host.renderRoot.querySelectorAll('.foot, [id^=title-]'))
      this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#stopWatching?.();
    this.#stopWatching = undefined;
    this.#shares.clear();
    this.#unseen.clear();
  }

  readonly #onCross = (entries: IntersectionObserverEntry[]): void => {
    if (!this.#strip.isConnected) return;
    for (const { target, intersectionRatio } of entries) this.#shares.set(target, intersectionRatio);
    this.#stopWatching ??= watchPosition(this.#host, this.#look);
    this.#look();
  };

  readonly #look = (): void => {
    if (!this.#shares.get(this.#strip.parentElement!)) return;
    const headings = [...this.#shares].filter(([{ id }]) => id);
    this.#unseen = new Set(
      headings.filter(([heading, share]) => share < WHOLE || isCovered(heading)).map(([{ id }]) => id),
    );
    const height = this.#strip.offsetHeight;
    this.#draw();
    // A taller strip may cover one more heading.
    if (this.#strip.offsetHeight > height) {
      // It does not shrink again, or it could uncover and cover that heading without end.
      this.#strip.style.minHeight = `${this.#strip.offsetHeight}px`;
      this.#onGrow();
      this.#look();
    }
  };

  #draw(): void {
    const { indexes, title, more } = this.#ticked!;
    const unseen = indexes.filter((index) => this.#unseen.has(`title-${index}`));
    const named = unseen.length
      ? [...new Set([...unseen, ...indexes])].slice(0, NAMED_CALLS).sort((a, b) => a - b)
      : [];
    const rest = named.length && indexes.length - named.length;
    this.#strip.hidden = !named.length;
    if (!named.length) this.#strip.style.minHeight = '';
    render(
      html`${named.map((index) => html`<span class="name">${title(index)}</span> `)}
      ${rest ? html`<span class="dim">${more(rest)}</span>` : nothing}`,
      this.#strip,
    );
  }
}
