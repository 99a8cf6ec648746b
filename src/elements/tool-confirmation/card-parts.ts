import type { Chunk } from '../shared/render-context.js';
import type * as ownRequest from './standalone-card-state.js';
import type * as presenter from './presenter.js';

interface CardParts {
  /** The code that draws a card. */
  presenter: Chunk<typeof presenter>;
  /** The state of a card that stands alone. */
  ownRequest: Chunk<typeof ownRequest>;
}

/** Filled in by the entry that registers the card: its own entry holds both, and the chat's loads them on demand. */
export const cardParts = {} as CardParts;
