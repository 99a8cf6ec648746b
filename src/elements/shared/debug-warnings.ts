import type { ChatAction } from '../../conversation/state/chat-state.js';
import { textOfError } from '../../model/user-facing-error.js';
import { reviewCatalog, reviewRequest } from '../../validation/review/index.js';
import { readInput } from './json-input.js';

/** Names a chat's mistakes on the console, once each. */
export class DebugWarnings {
  #source: unknown;
  #catalog: unknown;
  readonly #warned = new Set<string>();

  /** Looks at the catalog as the page gave it, and at the request that an action brings. */
  review(catalogSource: unknown, action?: ChatAction): void {
    if (catalogSource !== this.#source) {
      this.#source = catalogSource;
      this.#catalog = undefined;
      try {
        this.#catalog = readInput(catalogSource, 'catalog');
        reviewCatalog(this.#catalog).forEach(this.#warn);
      } catch (error) {
        this.#warn(textOfError(error));
      }
    }
    if (action?.type === 'event' && action.event.type === 'request') {
      reviewRequest(action.event.request, this.#catalog).forEach(this.#warn);
    }
  }

  readonly #warn = ({ message }: { message: string }): void => {
    if (!this.#warned.has(message)) console.warn(`[assistant-chat] ${message}`);
    this.#warned.add(message);
  };
}
