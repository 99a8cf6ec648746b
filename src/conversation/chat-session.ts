// Puts a chat's parts together: the store, its subscribers, and the runner of its turns.
import type { CheckedCatalog } from '../model/request/catalog.js';
import { randomId } from '../model/id.js';
import { initialState, isBusy, shownConversation } from './state/chat-state.js';
import type { Conversation } from './state/conversation.js';
import { notificationsOf, pendingNotifications, type HostNotification } from './state/notifications.js';
import { Store } from './store.js';
import { Snapshots, type SyncOptions } from './sync/snapshots.js';
import { TabSync } from './sync/tab-sync.js';
import type { BackendOptions } from './turns/connection.js';
import { TurnRunner } from './turns/turn-runner.js';

/** What a chat needs from its page. */
export interface ChatSessionOptions extends BackendOptions {
  /** Without it, nothing outlives the store. */
  sync?: SyncOptions;
  /** What to start with where nothing is stored: an id that the host may have read, and the visitor's. */
  ids?: Pick<Conversation, 'id' | 'firstId'>;
  catalog?(): CheckedCatalog | undefined;
  notify(notification: HostNotification): void;
}

/** A chat without its elements. */
export interface ChatSession {
  store: Store;
  turns: TurnRunner;
  sync?: TabSync;
  /** The latest request as the transport gave it, with the searches that the store cannot hold. */
  givenRequest(): unknown;
  /** Brings a stored conversation up to date with other tabs and with the backend's own record. */
  start(): Promise<void>;
  /** The browser has brought the page back from its history, perhaps after someone else signed in. */
  resume(): Promise<void>;
  /** Ends its work, as when another user takes the element. What is stored stays. */
  close(): void;
}

export function openChatSession(options: ChatSessionOptions): ChatSession {
  const { notify, ids } = options;
  const snapshots = options.sync && new Snapshots(options.sync);
  const state = initialState(ids?.id ?? randomId(), snapshots?.load(), ids?.firstId ?? randomId());
  const store = new Store(state, () => ({
    now: Date.now(),
    // Reading it searches the page, and a delta has no use for it.
    get catalog() {
      return options.catalog?.();
    },
  }));
  const sync = snapshots && new TabSync(store, snapshots, options.sync!);
  const turns = new TurnRunner(store, {
    ...options,
    claim: async (card) => (sync ? sync.claim(card) : true),
    flush: () => sync?.flush(),
    onDecided: (confirmation) => notify({ type: 'decided', confirmation }),
  });
  let givenRequest: unknown;
  store.subscribe(({ action }) => {
    if (action.type === 'event' && action.event.type === 'request') givenRequest = action.event.request;
  });
  store.subscribe((change) => notificationsOf(change).forEach(notify));

  return {
    store,
    turns,
    sync,
    givenRequest: () => givenRequest,
    async start() {
      await sync?.catchUp();
      pendingNotifications(shownConversation(store.state)).forEach(notify);
      await turns.restore();
    },
    async resume() {
      if (!isBusy(store.state)) store.dispatch({ type: 'hide', entries: [] });
      await sync?.reload();
      await turns.verify();
    },
    close() {
      turns.stop();
      turns.pause();
      sync?.leave();
    },
  };
}
