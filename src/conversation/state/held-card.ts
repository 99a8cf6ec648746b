import type { CardState } from './card-state.js';
import type { Conversation } from './conversation.js';

/**
 * A card that needed a second approver, and is the last that the assistant has said. An agent that is held by it goes on
 * when the wait ends, in no turn of this chat's, so what follows is only in the backend's record.
 */
export function heldCard({ entries }: Conversation): CardState | undefined {
  const last = entries.findLast(({ type }) => type !== 'user' && type !== 'error');
  return last?.type === 'card' && last.confirmation.rows.some((row) => row.approval) ? last.confirmation : undefined;
}
