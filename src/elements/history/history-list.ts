import type { ConversationHistory } from '../../conversation/history/conversation-history.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { ConversationSummary } from '../../model/transport.js';
import { textOfError } from '../../model/user-facing-error.js';

/** What an open list of conversations shows. It lasts until the list closes, so it never outlives a sign-in. */
export class HistoryList {
  conversations: ConversationSummary[] = [];
  /** The cursor of the page that is not yet shown. */
  next?: string;
  isLoading = false;
  /** The conversation that is being opened or deleted. */
  busyId?: string;
  /** The conversation whose deletion the person is asked about. */
  askedId?: string;
  hasDeleted = false;
  /** What went wrong with a conversation, or without an `id` with the list. */
  fault?: { id?: string; note: LocalizedText };

  readonly #history: ConversationHistory;
  readonly #onChange: () => void;

  constructor(history: ConversationHistory, onChange: () => void) {
    this.#history = history;
    this.#onChange = onChange;
  }

  get canDelete(): boolean {
    return this.#history.canDelete;
  }

  /** Adds the next page. */
  async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    await this.#attempt(undefined, async () => {
      const { conversations, next } = await this.#history.list(this.next);
      // A conversation may move from one page to another while the person reads.
      this.conversations = [
        ...new Map([...this.conversations, ...conversations].map((each) => [each.id, each])).values(),
      ];
      this.next = next;
    });
    this.isLoading = false;
    this.#onChange();
  }

  /** Gives whether the conversation is now open. */
  open(id: string): Promise<boolean> {
    this.askedId = undefined;
    return this.#attempt(id, () => this.#history.open(id));
  }

  /** Asks before a deletion, or without an id stops asking. */
  ask(id?: string): void {
    this.askedId = id;
    this.fault = undefined;
    this.#onChange();
  }

  /** Gives whether the conversation is gone. */
  delete(id: string): Promise<boolean> {
    return this.#attempt(id, async () => {
      await this.#history.delete(id);
      this.conversations = this.conversations.filter((each) => each.id !== id);
      this.hasDeleted = true;
    });
  }

  async #attempt(id: string | undefined, work: () => Promise<void>): Promise<boolean> {
    this.busyId = id;
    this.fault = undefined;
    this.hasDeleted = false;
    this.#onChange();
    try {
      await work();
      return true;
    } catch (error) {
      this.fault = { id, note: textOfError(error) };
      return false;
    } finally {
      if (this.busyId === id) this.busyId = undefined;
      this.#onChange();
    }
  }
}
