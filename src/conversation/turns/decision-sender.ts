import { randomId } from '../../model/id.js';
import type { Intent } from '../state/card-reducer.js';
import { isUnderway } from '../state/card-state.js';
import { currentCard, findCard, type CardEntry, type Conversation } from '../state/conversation.js';
import { verdictOf } from '../state/decision-detail.js';
import type { Store } from '../store.js';
import type { Connection } from './connection.js';
import { isGone } from './record-watcher.js';

/** Stores a decision that was just made, and says whether this tab is the one to send it. */
export type ClaimDecision = (card: CardEntry) => Promise<boolean>;

/** Records the person's decisions, and sends those that this tab wins. */
export class DecisionSender {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #claim: ClaimDecision;

  constructor(store: Store, connection: Connection, claim: ClaimDecision) {
    this.#store = store;
    this.#connection = connection;
    this.#claim = claim;
  }

  /** Records a decision at once, then claims it. Gives the decided card if this tab is to send it. */
  async record(entryId: number, action: Intent): Promise<CardEntry | undefined> {
    const before = findCard(this.#store.state.conversation, entryId);
    this.#store.dispatch({ type: 'card', entryId, action });
    const card = findCard(this.#store.state.conversation, entryId);
    return card && card !== before && (await this.#claim(card)) ? card : undefined;
  }

  /** Sends a recorded decision. With `mayReopen`, a refusal opens the card again. */
  async send({ id: entryId, confirmation }: CardEntry, from: Conversation, mayReopen: boolean): Promise<void> {
    const store = this.#store;
    if (from === store.state.conversation) store.dispatch({ type: 'begin-turn', entryId });
    const verdict = verdictOf(confirmation);
    const ending = await this.#connection.run({
      conversation: from,
      isDecision: true,
      start: (transport, turn) => transport.decide(verdict, turn),
    });
    if (!ending) return;
    const { reason } = ending;
    if (isGone(reason)) {
      store.dispatch({ type: 'restart', id: randomId() });
      return verdict.cause ? undefined : store.dispatch({ type: 'error', reason });
    }

    const { conversation } = store.state;
    const rows = findCard(conversation, entryId)?.confirmation.rows ?? [];
    const isUntouched =
      currentCard(conversation)?.id === entryId && rows.every((row, index) => row === confirmation.rows[index]);
    if (ending.refused && mayReopen && isUntouched) {
      store.dispatch({ type: 'card', entryId, action: { type: 'reopen', error: reason } });
    } else if (ending.failed && !rows.some(isUnderway)) store.dispatch({ type: 'error', reason });
    store.dispatch({ type: 'end-turn', reason });
    if (!ending.failed && !ending.stopped) store.dispatch({ type: 'answered' });
  }
}
