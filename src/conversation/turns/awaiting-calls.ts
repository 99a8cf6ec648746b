import type { RecordQuery } from '../../model/transport.js';
import { textOfError } from '../../model/user-facing-error.js';
import { isHidden } from '../state/chat-state.js';
import { findCard } from '../state/conversation.js';
import { callsWithApprovers } from '../state/record-events.js';
import type { Store } from '../store.js';
import type { BackendOptions } from './connection.js';
import { sideRequest } from './side-request.js';

const PAUSE_MS = 10_000;

/** What a chat does for its calls that await a second approver, and that waits for no turn. */
export class AwaitingCalls {
  #timer?: ReturnType<typeof setInterval>;
  readonly #store: Store;
  readonly #backend: BackendOptions;

  constructor(store: Store, backend: BackendOptions) {
    this.#store = store;
    this.#backend = backend;
  }

  /** Keeps looking for their outcomes during a turn, when the rest of the record is left alone. */
  follow(): void {
    this.stop();
    if (!callsWithApprovers(this.#store.state.conversation).length) return;
    this.#timer = setInterval(() => {
      const { state } = this.#store;
      const callIds = callsWithApprovers(state.conversation);
      // After a failure, the next look tries again.
      if (callIds.length && !isHidden(state)) this.#check({ callIds }).catch(() => {});
    }, PAUSE_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** Takes one back. Nothing but silence stops that. */
  async withdraw(entryId: number, key: string): Promise<void> {
    const store = this.#store;
    const { id } = store.state.conversation;
    const row = findCard(store.state.conversation, entryId)?.confirmation.rows.find(({ call }) => call.key === key);
    const callId = row?.status === 'awaiting' && row.call.id;
    if (!callId) return;
    store.dispatch({ type: 'card', entryId, action: { type: 'withdraw', key } });
    try {
      await this.#check({ callIds: [callId], withdraw: callId });
    } catch (error) {
      const action = { type: 'explain', error: textOfError(error) } as const;
      if (store.state.conversation.id === id) store.dispatch({ type: 'card', entryId, action });
    }
  }

  async #check(query: RecordQuery): Promise<void> {
    const store = this.#store;
    const { conversation } = store.state;
    const calls = await sideRequest(this.#backend, conversation, (transport, turn) => transport.check?.(query, turn));
    if (store.state.conversation.id === conversation.id) store.dispatch({ type: 'checked', calls });
  }
}
