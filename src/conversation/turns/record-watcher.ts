import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError } from '../../model/user-facing-error.js';
import type { Transport } from '../../model/transport.js';
import { lastMessage } from '../state/conversation.js';
import { awaitsNews, hasCallsUnderway, queryFor } from '../state/record-events.js';
import type { Store } from '../store.js';
import { WatchedTurn } from './watched-turn.js';
import { localized } from '../strings.js';

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;
/** About five minutes. After that, an outcome that is still unknown waits for the person to check. */
const MAX_LOOKS = 35;
/** A call may have started just as its answer was stopped. */
const LOOKS_AFTER_STOP = 3;

/** What a watcher is handed. */
export interface WatcherOptions {
  transport(): Promise<Transport>;
  silenceMs(): number;
  /** The backend says that the conversation is another user's, or was erased. */
  onGone(): void;
}

/** Whether a backend refused a conversation for good. */
export const isGone = ({ code }: LocalizedText): boolean => code === 'conversationGone';

/** Reads a backend's own record of a conversation: whose it is, and how its calls ended. It runs nothing. */
export class RecordWatcher {
  #timer?: ReturnType<typeof setTimeout>;
  #looking?: WatchedTurn;
  readonly #store: Store;
  readonly #options: WatcherOptions;

  constructor(store: Store, options: WatcherOptions) {
    this.#store = store;
    this.#options = options;
  }

  /** Looks once, and gives what went wrong, if anything. `entryId` is the card on which the person asked. */
  async look(entryId?: number): Promise<LocalizedText | undefined> {
    this.stop();
    const store = this.#store;
    const { conversation } = store;
    const { id: conversationId, transportState: state } = conversation;
    const query = queryFor(conversation);
    const watched = (this.#looking = new WatchedTurn(this.#options.silenceMs()));
    const { signal, keepAlive } = watched;
    const isWanted = (): boolean => !watched.stopped && store.conversation.id === conversationId;
    try {
      const turn = { conversationId, state, history: [], saveState() {}, signal, keepAlive };
      const calls = await watched.run(async () => (await this.#options.transport()).check?.(query, turn));
      if (!isWanted()) return localized('turnStopped');
      // In this order, so that a card which was decided meanwhile is never shown as waiting.
      store.dispatch({ type: 'checked', calls, messageId: query.messageId, entryId });
      store.reveal();
      return undefined;
    } catch (error) {
      if (!isWanted()) return localized('turnStopped');
      const fault = textOfError(error);
      if (isGone(fault)) this.#options.onGone();
      else if (fault.code === 'httpUnauthorized') store.conceal([{ type: 'error', id: 0, note: fault, retry: 'safe' }]);
      return fault;
    }
  }

  /** Keeps looking, ever less often, while there may be news. */
  watch(looks = 0): void {
    clearTimeout(this.#timer);
    const store = this.#store;
    const { conversation } = store;
    const mayHaveMissed = looks < LOOKS_AFTER_STOP && lastMessage(conversation)?.unanswered;
    if (!conversation.onRecord || store.concealed || !(mayHaveMissed || awaitsNews(conversation))) return;
    if (looks >= MAX_LOOKS && !hasCallsUnderway(conversation)) return;
    const again = async (): Promise<void> => {
      const fault = await this.look();
      if (fault?.code === 'turnStopped') return;
      if (fault && hasCallsUnderway(store.conversation)) store.dispatch({ type: 'end-turn', reason: fault });
      this.watch(looks + 1);
    };
    this.#timer = setTimeout(() => void again(), Math.min(FIRST_PAUSE_MS * 2 ** looks, LONGEST_PAUSE_MS));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#looking?.stop();
  }
}
