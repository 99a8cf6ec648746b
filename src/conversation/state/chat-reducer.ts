import type { ReducerContext } from './card-events.js';
import { isDelta, isLocal, NO_CONVERSATION, type ChatAction, type ChatState } from './chat-state.js';
import { reduceConversation, type ConversationAction } from './conversation-reducer.js';
import { startConversation } from './conversation.js';
import { stampLatestTurn } from './merge.js';

/** How many earlier conversations a new one remembers having replaced. */
const REMEMBERED_RESTARTS = 10;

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
    case 'sending':
      if (action.text === undefined) return state.sending === undefined ? state : { ...state, sending: undefined };
      return { ...state, sending: action.text, placeholder: NO_CONVERSATION };
    case 'say':
      return { ...changeConversation(state, action, context), sending: undefined };
    case 'reveal':
      return state.verifiedId === id ? state : { ...state, verifiedId: id, placeholder: NO_CONVERSATION };
    case 'hide':
      return { ...state, verifiedId: undefined, placeholder: { ...NO_CONVERSATION, entries: action.entries } };
    default:
      return changeConversation(state, action, context);
  }
}
