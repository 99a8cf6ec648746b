import type { JsonObject } from '../../../model/json/json.js';
import { objectOf, objectsOf } from '../../wire.js';

/** An event with its interrupts changed. One that has none stays as it is. */
export function withInterrupts(event: JsonObject, change: (interrupts: JsonObject[]) => JsonObject[]): JsonObject {
  const outcome = objectOf(event.outcome);
  const interrupts = objectsOf(outcome.interrupts);
  return interrupts.length > 0 ? { ...event, outcome: { ...outcome, interrupts: change(interrupts) } } : event;
}
