import type { ReactiveController, ReactiveElement } from 'lit';
import { chunk } from '../chunk.js';
import type { ContrastGuard } from './guard.js';
import { brandColours, CONTAINERS, lineage } from './surfaces.js';
import type { LazyModules } from '../lazy-modules.js';

const guardChunk = chunk(() => import('./guard.js'));

/** The least distance between the sums of the channels of our own text and any of our own backgrounds. */
const OWN_DISTANCE = 600;

/** A search for parts passes through the whole answer, so it is not repeated for each few words that arrive. */
const STREAM_PAUSE_MS = 1000;

const sumOf = (colour: string): number => (colour.match(/\d+/g) ?? []).reduce((sum, channel) => sum + +channel, 0);

/** Notices that a host has changed an element's colours, and only then loads the code that keeps them readable. */
export class Branding implements ReactiveController {
  #guard?: ContrastGuard;
  #frame?: number;
  /** The answer that was streaming at the last check, and when that was. */
  #stream?: { answer: Element | null; checkedAt: number };
  readonly #observer = new MutationObserver(() => this.#check());
  // jsdom has no media queries.
  readonly #darkMode = globalThis.matchMedia?.('(prefers-color-scheme: dark)');
  readonly #host: ReactiveElement;
  readonly #modules: LazyModules;

  constructor(host: ReactiveElement, modules: LazyModules) {
    this.#host = host;
    this.#modules = modules;
  }

  hostConnected(): void {
    // A page switches its theme by a class, a style or some other attribute.
    for (const element of lineage(this.#host)) this.#observer.observe(element, { attributes: true });
    this.#darkMode?.addEventListener?.('change', this.#check);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#darkMode?.removeEventListener?.('change', this.#check);
  }

  hostUpdated(): void {
    const { answer, checkedAt = 0 } = this.#stream ?? {};
    const isSameStream = answer?.isConnected && answer.matches('.streaming');
    if (!isSameStream || Date.now() - checkedAt > STREAM_PAUSE_MS) this.#check();
  }

  /** Styles are read just before the paint, when the browser must compute them anyway. */
  readonly #check = (): void => {
    if (this.#frame) return;
    this.#frame = globalThis.requestAnimationFrame?.(() => {
      this.#frame = undefined;
      const root = this.#host.renderRoot.querySelector<HTMLElement>('.root');
      if (!root?.isConnected) return;
      this.#stream = { answer: root.querySelector('.streaming'), checkedAt: Date.now() };
      const module = !this.#guard && isBranded(root) && this.#modules.use(guardChunk);
      if (module) this.#guard = new module.ContrastGuard(root);
      this.#guard?.check();
    });
  };
}

function isBranded(root: HTMLElement): boolean {
  const style = getComputedStyle(root);
  const isForeign = (part: Element): boolean => {
    const { backgroundColor, backgroundImage, color } = getComputedStyle(part);
    const isClear = backgroundColor === 'rgba(0, 0, 0, 0)';
    const isFar = backgroundColor.startsWith('rgb(') && Math.abs(sumOf(backgroundColor) - sumOf(color)) >= OWN_DISTANCE;
    return backgroundImage.includes('(') || color !== style.color || !(isClear || isFar);
  };
  return !!brandColours(style) || [...root.querySelectorAll(CONTAINERS)].some(isForeign);
}
