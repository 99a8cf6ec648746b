import type { Conversation } from '../state/conversation.js';
import { ConversationStorage, type KeyValueStorage } from '../sync/conversation-storage.js';
import type { StoredConversation } from '../sync/stored-format.js';
import { writeSnapshot } from '../sync/write-snapshot.js';

/** Web Storage, whose keys can be listed. Any call may throw. */
export type ListableStorage = KeyValueStorage & Pick<Storage, 'key' | 'length'>;

/** Beyond these, the oldest leave storage. The open conversation and the host's own data need room too. */
const MAX_STORED = 50;
const MAX_CHARACTERS = 1_500_000;

/** The conversations that a chat has left. Each is kept in memory, and may be stored under a key of its own. */
export class Archive {
  readonly #inMemory = new Map<string, StoredConversation>();
  readonly #storage: (() => ListableStorage) | undefined;
  readonly #name: string;

  /** `name` is the key of the chat's open conversation. */
  constructor(storage: (() => ListableStorage) | undefined, name: string) {
    this.#storage = storage;
    this.#name = name;
  }

  /** The one that was left last comes first. */
  all(): StoredConversation[] {
    const ids = new Set([...this.#inMemory.keys(), ...this.#storedIds()]);
    return [...ids].flatMap((id) => this.#latestCopy(id) ?? []).sort((a, b) => b.clock - a.clock);
  }

  get(id: string): Conversation | undefined {
    return this.#latestCopy(id)?.conversation;
  }

  put(conversation: Conversation, { isStored }: { isStored: boolean }): void {
    const { id } = conversation;
    if (this.#isDeleted(id)) return;
    const copy = { clock: Date.now(), conversation };
    this.#inMemory.set(id, copy);
    if (!isStored) return;
    this.#slotOf(id)?.save(copy, { head: writeSnapshot(copy), parts: [] });
    this.#trim();
  }

  /** Drops the copy of a conversation that is open again, so that it cannot bring back a card that has since closed. */
  remove(id: string): void {
    this.#inMemory.delete(id);
    this.#withStorage((storage) => storage.removeItem(this.#keyOf(id)));
  }

  /** Also leaves a mark, so that a tab which still shows the conversation cannot put it back. */
  delete(id: string): void {
    this.remove(id);
    this.#withStorage((storage) => storage.setItem(this.#keyOf(id, 'deleted'), ''));
  }

  #keyOf(id: string, kind = 'history'): string {
    return `${this.#name}:${kind}:${encodeURIComponent(id)}`;
  }

  #slotOf(id: string): ConversationStorage | undefined {
    return this.#storage && new ConversationStorage(this.#storage, this.#keyOf(id));
  }

  /** Gives nothing where storage is off, blocked or full. The copies in memory still serve. */
  #withStorage<Result>(use: (storage: ListableStorage) => Result): Result | undefined {
    try {
      return this.#storage && use(this.#storage());
    } catch {
      return undefined;
    }
  }

  #isDeleted(id: string): boolean {
    return this.#withStorage((storage) => storage.getItem(this.#keyOf(id, 'deleted'))) === '';
  }

  #storedIds(): string[] {
    const prefix = this.#keyOf('');
    const idsIn = (storage: ListableStorage): string[] =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
        // A longer key holds a copy that could not be read.
        .filter((key) => key.startsWith(prefix) && !key.includes(':', prefix.length))
        .map((key) => decodeURIComponent(key.slice(prefix.length)));
    return this.#withStorage(idsIn) ?? [];
  }

  /** Another tab may have left the conversation later than this one did. */
  #latestCopy(id: string): StoredConversation | undefined {
    if (this.#isDeleted(id)) return undefined;
    const [kept, stored] = [this.#inMemory.get(id), this.#slotOf(id)?.load()];
    return stored && stored.clock > (kept?.clock ?? 0) ? stored : kept;
  }

  #trim(): void {
    const stored = this.#storedIds().flatMap((id) => this.#slotOf(id)!.load() ?? []);
    let characters = 0;
    for (const [index, { conversation }] of stored.sort((a, b) => b.clock - a.clock).entries()) {
      this.#withStorage((storage) => {
        const key = this.#keyOf(conversation.id);
        characters += storage.getItem(key)?.length ?? 0;
        if (index >= MAX_STORED || (index > 0 && characters > MAX_CHARACTERS)) storage.removeItem(key);
      });
    }
  }
}
