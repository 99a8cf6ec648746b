import { checkRequest } from '../model/check-request.js';
import type { Json } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import type { Capabilities, TransportEvent } from '../model/transport.js';
import { onCall, onOutcome, onRequest, updateCard, type Surroundings } from './card-events.js';
import { isUnderway } from './confirmation.js';
import { reduceConfirmation, requestOf, type CardAction } from './confirmation-reducer.js';
import {
  append,
  isCard,
  pendingCard,
  replace,
  turnEntries,
  type Conversation,
  type Entry,
  type TextEntry,
} from './conversation.js';

/** All that can happen to a conversation. */
export type Action =
  | { type: 'say'; text: string; context?: Json }
  /** A turn starts from an entry that is already there. `discard` drops what followed it. */
  | { type: 'begin-turn'; entryId: number; discard?: boolean }
  | { type: 'event'; event: TransportEvent; capabilities?: Capabilities }
  | { type: 'card'; entryId: number; action: CardAction }
  | { type: 'save-state'; state: Json | undefined }
  | { type: 'catalog-changed' }
  /** `reason` goes on each card that still waited for a result. */
  | { type: 'end-turn'; reason: Note };

function streaming(conversation: Conversation, id: string, type?: string): TextEntry | undefined {
  return turnEntries(conversation).findLast(
    (entry): entry is TextEntry => 'streamId' in entry && entry.streamId === id && (!type || entry.type === type),
  );
}

function onEvent(
  conversation: Conversation,
  event: TransportEvent,
  capabilities: Capabilities,
  around: Surroundings,
): Conversation {
  switch (event.type) {
    case 'text':
    case 'reasoning': {
      if (!event.delta) return conversation;
      const type = event.type === 'text' ? 'assistant' : 'reasoning';
      const entry = streaming(conversation, event.id, type);
      if (entry) return replace(conversation, { ...entry, text: entry.text + event.delta });
      return append(conversation, { type, text: event.delta, streamId: event.id });
    }
    case 'text-end': {
      const entry = streaming(conversation, event.id);
      if (entry) return replace(conversation, { ...entry, text: event.text ?? entry.text, streamId: undefined });
      return event.text ? append(conversation, { type: 'assistant', text: event.text }) : conversation;
    }
    case 'source':
      return append(conversation, { type: 'source', url: event.url, title: event.title });
    case 'call':
      return onCall(conversation, event, around);
    case 'request':
      return onRequest(conversation, checkRequest(event.request), { ...capabilities, ...event.capabilities }, around);
    case 'outcome':
      return onOutcome(conversation, event, around);
    case 'answer': {
      const question = conversation.entries.findLast((entry): entry is TextEntry => entry.type === 'user');
      return append(conversation, { type: 'answer', answer: event.answer, context: question?.context });
    }
    case 'error': {
      const { message, code, values } = event;
      return append(conversation, { type: 'error', note: { message, code, values } });
    }
    default:
      return conversation;
  }
}

function endTurn(conversation: Conversation, error: Note, now: number): Conversation {
  // Some backends hold a step's other calls until its gate is decided.
  const paused = !!pendingCard(conversation);
  const entries = conversation.entries.map((entry): Entry => {
    if ('streamId' in entry && entry.streamId !== undefined) return { ...entry, streamId: undefined };
    if (!isCard(entry)) return entry;
    const { ungated, rows } = entry.confirmation;
    if (paused && ungated && rows.every(isUnderway)) return entry;
    const confirmation = reduceConfirmation(
      entry.confirmation,
      { type: 'lose-contact', error: ungated ? undefined : error },
      now,
    );
    return confirmation === entry.confirmation ? entry : { ...entry, confirmation };
  });
  return { ...conversation, entries };
}

/** The pure reducer of a conversation. */
export function reduce(conversation: Conversation, action: Action, around: Surroundings): Conversation {
  switch (action.type) {
    case 'say':
      return append(
        { ...conversation, turnStart: conversation.nextId },
        { type: 'user', text: action.text, context: action.context },
      );
    case 'begin-turn': {
      const entries = action.discard
        ? conversation.entries.filter(({ id }) => id <= action.entryId)
        : conversation.entries;
      return { ...conversation, entries, turnStart: action.entryId };
    }
    case 'event':
      return onEvent(conversation, action.event, action.capabilities ?? {}, around);
    case 'card':
      return updateCard(conversation, action.entryId, action.action, around.now);
    case 'save-state':
      return { ...conversation, transportState: action.state };
    case 'catalog-changed': {
      const card = pendingCard(conversation);
      if (!card) return conversation;
      return onRequest(
        conversation,
        card.source ?? requestOf(card.confirmation),
        card.confirmation.capabilities,
        around,
      );
    }
    case 'end-turn':
      return endTurn(conversation, action.reason, around.now);
  }
}
