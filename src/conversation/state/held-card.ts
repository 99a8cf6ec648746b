import type { CardState } from './card-state.js';
import { isCard, type Conversation } from './conversation.js';

/**
 * A card that needed a second approver, and is the last that the assistant has said. An agent that is held by it goes on
 * when the wait ends, in no turn of this chat's, so what follows is only in the backend's record. So is the card for
 * a question that a handler asks after its approval, whatever the assistant has said since.
 */
export function heldCard({ entries }: Conversation): CardState | undefined {
  const card = entries.findLast(isCard)?.confirmation;
  if (card?.rows.some(({ notes }) => notes?.[0]?.code === 'runAskedAfterApproval')) return card;
  const last = entries.findLast(({ type }) => type !== 'user' && type !== 'error');
  return last?.type === 'card' && card!.rows.some((row) => row.approval) ? card : undefined;
}
