import { reduceChat } from './state/chat-reducer.js';
import type { ChatAction, ChatState, StateChange } from './state/chat-state.js';
import type { ReducerContext } from './state/card-events.js';

/** Holds a chat's state. Storage, other tabs and drawing all follow it as subscribers. */
export class Store {
  #state: ChatState;
  readonly #listeners = new Set<(change: StateChange) => void>();
  readonly #undelivered: StateChange[] = [];
  readonly #context: () => ReducerContext;

  constructor(state: ChatState, context: () => ReducerContext) {
    this.#state = state;
    this.#context = context;
  }

  get state(): ChatState {
    return this.#state;
  }

  /** Calls `listener` synchronously after each change. The returned function ends that. */
  subscribe(listener: (change: StateChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  dispatch(action: ChatAction): void {
    const before = this.#state;
    this.#state = reduceChat(before, action, this.#context());
    if (this.#state === before) return;
    // A listener may dispatch, and the others must still hear of the changes in order.
    if (this.#undelivered.push({ action, before, after: this.#state }) > 1) return;
    try {
      for (const change of this.#undelivered) for (const listener of this.#listeners) listener(change);
    } finally {
      this.#undelivered.length = 0;
    }
  }
}
