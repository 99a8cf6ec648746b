// How a conversation stands when its page goes in the middle of a turn.
import { localized } from '../strings.js';
import { reduceConversation } from './conversation-reducer.js';
import { lastMessage, type Conversation } from './conversation.js';

/** With nothing still streaming, and `unknown` for each call that waited for a result. */
export function interrupted(conversation: Conversation, now: number): Conversation {
  return reduceConversation(conversation, { type: 'end-turn', reason: localized('pageLeft') }, { now });
}

/** Also offers Retry, where a backend that keeps a record can give the rest of the answer. */
export function interruptedWithRetry(conversation: Conversation, now: number): Conversation {
  const left = interrupted(conversation, now);
  const message = lastMessage(left);
  const wasAnswering = left.onRecord && message?.unanswered && message.id === left.turnStart;
  return wasAnswering ? reduceConversation(left, { type: 'failed', reason: localized('pageLeft') }, { now }) : left;
}
