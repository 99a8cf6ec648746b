import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import { isBusy, shownConversation } from '../state/chat-state.js';
import { lastMessage, turnEntries, type TextEntry } from '../state/conversation.js';
import type { Store } from '../store.js';
import { localized } from '../strings.js';
import type { Connection } from './connection.js';
import { sendWithFiles } from './files.js';
import { isGone } from './record-watcher.js';

/** The failed attempts at one message. */
interface Failure {
  messageId?: string;
  /** The transport's state from before the message. */
  state: Json | undefined;
  /** Each attempt was refused, so nothing has run. */
  refused: boolean;
}

/** Sends the person's messages, and sends a failed one again. */
export class MessageSender {
  #failure?: Failure;
  readonly #store: Store;
  readonly #connection: Connection;

  constructor(store: Store, connection: Connection) {
    this.#store = store;
    this.#connection = connection;
  }

  /** Whether the last entry is the error of a message that can be sent again. */
  get canRetry(): boolean {
    const { state } = this.#store;
    const last = shownConversation(state).entries.at(-1);
    if (isBusy(state) || last?.type !== 'error' || !last.retry || last.note.code === 'filesLost') return false;
    return !!state.conversation.onRecord || !!this.#latestFailure;
  }

  /** Adds a message to the conversation. */
  add({ text, context, files }: TextEntry): void {
    this.#store.dispatch({ type: 'say', text, context, files, messageId: randomId() });
  }

  /** Sends the latest message. */
  async send({ isRetry = false } = {}): Promise<void> {
    const store = this.#store;
    const { conversation } = store.state;
    const message = lastMessage(conversation)!;
    const ending = await this.#connection.run({
      conversation,
      message,
      start: (transport, turn) => sendWithFiles(transport, message, turn),
      onAnswer: () => isRetry && store.dispatch({ type: 'begin-turn', entryId: message.id, keep: 'nothing' }),
    });
    if (!ending) return;
    const { reason } = ending;
    if (isGone(reason) && (isRetry || conversation.entries.length > 1)) {
      store.dispatch({ type: 'restart', id: randomId() });
      // An earlier attempt may have run, and the words may be another user's.
      if (isRetry) return store.dispatch({ type: 'error', reason });
      this.add(message);
      return this.send();
    }
    store.dispatch({ type: 'end-turn', reason });
    if (ending.failed) {
      const refused = !!ending.refused && (this.#latestFailure?.refused ?? true);
      this.#failure = { messageId: message.messageId, state: conversation.transportState, refused };
      store.dispatch({ type: 'failed', reason, refused });
    } else if (!ending.stopped) this.#finishAnswer();
  }

  /** Sends the latest message again, under the same id. */
  retry(): Promise<void> {
    const store = this.#store;
    const { conversation } = store.state;
    const entryId = lastMessage(conversation)!.id;
    const failure = this.#latestFailure;
    // Calls that are known to have run stay in view until the backend tells of them again.
    store.dispatch({ type: 'begin-turn', entryId, keep: 'calls' });
    if (failure && !conversation.onRecord) store.dispatch({ type: 'save-state', state: failure.state });
    return this.send({ isRetry: true });
  }

  get #latestFailure(): Failure | undefined {
    return this.#failure?.messageId === lastMessage(this.#store.state.conversation)?.messageId
      ? this.#failure
      : undefined;
  }

  #finishAnswer(): void {
    const store = this.#store;
    store.dispatch({ type: 'answered' });
    const isEmpty = turnEntries(store.state.conversation).every(({ type }) => type === 'user' || type === 'reasoning');
    if (isEmpty) store.dispatch({ type: 'error', reason: localized('noAnswer') });
  }
}
