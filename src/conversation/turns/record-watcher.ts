import { randomId } from '../../model/id.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError } from '../../model/user-facing-error.js';
import { isHidden } from '../state/chat-state.js';
import { findCard, lastMessage, type Entry, type TextEntry } from '../state/conversation.js';
import { awaitingSince, awaitsNews, hasCallsUnderway, queryFor } from '../state/record-events.js';
import type { Store } from '../store.js';
import { localized } from '../strings.js';
import type { BackendOptions } from './connection.js';
import { sideRequest } from './side-request.js';
import { WatchedTurn } from './watched-turn.js';

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;
/** About five minutes. After that, an outcome that is still unknown waits for the person to check. */
const MAX_LOOKS = 35;
/** A call may have started just as its answer was stopped. */
const LOOKS_AFTER_STOP = 3;

/** An approver may answer at once or in days, so the pause is a tenth of the wait so far, within bounds. */
const approvalPause = (since: number): number => Math.min(Math.max((Date.now() - since) / 10, 2000), 15_000);

/** Whether a backend refused a conversation for good: it is another user's, or was erased. */
export const isGone = ({ code }: LocalizedText): boolean => code === 'conversationGone';

const wasStopped = (fault?: LocalizedText): boolean => fault?.code === 'turnStopped';

/** Reads a backend's own record of a conversation: whose it is, and how its calls ended. It runs nothing. */
export class RecordWatcher {
  #timer?: ReturnType<typeof setTimeout>;
  #looking?: WatchedTurn;
  readonly #store: Store;
  readonly #backend: BackendOptions;

  constructor(store: Store, backend: BackendOptions) {
    this.#store = store;
    this.#backend = backend;
  }

  /** Asks whether the conversation is this user's. If that fails, a `draft` stays in view for Retry. */
  async verify(draft?: TextEntry): Promise<void> {
    const fault = await this.#look();
    if (!fault) return draft ? undefined : this.watch();
    // Whatever took this look's place will settle the matter.
    if (wasStopped(fault) && !draft) return;
    if (isHidden(this.#store.state)) this.#hideBehind(fault, draft);
    else this.watchApprovals();
  }

  /** Looks because the person asked on a card, and says there why an outcome is still unknown. */
  async check(entryId: number): Promise<void> {
    const fault = await this.#look(entryId);
    const rows = findCard(this.#store.state.conversation, entryId)?.confirmation.rows ?? [];
    if (!rows.some(({ status }) => status === 'unknown')) return;
    this.#store.dispatch({
      type: 'card',
      entryId,
      action: { type: 'explain', error: fault ?? localized('stillUnknown') },
    });
  }

  /** Keeps looking, ever less often, while there may be news. */
  watch(looks = 0): void {
    clearTimeout(this.#timer);
    const store = this.#store;
    const { conversation } = store.state;
    const mayHaveMissed = looks < LOOKS_AFTER_STOP && lastMessage(conversation)?.unanswered;
    const isInDoubt = mayHaveMissed || awaitsNews(conversation);
    const follows = isInDoubt && (looks < MAX_LOOKS || hasCallsUnderway(conversation));
    const since = awaitingSince(conversation);
    if (!conversation.onRecord || isHidden(store.state) || (!follows && since === undefined)) return;
    const lookAgain = async (): Promise<void> => {
      const fault = await this.#look();
      if (wasStopped(fault)) return;
      if (fault && hasCallsUnderway(store.state.conversation)) store.dispatch({ type: 'end-turn', reason: fault });
      this.watch(isInDoubt ? looks + 1 : LOOKS_AFTER_STOP);
    };
    const pause = follows ? Math.min(FIRST_PAUSE_MS * 2 ** looks, LONGEST_PAUSE_MS) : approvalPause(since!);
    this.#timer = setTimeout(() => void lookAgain(), pause);
  }

  /** Keeps looking after a failure too, if a call awaits approval: its receipt has no button to check with. */
  watchApprovals(): void {
    if (awaitingSince(this.#store.state.conversation) !== undefined) this.watch(LOOKS_AFTER_STOP);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#looking?.stop();
  }

  /** Looks once, and gives what went wrong, if anything. `entryId` is the card on which the person asked. */
  async #look(entryId?: number): Promise<LocalizedText | undefined> {
    this.stop();
    const store = this.#store;
    const { conversation } = store.state;
    const query = queryFor(conversation);
    const watched = (this.#looking = new WatchedTurn(this.#backend.silenceMs()));
    const isWanted = (): boolean => !watched.stopped && store.state.conversation.id === conversation.id;
    try {
      const calls = await sideRequest(
        this.#backend,
        conversation,
        (transport, turn) => transport.check?.(query, turn),
        watched,
      );
      if (!isWanted()) return localized('turnStopped');
      // In this order, so that a card which was decided meanwhile is never shown as waiting.
      store.dispatch({ type: 'checked', calls, messageId: query.messageId, entryId });
      store.dispatch({ type: 'reveal' });
      return undefined;
    } catch (error) {
      if (!isWanted()) return localized('turnStopped');
      const fault = textOfError(error);
      if (isGone(fault)) store.dispatch({ type: 'restart', id: randomId() });
      else if (fault.code === 'httpUnauthorized') this.#hideBehind(fault);
      return fault;
    }
  }

  #hideBehind(fault: LocalizedText, draft?: TextEntry): void {
    const error: Entry = { type: 'error', id: 1, note: fault, retry: 'safe' };
    this.#store.dispatch({ type: 'hide', entries: draft ? [draft, error] : [error] });
  }
}
