import type { LocalizedText } from '../../model/localized-text.js';
import { isRefusal, textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { copyJson } from '../../model/json/to-json.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { messagesOf, type Conversation, type TextEntry } from '../state/conversation.js';
import type { Store } from '../store.js';
import type { WatchedTurn } from './watched-turn.js';
import { localized } from '../strings.js';

/** One turn with a backend. */
export interface Exchange {
  /** The conversation as it stood when the turn was due. The store may since have started another. */
  conversation: Conversation;
  /** The person's message, where the turn sends one. */
  message?: TextEntry;
  start(transport: Transport, turn: Turn): AsyncIterable<TransportEvent>;
  /** Called just before the first event is handed on. */
  onAnswer?(): void;
}

/** How a turn ended. `reason` goes on whatever still waited for a result. */
export interface Ending {
  reason: LocalizedText;
  failed?: boolean;
  refused?: boolean;
  stopped?: boolean;
}

/** Runs a turn, and hands its events to the store. Gives nothing if the conversation was dropped meanwhile. */
export async function runExchange(
  { conversation, message, start, onAnswer }: Exchange,
  store: Store,
  watched: WatchedTurn,
  getTransport: () => Promise<Transport>,
): Promise<Ending | undefined> {
  const { id, firstId = id, entries, transportState } = conversation;
  let ending: Ending | undefined;
  const isLive = (): boolean => !ending && store.conversation.id === id;
  const turn: Turn = {
    conversationId: id,
    visitorId: firstId,
    history: messagesOf(message ? entries.filter((entry) => entry.id < message.id) : entries),
    messageId: message?.messageId,
    state: transportState,
    saveState: (state) => {
      if (!isLive()) return;
      store.dispatch({ type: 'save-state', state });
      // A tool in the page notes here that it has begun, and a crash must not lose that.
      if (!message) store.save();
    },
    reportLate: (event) => {
      if (ending && store.conversation.id === id) store.dispatch({ type: 'event', event });
    },
    signal: watched.signal,
    keepAlive: watched.keepAlive,
    context: copyJson(message?.context),
  };

  let transport: Transport;
  const open = async (): Promise<AsyncIterable<TransportEvent>> => {
    transport = await getTransport().catch((error: unknown) => {
      throw new UserFacingError(textOfError(error), { refused: true });
    });
    watched.signal.throwIfAborted();
    return start(transport, turn);
  };
  let isAnswering = false;
  const onEvent = (event: TransportEvent): void => {
    if (!isLive()) return;
    if (!isAnswering) onAnswer?.();
    isAnswering = true;
    // The backend has just taken this user's turn in it.
    if (event.type === 'on-record') store.reveal();
    store.dispatch({ type: 'event', event, capabilities: transport.capabilities });
  };
  try {
    await watched.read(open, onEvent);
    ending = { reason: localized('noResult') };
  } catch (error) {
    ending = { reason: textOfError(error), failed: true, refused: isRefusal(error) };
  }
  if (store.conversation.id !== id) return undefined;
  return watched.stopped ? { reason: localized('turnStopped'), stopped: true } : ending;
}
