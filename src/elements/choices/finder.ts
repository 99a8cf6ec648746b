import { matchingChoices } from '../../forms/choice-list.js';
import type { Choice } from '../../model/request/choices.js';
import { search, type Source } from './sources.js';

/** While the person types on, a host's search is asked no more often than this. */
const PAUSE_MS = 150;

/** The choices for the latest text of one field. */
export class Finder {
  state: 'found' | 'searching' | 'failed' = 'found';
  choices: readonly Choice[] = [];

  #running?: AbortController;
  #askedAt = -Infinity;

  /** Calls `onEnd` when the choices are there or the search has failed, unless another has begun by then. */
  find(source: Source, query: string, onEnd: () => void): void {
    this.stop();
    // Until a search answers, what is left of the last answer is shown, so that each entry fits the text.
    this.choices = matchingChoices(typeof source === 'function' ? this.choices : source, query);
    if (typeof source !== 'function') return onEnd();

    const { signal } = (this.#running = new AbortController());
    const ask = async (): Promise<void> => {
      if (signal.aborted) return;
      this.#askedAt = performance.now();
      const choices = await search(source, query.trim(), signal).catch(() => undefined);
      if (signal.aborted) return;
      this.#running = undefined;
      this.choices = choices ?? [];
      this.state = choices ? 'found' : 'failed';
      onEnd();
    };
    this.state = 'searching';
    const wait = this.#askedAt + PAUSE_MS - performance.now();
    if (wait > 0) setTimeout(() => void ask(), wait);
    else void ask();
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.state = 'found';
  }
}
