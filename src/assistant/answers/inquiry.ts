import type { Evidence, Section } from '../../model/answer/answer.js';
import type { Json } from '../../model/json/json.js';
import type { Usage } from '../shared/usage.js';

/** What a provider composes an answer from. */
export interface Inquiry {
  /** Who asks. In the page it is empty. */
  user: string;
  /** It is empty for a question outside a chat. */
  conversationId: string;
  question: string;
  context: Json;
  evidence: readonly Evidence[];
  signal: AbortSignal;
}

/** A provider's part of an answer. */
export interface Composition {
  sections: Section[];
  usage?: Usage;
}
