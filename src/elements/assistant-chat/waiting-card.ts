import type { ChatSession } from '../../conversation/chat-session.js';
import { shownConversation } from '../../conversation/state/chat-state.js';
import { pendingCard } from '../../conversation/state/conversation.js';

const PAUSE_MS = 15_000;

/** Whether the person can see a card that waits, which they may also decide on another device. */
export const showsWaitingCard = ({ store }: ChatSession): boolean =>
  !document.hidden && !!pendingCard(shownConversation(store.state));

/** Calls `look` now and then while that is so. The returned function ends that. */
export function whileCardWaits(session: () => ChatSession, look: () => void): () => void {
  const timer = setInterval(() => showsWaitingCard(session()) && look(), PAUSE_MS);
  return () => clearInterval(timer);
}
