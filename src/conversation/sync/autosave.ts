import { isBusy, isDelta, isLocal, type StateChange } from '../state/chat-state.js';
import type { Conversation } from '../state/conversation.js';
import { interruptedWithRetry } from '../state/interruption.js';
import type { Store } from '../store.js';

/** Changes that are not a decision wait this long, so that a burst of them is one write. */
const SAVE_DELAY_MS = 200;

/** Writes a conversation. With `isNews`, other tabs need it too. It gives false if it has to be asked again. */
type Write = (conversation: Conversation, isNews: boolean) => boolean;

/** Follows a store, and decides when its conversation is written. */
export class Autosave {
  /** What has changed since the last write: nothing, something that is only this tab's, or news for all tabs. */
  #unsaved: false | 'local' | 'news' = false;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #store: Store;
  readonly #shared: boolean;
  readonly #write: Write;

  /** With `shared`, all tabs have one storage. */
  constructor(store: Store, shared: boolean, write: Write) {
    this.#store = store;
    this.#shared = shared;
    this.#write = write;
    store.subscribe((change) => this.#onChange(change));
  }

  /** Whether this tab knows something that it has not yet told the others. */
  get hasNews(): boolean {
    return this.#unsaved === 'news';
  }

  /** Writes what is not yet stored. */
  flush(conversation = this.#store.state.conversation): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unsaved && this.#write(conversation, this.hasNews)) this.#unsaved = false;
  }

  /** Writes the conversation as it will stand if the page never comes back. */
  leave(): void {
    const { state } = this.#store;
    if (!isBusy(state)) return this.flush();
    this.#unsaved = 'news';
    this.flush(interruptedWithRetry(state.conversation, Date.now()));
  }

  #onChange({ action, before, after }: StateChange): void {
    if (action.type === 'adopt') {
      // With one storage for all tabs, the tab that made the change has already written it.
      this.#unsaved = action.isAhead ? 'news' : !this.#shared && 'local';
      return this.flush();
    }
    if (before.conversation === after.conversation || action.type === 'seed') return;
    this.#unsaved = action.type !== 'restart' && isLocal(action, before) ? this.#unsaved || 'local' : 'news';
    if (action.type === 'say' || action.type === 'restart') this.flush();
    else if (!isDelta(action)) this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }
}
