import { fingerprint } from '../model/id.js';
import { readSnapshot, writeSnapshot, type Snapshot } from './stored-format.js';

/** The part of Web Storage that is used. Any call may throw. */
export interface KeyValueStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** When storage is full, this many of the latest entries are tried instead. */
const FALLBACK_ENTRIES = 40;

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Keeps one conversation under one key, so that a write is whole or absent. It never throws. */
export class Archive {
  /** Set when the key holds data that could be neither read nor moved. */
  #readOnly = false;
  readonly #storage: () => KeyValueStorage;
  readonly #key: string;

  constructor(storage: () => KeyValueStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
  }

  load(): Snapshot | undefined {
    let text: string | null = null;
    try {
      text = this.#storage().getItem(this.#key);
      return text === null ? undefined : readSnapshot(text);
    } catch {
      if (text !== null) this.#setAside(text);
      return undefined;
    }
  }

  /** `text` is the snapshot as written, which the caller also needs for other tabs. */
  save(snapshot: Snapshot, text: string): void {
    if (this.#readOnly || succeeds(() => this.#storage().setItem(this.#key, text))) return;
    const conversation = { ...snapshot.conversation, entries: snapshot.conversation.entries.slice(-FALLBACK_ENTRIES) };
    if (succeeds(() => this.#storage().setItem(this.#key, writeSnapshot({ ...snapshot, conversation })))) return;
    // An older copy could bring back a card that has since been decided.
    succeeds(() => this.#storage().removeItem(this.#key));
  }

  #setAside(text: string): void {
    this.#readOnly = !succeeds(() => {
      this.#storage().setItem(`${this.#key}:unreadable:${fingerprint(text)}`, text);
      this.#storage().removeItem(this.#key);
    });
  }
}
