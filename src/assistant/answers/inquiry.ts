import type { Evidence, Section } from '../../model/answer/answer.js';
import type { Json } from '../../model/json/json.js';

/** What a provider composes an answer from. */
export interface Inquiry {
  question: string;
  context: Json;
  evidence: readonly Evidence[];
  signal: AbortSignal;
}

/** A provider's part of an answer. */
export interface Composition {
  sections: Section[];
  usage?: { inputTokens?: number; outputTokens?: number };
}
