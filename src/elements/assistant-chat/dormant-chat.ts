import { initialState, type ChatState } from '../../conversation/state/chat-state.js';
import { startConversation } from '../../conversation/state/conversation.js';
import { partKey, readSnapshot } from '../../conversation/sync/stored-format.js';
import { randomId } from '../../model/id.js';
import type { ChatMessage } from '../../model/transport.js';

/** A chat whose runtime has not loaded. The host can read what is stored for it, and nothing is added to that. */
export class DormantChat {
  state: ChatState = initialState(randomId());
  /** Storage holds something for it, which only the runtime can show or put aside. */
  hasStored = false;
  /** The text of a message that waits for the runtime. */
  sending?: string;

  readonly #storage: () => Storage;
  readonly #names: string[];

  /** `names` are the chat's own, and then the one that the first release gave it. */
  constructor(storage: () => Storage, names: string[]) {
    this.#storage = storage;
    this.#names = names;
    this.#read();
  }

  /** Gives the state, with the host's messages unless a conversation is stored. */
  seed(messages?: readonly ChatMessage[]): ChatState {
    const { pristine, conversation } = this.state;
    if (pristine) this.state = { ...this.state, conversation: startConversation(conversation.id, messages) };
    return this.state;
  }

  /** Deletes the stored conversation now, since the page may go before the runtime is there to replace it. */
  drop(): void {
    if (!this.hasStored) return;
    const storage = this.#storage();
    const isOwn = (key: string): boolean => this.#names.some((name) => key === name || key.startsWith(`${name}:part:`));
    for (const key of Object.keys(storage).filter(isOwn)) storage.removeItem(key);
    const { id, firstId = id } = this.state.conversation;
    this.state = { ...this.state, conversation: { ...startConversation(id), firstId } };
  }

  /** Reads again when the browser brings the page back from its history. The returned function ends that. */
  follow(onRead: () => void): () => void {
    const onShow = (): void => {
      this.#read();
      onRead();
    };
    addEventListener('pageshow', onShow);
    return () => removeEventListener('pageshow', onShow);
  }

  #read(): void {
    try {
      const texts = this.#names.map((name) => this.#storage().getItem(name));
      this.hasStored = texts.some((text) => text !== null);
      const partAt = (index: number): string | null => this.#storage().getItem(partKey(this.#names[0]!, index));
      if (texts[0]) this.state = initialState('', readSnapshot(texts[0], partAt).conversation);
    } catch {
      // Storage is blocked, or what it holds is damaged.
    }
  }
}
