// Reads what a thread's state says: its messages, and what the graph waits for.
import type { Json, JsonObject } from '../../model/json/json.js';
import { listOf, objectOf, objectsOf, textOf } from '../wire.js';
import { messagesIn } from './messages.js';
import type { ThreadSummary } from './threads.js';

export interface Interrupt {
  id: string;
  value: Json | undefined;
  responseSchema?: Json;
}

export interface Snapshot {
  thread: ThreadSummary;
  /** The graph's own messages. */
  messages: JsonObject[];
  /** Those, and the ones that a paused subgraph has not yet handed up. */
  allMessages: JsonObject[];
  /** What the steps beside a paused one gave. It is in `messages`, but new input would drop it. */
  unsavedResults: JsonObject[];
  /** The interrupts that can be answered. */
  interrupts: Interrupt[];
  /** The graph is at an interrupt, though that may be one that was declined. */
  isHeld: boolean;
  /** The steps that have not finished. */
  tasks: JsonObject[];
}

function withSubgraphs({ values, tasks }: JsonObject): JsonObject[] {
  const own = messagesIn(values);
  const known = new Set(own.map(({ id }) => id));
  const below = objectsOf(tasks).flatMap(({ state }) => withSubgraphs(objectOf(state)));
  return [...own, ...below.filter(({ id }) => !known.has(id))];
}

export function readSnapshot(thread: ThreadSummary, state: JsonObject): Snapshot {
  const all = objectsOf(state.tasks);
  // A step that has its result still lists the interrupt that it once raised.
  const tasks = all.filter(({ result }) => Object.keys(objectOf(result)).length === 0 && listOf(result).length === 0);
  // So does one of a run that failed, and to answer that would run its tool again.
  const raised = thread.status === 'interrupted' ? tasks.flatMap(({ interrupts }) => objectsOf(interrupts)) : [];
  return {
    thread,
    messages: messagesIn(state.values),
    allMessages: withSubgraphs(state),
    unsavedResults: all.flatMap(({ result }) => messagesIn(result)),
    interrupts: raised
      .map(({ id, value, response_schema }) => ({ id: textOf(id) ?? '', value, responseSchema: response_schema }))
      .filter(({ id }) => !thread.declined.includes(id)),
    isHeld: raised.length > 0,
    tasks,
  };
}
