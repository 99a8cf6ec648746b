import { isAwaiting } from '../../model/request/status.js';
import type { ChatSession } from '../chat-session.js';
import { isOpen, isUnderway } from '../state/card-state.js';
import { isBusy, isHidden, type StateChange } from '../state/chat-state.js';
import { isCard, isUserMessage, type Conversation } from '../state/conversation.js';
import { heldCard } from '../state/held-card.js';
import type { Store } from '../store.js';
import type { BackendHistory } from './backend-history.js';
import { withNews } from './news.js';
import { hasBegun, nextOpening } from './copies.js';

/** The pauses between further looks, while the answer to what was done elsewhere is still being written. */
const PAUSES_MS = [300, 2000, 6000, 20_000];

/** How many of the person's latest messages a look covers. Another device may have written between any two of them. */
const RECENT_MESSAGES = 10;

/** The message from which on a look reads. A short conversation is read whole, and so is one that has lost its start. */
function recentStart({ entries }: Conversation): string | undefined {
  if (entries[0]?.id !== 0) return undefined;
  const answered = entries.filter(isUserMessage).filter(({ unanswered }) => !unanswered);
  return answered.length > RECENT_MESSAGES ? answered.at(-RECENT_MESSAGES)!.messageId : undefined;
}

/** Whether the last thing in a conversation is one that the assistant answers. */
function awaitsAnswer(conversation: Conversation): boolean {
  const held = heldCard(conversation);
  if (held) return !held.rows.some((row) => isAwaiting(row) || isUnderway(row));
  const last = conversation.entries.at(-1);
  if (!last || !isCard(last)) return last?.type === 'user' && !last.unanswered;
  const { rows, decision } = last.confirmation;
  return !isOpen(last.confirmation) && !rows.some(isUnderway) && decision?.cause !== 'expired';
}

/** Keeps the open conversation up with what the person does on their other devices. It runs nothing. */
export class CatchUp {
  /** Rises whenever an answer that is on its way can no longer be used. */
  #round = 0;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #store: Store;
  readonly #turns: ChatSession['turns'];
  readonly #backend: BackendHistory;
  readonly #unsubscribe: () => void;

  constructor({ store, turns }: ChatSession, backend: BackendHistory) {
    this.#store = store;
    this.#turns = turns;
    this.#backend = backend;
    this.#unsubscribe = store.subscribe((change) => this.#onChange(change));
  }

  /** Reads the conversation from the backend, and shows what is new. A failure leaves it as it is. */
  async look(looks = 0): Promise<void> {
    const store = this.#store;
    const { id, onRecord } = store.state.conversation;
    const isKept = (onRecord ?? this.#backend.lists) && hasBegun(store.state.conversation);
    if (!isKept || isBusy(store.state) || isHidden(store.state)) return;
    const round = this.#nextRound();
    const told = await this.#backend.read(id, recentStart(store.state.conversation)).catch(() => undefined);
    const { conversation } = store.state;
    if (!told || round !== this.#round || conversation.id !== id) return;
    const merged = withNews(conversation, told);
    if (merged !== conversation) {
      store.dispatch({ type: 'adopt', conversation: { ...merged, ...nextOpening(conversation) }, isAhead: true });
      // A call that runs now is followed to its end.
      void this.#turns.verify();
    }
    this.#followUp(looks);
  }

  stop(): void {
    this.#nextRound();
    this.#unsubscribe();
  }

  #nextRound(): number {
    clearTimeout(this.#timer);
    return ++this.#round;
  }

  #followUp(looks: number): void {
    clearTimeout(this.#timer);
    const pause = PAUSES_MS[looks];
    if (pause && awaitsAnswer(this.#store.state.conversation))
      this.#timer = setTimeout(() => void this.look(looks + 1), pause);
  }

  #onChange({ action, after }: StateChange): void {
    if (isBusy(after)) this.#nextRound();
    else if (action.type === 'reveal') void this.look();
    else if (action.type === 'turn-status' || action.type === 'checked') this.#followUp(0);
  }
}
