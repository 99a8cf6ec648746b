// Builds a conversation from what its backend tells of it, with the reducers that a live turn uses.
import { randomId } from '../../model/id.js';
import { equal } from '../../model/json/json.js';
import type { Capabilities, HistoryEvent } from '../../model/transport.js';
import { supersede, updateCard, type ReducerContext } from '../state/card-events.js';
import { isUndecided, proposedValue, type CallState } from '../state/card-state.js';
import { reduceConversation, type ConversationAction } from '../state/conversation-reducer.js';
import { findCard, pendingCard, replace, startConversation, type Conversation } from '../state/conversation.js';
import { localized } from '../strings.js';

type Decision = Extract<HistoryEvent, { type: 'decision' }>;

function onDecision(conversation: Conversation, { approved, cause, reason = '' }: Decision, now: number): Conversation {
  const card = pendingCard(conversation);
  if (!card) return conversation;
  const rows = card.confirmation.rows.map((row): CallState => {
    const approval = isUndecided(row) && approved.find(({ id }) => id === row.call.id);
    if (!approval) return row;
    const edits = equal(approval.config, proposedValue(row)) ? undefined : approval.config;
    return { ...row, selected: true, approved: true, status: 'confirmed', edits };
  });
  // Cancelling declines the calls that are left.
  const action = { type: 'cancel', cause: cause ?? 'declined' } as const;
  const ticked = replace(conversation, { ...card, confirmation: { ...card.confirmation, rows, reason } });
  const decided = updateCard(ticked, card.id, action, now);
  if (!rows.some((row) => row.approved)) return decided;
  const { confirmation } = findCard(decided, card.id)!;
  return replace(decided, { ...card, confirmation: { ...confirmation, decision: { at: now } } });
}

/** A conversation as its events leave it. No card in it is decided anew, and nobody is told of anything. */
export function replay(
  id: string,
  events: readonly HistoryEvent[],
  capabilities: Capabilities | undefined,
  context: ReducerContext,
): Conversation {
  let conversation = startConversation(id);
  let now = context.now;
  const apply = (action: ConversationAction): void => {
    conversation = reduceConversation(conversation, action, { ...context, now });
  };
  for (const event of events) {
    if (Number.isFinite(event.at)) now = event.at!;
    if (event.type === 'user') {
      const { id: messageId = randomId(), ...message } = event;
      conversation = supersede(conversation, now);
      apply({ ...message, type: 'say', messageId });
      apply({ type: 'answered' });
    } else if (event.type === 'decision') conversation = onDecision(conversation, event, now);
    else apply({ type: 'event', event, capabilities });
  }
  // Only a backend that keeps a record can be asked later how a running call ends.
  if (!conversation.onRecord) apply({ type: 'end-turn', reason: localized('noResult') });
  return conversation;
}
