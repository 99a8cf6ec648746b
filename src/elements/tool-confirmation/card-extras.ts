import type { Chunk } from '../shared/render-context.js';
import type * as editing from './editing.js';
import type * as inChat from './in-chat.js';

interface CardExtras {
  /** A card's forms and checks, and what it says of an edit. */
  editing: Chunk<typeof editing>;
  /** What only a chat's cards show. */
  inChat: Chunk<typeof inChat>;
}

/** Filled in by the entry that registers the card: its own entry loads them on demand, and the others hold both. */
export const cardExtras = {} as CardExtras;
