import { interrupted } from '../state/interruption.js';
import type { Conversation } from '../state/conversation.js';
import type { ConversationStorage } from './conversation-storage.js';
import { partsNamed, splitSnapshot, wholeSnapshot } from './snapshot-parts.js';
import { readSnapshot, type StoredConversation } from './stored-format.js';
import { writeSnapshot } from './write-snapshot.js';
import type { SnapshotHead, SnapshotRequest, Tabs } from './tabs.js';

/** Where a conversation is kept and shared. */
export interface SyncOptions {
  storage: ConversationStorage;
  tabs: Tabs;
  /** All tabs have one storage, so they also follow each other into a new conversation. */
  shared: boolean;
  /** Whether the chat has gone on to another conversation, which now has the storage and the tabs. */
  isAside?(): boolean;
}

/** Carries copies of a conversation to and from storage and other tabs, with a clock that tells which is the later. */
export class Snapshots {
  #clock = 0;
  /** Another tab's copy may replace this one though it is no later. */
  #isAsking = false;
  /** The fingerprints of the parts that other tabs were last sent. */
  #sentParts = '';
  readonly #options: SyncOptions;

  constructor(options: SyncOptions) {
    this.#options = options;
  }

  /** What is stored. The page that stored it may have gone in the middle of a turn. */
  load(): Conversation | undefined {
    const stored = this.#options.storage.load();
    this.#clock = stored?.clock ?? 0;
    return stored && interrupted(stored.conversation, Date.now());
  }

  /** Stores the conversation. With `announce`, other tabs get it too. */
  save(conversation: Conversation, announce: boolean): void {
    if (this.#options.isAside?.()) return;
    if (announce) this.#clock = Math.max(this.#clock + 1, Date.now());
    const stored = { clock: this.#clock, conversation };
    const split = splitSnapshot(stored);
    this.#options.storage.save(stored, split);
    if (!announce) return;
    const { head, fingerprints } = split;
    const { tabs } = this.#options;
    // A tab whose earlier entries differ has to ask for them, which helps only while this one listens.
    const isHeadEnough = !tabs.isClosed && fingerprints.length > 0 && fingerprints.join() === this.#sentParts;
    this.#sentParts = fingerprints.join();
    tabs.post(isHeadEnough ? { id: conversation.id, head, fingerprints } : { snapshot: wholeSnapshot(split) });
  }

  /** Has the next copy go to other tabs with all its parts. */
  announceWholeNext(): void {
    this.#sentParts = '';
  }

  /** Makes another tab's copy whole with this tab's earlier entries. Where those differ, it asks for all of that copy. */
  complete({ id, head, fingerprints }: SnapshotHead, current: Conversation): string | undefined {
    const parts = partsNamed(current, fingerprints);
    if (!parts && (this.#options.shared || id === current.id)) this.#options.tabs.post({ wanted: id, clock: 0 });
    return parts && wholeSnapshot({ head, parts });
  }

  /** Asks other tabs for a later copy. */
  request({ id }: Conversation): void {
    this.#isAsking = true;
    this.#options.tabs.post({ wanted: id, clock: this.#clock });
  }

  /** Answers another tab's request, if this copy is no older than its own. */
  answer({ wanted, clock }: SnapshotRequest, conversation: Conversation): void {
    if (wanted !== conversation.id || this.#clock < clock) return;
    this.#options.tabs.post({ snapshot: writeSnapshot({ clock: this.#clock, conversation }) });
  }

  /** Reads another tab's copy, if it is of this conversation or must replace it. A later one moves the clock. */
  receive(text: string, current: Conversation): { conversation: Conversation; isLater: boolean } | undefined {
    let theirs: StoredConversation;
    try {
      theirs = readSnapshot(text);
    } catch {
      return undefined; // That tab runs another release.
    }
    const { clock, conversation } = theirs;
    const isSameCopy = conversation.id === current.id && conversation.openedAt === current.openedAt;
    if (!this.#options.shared && !isSameCopy) return undefined;
    const isLater = clock > this.#clock || (clock === this.#clock && this.#isAsking);
    if (isLater) [this.#clock, this.#isAsking] = [clock, false];
    return { conversation, isLater };
  }
}
