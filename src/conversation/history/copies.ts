// What history needs to know of a conversation that this browser holds.
import type { ConversationSummary } from '../../model/transport.js';
import { isUserMessage, lastMessage, pendingCard, type Conversation } from '../state/conversation.js';

/** A conversation that this browser holds, as a list shows it. */
export function summarize(conversation: Conversation): ConversationSummary {
  const first = conversation.entries.find(isUserMessage);
  const request = pendingCard(conversation)?.confirmation.request;
  return {
    id: conversation.id,
    title: first?.text || first?.files?.[0]?.name,
    updatedAt: lastMessage(conversation)?.sentAt,
    waiting: !!request && (request.expiresAt ?? Infinity) > Date.now(),
  };
}

/** Whether the person has said anything in it. The host's opening messages have no id. */
export const hasBegun = (conversation: Conversation): boolean => lastMessage(conversation)?.messageId !== undefined;

/** Marks a copy as the successor of the open one, whatever the clock has done since. */
export const nextOpening = ({ openedAt = 0 }: Conversation): Pick<Conversation, 'openedAt'> => ({
  openedAt: Math.max(Date.now(), openedAt + 1),
});
