// A conversation, and what only this tab knows about it.
import type { ChatMessage } from '../../model/transport.js';
import type { ReducerContext } from './card-events.js';
import { reduceConversation, type ConversationAction } from './conversation-reducer.js';
import { startConversation, type Conversation, type Entry } from './conversation.js';
import { stampLatestTurn } from './merge.js';

/** How many earlier conversations a new one remembers having replaced. */
const REMEMBERED_RESTARTS = 10;

const NO_CONVERSATION = startConversation('');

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

function changeConversation(state: ChatState, action: ConversationAction, context: ReducerContext): ChatState {
  const changed = reduceConversation(state.conversation, action, context);
  if (changed === state.conversation) return state;
  const isStamped = !isLocal(action, state) && !isDelta(action) && action.type !== 'checked';
  return { ...state, conversation: isStamped ? stampLatestTurn(changed, context.now) : changed, pristine: false };
}

/** The pure reducer of a chat. An action that changes nothing returns the same object. */
export function reduceChat(state: ChatState, action: ChatAction, context: ReducerContext): ChatState {
  const { id, replaces = [], firstId = id, openedAt } = state.conversation;
  switch (action.type) {
    case 'seed':
      return state.pristine
        ? { ...state, conversation: { ...startConversation(id, action.messages), firstId } }
        : state;
    case 'restart': {
      const lineage = { firstId, openedAt, replaces: [...replaces, id].slice(-REMEMBERED_RESTARTS) };
      const conversation = { ...startConversation(action.id), ...lineage };
      return { ...state, conversation, pristine: false, placeholder: NO_CONVERSATION };
    }
    case 'adopt': {
      const { conversation, isVerified } = action;
      return { ...state, conversation, pristine: false, ...(isVerified && { verifiedId: conversation.id }) };
    }
    case 'turn-status':
      return state.turn === action.status ? state : { ...state, turn: action.status };
    case 'reveal':
      return state.verifiedId === id ? state : { ...state, verifiedId: id, placeholder: NO_CONVERSATION };
    case 'hide':
      return { ...state, verifiedId: undefined, placeholder: { ...NO_CONVERSATION, entries: action.entries } };
    default:
      return changeConversation(state, action, context);
  }
}
