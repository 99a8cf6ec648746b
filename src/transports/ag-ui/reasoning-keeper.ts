import type { Json, JsonObject } from '../../model/json/json.js';
import { textOf } from '../wire.js';
import type { AgUiMessage } from './messages.js';
import type { Thread } from './thread.js';

/** Keeps a run's reasoning and encrypted values in the history. Some models refuse to go on from a call without them. */
export class ReasoningKeeper {
  readonly #thread: Thread;
  /** The call of each result, by the server's id for its message. */
  readonly #resultCalls = new Map<Json | undefined, string>();

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  addReasoning(id: string, delta: string): void {
    // This package's server holds the history itself.
    if (this.#thread.owner) return;
    const message = this.#reasoning(id);
    message.content = (textOf(message.content) ?? '') + delta;
  }

  noteResult(messageId: Json | undefined, callId: string): void {
    this.#resultCalls.set(messageId, callId);
  }

  addEncryptedValue({ subtype, entityId: id, encryptedValue }: JsonObject): void {
    if (typeof id !== 'string' || typeof encryptedValue !== 'string') return;
    const { calls, results, replies } = this.#thread;
    const holder =
      subtype === 'tool-call'
        ? calls.get(id)
        : (results.get(this.#resultCalls.get(id) ?? '') ?? replies.get(id) ?? this.#reasoning(id));
    if (holder) holder.encryptedValue = encryptedValue;
  }

  #reasoning(id: string): AgUiMessage {
    const { messages } = this.#thread;
    const known = messages.findLast((message) => message.id === id && message.role === 'reasoning');
    return known ?? this.#thread.add({ id, role: 'reasoning', content: '' });
  }
}
