import { fingerprint } from '../../model/id.js';
import { equal } from '../../model/json/json.js';
import { requestOf } from '../state/card-reducer.js';
import { pendingCard, type Conversation } from '../state/conversation.js';
import { shorterCopies } from './shorter-copies.js';
import type { SplitSnapshot } from './snapshot-parts.js';
import { partKey, readSnapshot, type StoredConversation } from './stored-format.js';
import { writeSnapshot } from './write-snapshot.js';

/** The part of Web Storage that is used. Any call may throw. */
export interface KeyValueStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Whether an older copy may stay in place of a conversation: it must not bring back a card that has since closed. */
function mayStandFor(older: Conversation | undefined, conversation: Conversation): boolean {
  if (older?.id !== conversation.id) return false;
  const [then, now] = [older, conversation].map((copy) => pendingCard(copy)?.confirmation);
  return !then || (!!now && then.attempts === now.attempts && equal(requestOf(then), requestOf(now)));
}

/** Keeps one conversation. All that a decision rests on is under one key, so its write is whole or absent. It never throws. */
export class ConversationStorage {
  /** Set when the key holds data that could be neither read nor moved. */
  #readOnly = false;
  /** How many parts there were at the last read or write. One of them may have gone missing since. */
  #partCount = 0;
  readonly #storage: () => KeyValueStorage;
  readonly #key: string;

  constructor(storage: () => KeyValueStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
  }

  load(): StoredConversation | undefined {
    let text: string | null = null;
    try {
      text = this.#storage().getItem(this.#key);
      this.#partCount = 0;
      const stored = text === null ? undefined : readSnapshot(text, (index) => this.#readPart(index));
      // The first release leaves the parts behind when it starts a new conversation.
      if (!this.#partCount) this.#keepParts([]);
      return stored;
    } catch {
      if (text !== null) this.#setAside(text);
      return undefined;
    }
  }

  /** The second argument is the snapshot as written, which the caller also needs for other tabs. */
  save(snapshot: StoredConversation, { head, parts }: SplitSnapshot): void {
    const write = (written: string): boolean => succeeds(() => this.#storage().setItem(this.#key, written));
    if (this.#readOnly || (this.#keepParts(parts) && write(head))) return;
    this.#keepParts([]);
    // Entries that move into a part need room twice for a moment.
    if (parts.length && write(writeSnapshot(snapshot))) return;
    for (const conversation of shorterCopies(snapshot.conversation)) {
      if (write(writeSnapshot({ ...snapshot, conversation }))) return;
    }
    if (mayStandFor(this.load()?.conversation, snapshot.conversation)) return;
    succeeds(() => this.#storage().removeItem(this.#key));
  }

  /** Takes over what the first release stored under a key that did not name the transport. */
  inherit(formerKey: string): void {
    succeeds(() => {
      const storage = this.#storage();
      const text = storage.getItem(this.#key) === null ? storage.getItem(formerKey) : null;
      if (text === null || readSnapshot(text).keyed) return;
      // There may be no room for both.
      storage.removeItem(formerKey);
      if (!succeeds(() => storage.setItem(this.#key, text))) storage.setItem(formerKey, text);
    });
  }

  #readPart(index: number): string | null {
    this.#partCount = index + 1;
    return this.#storage().getItem(partKey(this.#key, index));
  }

  /** Writes the parts that differ from what is there, which another tab may have changed, and removes any further ones. */
  #keepParts(parts: string[]): boolean {
    return succeeds(() => {
      const storage = this.#storage();
      for (let index = 0; ; index++) {
        const key = partKey(this.#key, index);
        const [wanted, stored] = [parts[index], storage.getItem(key)];
        if (wanted === undefined && stored === null && index >= this.#partCount) break;
        if (wanted === undefined) storage.removeItem(key);
        else if (wanted !== stored) storage.setItem(key, wanted);
      }
      this.#partCount = parts.length;
    });
  }

  #setAside(text: string): void {
    this.#readOnly = !succeeds(() => {
      const storage = this.#storage();
      const aside = `${this.#key}:unreadable:${fingerprint(text)}`;
      storage.setItem(aside, text);
      for (let index = 0, part; (part = storage.getItem(partKey(this.#key, index))) !== null; index++) {
        storage.setItem(partKey(aside, index), part);
      }
      storage.removeItem(this.#key);
      this.#keepParts([]);
    });
  }
}
