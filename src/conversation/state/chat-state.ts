// A conversation, and what only this tab knows about it.
import type { ChatMessage } from '../../model/transport.js';
import type { ConversationAction } from './conversation-reducer.js';
import { startConversation, type Conversation, type Entry } from './conversation.js';

export const NO_CONVERSATION = startConversation('');

/** `restoring` is a turn that only reads the backend's own record, as each tab does for itself. */
export type TurnStatus = 'idle' | 'running' | 'restoring';

/** All that a store holds. Only `conversation` is stored, or told to other tabs. */
export interface ChatState {
  conversation: Conversation;
  /** True while the conversation holds only what the host gave. */
  pristine: boolean;
  turn: TurnStatus;
  /** The id of the conversation that the backend has accepted as this user's. */
  verifiedId?: string;
  /** What is shown while the conversation is hidden. */
  placeholder: Conversation;
  /** The text of a message that has left the composer, and cannot join the conversation yet. */
  sending?: string;
}

/** All that can happen to a chat. */
export type ChatAction =
  | ConversationAction
  /** Shows the host's messages, unless there already is a conversation. */
  | { type: 'seed'; messages: readonly ChatMessage[] }
  | { type: 'restart'; id: string }
  /**
   * Takes a copy from storage or another tab. With `isAhead`, it holds something that the other tabs lack.
   * With `isVerified`, the backend has just given it to this user.
   */
  | { type: 'adopt'; conversation: Conversation; isAhead?: boolean; isVerified?: boolean }
  | { type: 'turn-status'; status: TurnStatus }
  /** A message has to wait. Without `text`, it waits no longer. */
  | { type: 'sending'; text?: string }
  /** The backend has accepted the conversation as this user's. */
  | { type: 'reveal' }
  /** Shows these entries in place of the conversation, until it is revealed. */
  | { type: 'hide'; entries: Entry[] };

/** What a store's subscribers hear. */
export interface StateChange {
  action: ChatAction;
  before: ChatState;
  after: ChatState;
}

export function initialState(id: string, stored?: Conversation, firstId?: string): ChatState {
  return {
    conversation: stored ?? { ...startConversation(id), firstId },
    pristine: !stored,
    turn: 'idle',
    placeholder: NO_CONVERSATION,
  };
}

/** While a turn runs, this tab's copy is the one that counts. */
export const isBusy = ({ turn }: ChatState): boolean => turn !== 'idle';

/** Reading the backend's record, as after a reload, is no turn. */
export const isTurnRunning = ({ turn }: ChatState): boolean => turn === 'running';

/** Whether the conversation is one user's, and the backend has yet to say that it is this one's. */
export const isHidden = ({ conversation, verifiedId }: ChatState): boolean =>
  !!conversation.onRecord && verifiedId !== conversation.id;

/** What the person and the host may see. */
export const shownConversation = (state: ChatState): Conversation =>
  isHidden(state) ? state.placeholder : state.conversation;

/** Whether an action only adds to streaming text. These come too often to store or draw one by one. */
export function isDelta(action: ChatAction): boolean {
  const event = action.type === 'event' ? action.event : undefined;
  return event?.type === 'text' || event?.type === 'reasoning' || (event?.type === 'call' && !event.config);
}

/** Whether other tabs need not hear of an action: it is a draft of this tab's, or what each tab finds out for itself. */
export function isLocal(action: ChatAction, { turn }: ChatState): boolean {
  return turn === 'restoring' || (action.type === 'card' && ['select', 'edit', 'reason'].includes(action.action.type));
}
