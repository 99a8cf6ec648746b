import type { JsonObject } from '../../model/json/json.js';
import type { Events } from '../sse.js';
import { requiredText, textOf } from '../wire.js';

type OnText = (type: 'text' | 'reasoning', messageId: string, delta: string) => void;

/** Reads the text and the reasoning of one run. */
export class TextReader {
  readonly #open = new Set<string>();
  readonly #othersMessages = new Set<string>();
  readonly #onText: OnText;

  /** `onText` hears each piece of the assistant's own text and reasoning. */
  constructor(onText: OnText) {
    this.#onText = onText;
  }

  *read(event: JsonObject, type: 'text' | 'reasoning', messageId: string, phase?: string): Events {
    if (type === 'text' && event.role && event.role !== 'assistant') this.#othersMessages.add(messageId);
    if (this.#othersMessages.has(messageId)) return;
    const id = `${type}:${messageId}`;
    if (phase === 'END' && this.#open.delete(id)) yield { type: 'text-end', id };
    const delta = phase === 'CONTENT' ? requiredText(event, 'delta') : textOf(event.delta);
    if (!delta) return;
    // Chunks have no end of their own.
    if (phase === 'CHUNK' && !this.#open.has(id)) yield* this.end();
    this.#open.add(id);
    this.#onText(type, messageId, delta);
    yield { type, id, delta };
  }

  *end(): Events {
    for (const id of this.#open) yield { type: 'text-end', id };
    this.#open.clear();
  }
}
