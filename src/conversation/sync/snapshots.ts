import type { CancelCause } from '../../model/request/decision.js';
import type { ConversationStorage } from './conversation-storage.js';
import type { CardState, CallState } from '../state/card-state.js';
import { isCard, isUserMessage, type CardEntry, type Conversation, type Entry } from '../state/conversation.js';
import { readSnapshot, writeSnapshot, type StoredConversation } from './stored-format.js';

/** Who won a decision, and what it was. It holds no arguments, because it outlives the tab. */
export interface Claim {
  at: number;
  cause?: CancelCause;
  approved: boolean[];
}

/** A tab's wish for a later copy of the conversation with this id. */
interface Wish {
  wanted: string;
  clock: number;
}

/** What tabs say to each other. */
export type TabMessage = { snapshot: string } | Wish;

/** The other tabs that may show the same conversation. No call throws. */
export interface Tabs {
  /** Atomically records `claim` unless the key has one, and gives the earlier one. Without `claim` it only looks. */
  claim(key: string, claim?: Claim): Promise<Claim | undefined>;
  post(message: TabMessage): void;
}

/** Where a conversation is kept and shared. */
export interface Home {
  archive: ConversationStorage;
  tabs: Tabs;
  /** All tabs have one storage, so they also follow each other into a new conversation. */
  shared: boolean;
}

function claimKey({ id, entries }: Conversation, card: CardEntry, attempt: number): string {
  const requestId = card.confirmation.request.id;
  const earlier = entries.filter((entry) => entry.id < card.id);
  const isRepeat = (entry: Entry): boolean => isCard(entry) && entry.confirmation.request.id === requestId;
  // Backends reuse request ids, so the card's place tells them apart. An entry's id can change when tabs merge.
  const { messageId } = earlier.findLast(isUserMessage) ?? {};
  const inTurn = earlier.slice(earlier.findLastIndex(isUserMessage) + 1).filter(isRepeat).length;
  const place = messageId ? `${messageId} ${inTurn}` : earlier.some(isRepeat) ? card.id : 0;
  return JSON.stringify([id, requestId, place, attempt]);
}

/** A card as it stands once another tab has decided it, when nothing more is known. */
function decidedElsewhere(confirmation: CardState, { at, cause, approved }: Claim, attempts: number): CardState {
  const rows = confirmation.rows.map(({ call }, index): CallState => {
    const yes = !!approved[index];
    return {
      call,
      selected: yes,
      approved: yes,
      status: yes ? 'unknown' : cause === 'expired' ? 'expired' : 'declined',
    };
  });
  return { ...confirmation, rows, attempts, reason: '', error: undefined, decision: { at, cause, elsewhere: true } };
}

/** Keeps a conversation across reloads and tabs, and lets only one tab send each decision. */
export class Keeper {
  #clock = 0;
  /** The other tab's copy may replace this one though it is no later. */
  #asking = false;
  readonly #home: Home;

  constructor(home: Home) {
    this.#home = home;
  }

  load(): Conversation | undefined {
    const snapshot = this.#home.archive.load();
    this.#clock = snapshot?.clock ?? 0;
    return snapshot?.conversation;
  }

  /** Stores the conversation. With `announce`, other tabs get it too. */
  save(conversation: Conversation, announce: boolean): void {
    if (announce) this.#clock = Math.max(this.#clock + 1, Date.now());
    const snapshot = { clock: this.#clock, conversation };
    const text = writeSnapshot(snapshot);
    this.#home.archive.save(snapshot, text);
    if (announce) this.#home.tabs.post({ snapshot: text });
  }

  /** Asks other tabs for a later copy. */
  askForNews({ id }: Conversation): void {
    this.#asking = true;
    this.#home.tabs.post({ wanted: id, clock: this.#clock });
  }

  /** Answers a tab that asks for news, if this copy is no older than its own. */
  answer({ wanted, clock }: Wish, conversation: Conversation): void {
    if (wanted !== conversation.id || this.#clock < clock) return;
    this.#home.tabs.post({ snapshot: writeSnapshot({ clock: this.#clock, conversation }) });
  }

  /** Another tab's copy, if it is of this conversation or must replace it. */
  read(text: string, current: Conversation): StoredConversation | undefined {
    try {
      const snapshot = readSnapshot(text);
      return this.#home.shared || snapshot.conversation.id === current.id ? snapshot : undefined;
    } catch {
      return undefined; // That tab runs another release.
    }
  }

  /** Whether a copy is the later one. It then becomes the one to compare with. */
  accepts({ clock }: StoredConversation): boolean {
    if (clock < this.#clock || (clock === this.#clock && !this.#asking)) return false;
    this.#clock = clock;
    this.#asking = false;
    return true;
  }

  /** Claims the decision on a card, or only looks if it is open. Gives the card as another tab left it, if one was first. */
  async claim(conversation: Conversation, card: CardEntry): Promise<CardState | undefined> {
    const { confirmation } = card;
    const { decision, rows } = confirmation;
    const attempt = confirmation.attempts + (decision ? 0 : 1);
    const claim = decision && { at: decision.at, cause: decision.cause, approved: rows.map((row) => !!row.approved) };
    const earlier = await this.#home.tabs.claim(claimKey(conversation, card, attempt), claim);
    return earlier && decidedElsewhere(confirmation, earlier, attempt);
  }
}
