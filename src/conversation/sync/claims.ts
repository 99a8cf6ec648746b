// Lets only one tab send each decision.
import type { CallState, CardState } from '../state/card-state.js';
import { isCard, isUserMessage, type CardEntry, type Conversation, type Entry } from '../state/conversation.js';
import type { Claim, Tabs } from './tabs.js';

function claimKey({ id, entries }: Conversation, card: CardEntry, attempt: number): string {
  const requestId = card.confirmation.request.id;
  const earlier = entries.filter((entry) => entry.id < card.id);
  const isRepeat = (entry: Entry): boolean => isCard(entry) && entry.confirmation.request.id === requestId;
  // Backends reuse request ids, so the card's place tells them apart. An entry's id can change when tabs merge.
  const { messageId } = earlier.findLast(isUserMessage) ?? {};
  const inTurn = earlier.slice(earlier.findLastIndex(isUserMessage) + 1).filter(isRepeat).length;
  const place = messageId ? `${messageId} ${inTurn}` : earlier.some(isRepeat) ? card.id : 0;
  return JSON.stringify([id, requestId, place, attempt]);
}

/** A card as it stands once another tab has decided it, when nothing more is known. */
function decidedElsewhere(confirmation: CardState, { at, cause, approved }: Claim, attempts: number): CardState {
  const refusal = cause === 'expired' ? 'expired' : 'declined';
  const rows = confirmation.rows.map(({ call }, index): CallState => {
    const yes = !!approved[index];
    return { call, selected: yes, approved: yes, status: yes ? 'unknown' : refusal };
  });
  return { ...confirmation, rows, attempts, reason: '', error: undefined, decision: { at, cause, elsewhere: true } };
}

/** Claims the decision on a card, or only looks if it is open. Gives the card as another tab left it, if one was first. */
export async function claimDecision(
  tabs: Tabs,
  conversation: Conversation,
  card: CardEntry,
): Promise<CardState | undefined> {
  const { confirmation } = card;
  const { decision, rows } = confirmation;
  const attempt = confirmation.attempts + (decision ? 0 : 1);
  const claim = decision && { at: decision.at, cause: decision.cause, approved: rows.map((row) => !!row.approved) };
  const earlier = await tabs.claim(claimKey(conversation, card, attempt), claim);
  return earlier && decidedElsewhere(confirmation, earlier, attempt);
}
