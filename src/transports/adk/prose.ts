import type { JsonObject } from '../../model/json/json.js';
import type { Events } from '../sse.js';
import { objectOf, objectsOf, textOf } from '../wire.js';

export const partsOf = (event: JsonObject): JsonObject[] => objectsOf(objectOf(event.content).parts);

/** The prose of an event, or its reasoning. */
export function proseOf(event: JsonObject, thought = false): string {
  const parts = partsOf(event).filter((part) => Boolean(part.thought) === thought);
  return parts.map((part) => textOf(part.text) ?? '').join('');
}

/** Reads an event's text or reasoning. `streaming` holds the kinds of which pieces have come, but not yet the whole. */
export function* readProse(event: JsonObject, type: 'text' | 'reasoning', streaming: Set<string>): Events {
  const text = proseOf(event, type === 'reasoning');
  // Agents that run in parallel interleave their events, and event ids differ between the dialects.
  const id = `${type}:${textOf(event.author)}`;
  if (event.partial) {
    if (!text) return;
    streaming.add(id);
    yield { type, id, delta: text };
  } else if (text) {
    if (!streaming.delete(id)) yield { type, id, delta: text };
    yield { type: 'text-end', id, text };
  } else if (partsOf(event).length > 0 && !proseOf(event, type === 'text') && streaming.delete(id)) {
    yield { type: 'text-end', id };
  }
}
