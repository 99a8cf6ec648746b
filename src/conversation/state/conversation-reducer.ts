import { checkRequest } from '../../model/request/check-request.js';
import type { KnownFile } from '../../model/files.js';
import { equal, type Json } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Capabilities, TransportEvent } from '../../model/transport.js';
import { onCall, onOutcome, onRequest, updateCard, type ReducerContext } from './card-events.js';
import { isUnderway } from './card-state.js';
import { requestOf, type CardAction } from './card-reducer.js';
import {
  append,
  cardsSinceMessage,
  isCard,
  lastMessage,
  pendingCard,
  replace,
  turnEntries,
  type Conversation,
  type Entry,
  type ErrorEntry,
  type Rating,
  type TextEntry,
} from './conversation.js';
import { onChecked, type RecordAction } from './record-events.js';

/** All that can happen to a conversation. */
export type ConversationAction =
  | { type: 'say'; text: string; context?: Json; files?: readonly KnownFile[]; messageId: string }
  | { type: 'rate'; entryId: number; rating?: Rating }
  /** A turn starts from an entry that is already there. `keep` says what stays of that which followed it. */
  | { type: 'begin-turn'; entryId: number; keep?: 'nothing' | 'calls' }
  /** The answer to the latest message came whole, or it is certain that there is none. */
  | { type: 'answered' }
  /** The answer to the latest message did not come whole. With `refused`, the backend is known to have run nothing. */
  | { type: 'failed'; reason: LocalizedText; refused?: boolean }
  | { type: 'error'; reason: LocalizedText }
  | RecordAction
  | { type: 'event'; event: TransportEvent; capabilities?: Capabilities }
  | { type: 'card'; entryId: number; action: CardAction }
  | { type: 'save-state'; state: Json | undefined }
  | { type: 'catalog-changed' }
  /** `reason` goes on each card that still waited for a result. */
  | { type: 'end-turn'; reason: LocalizedText };

function streaming(conversation: Conversation, id: string, type?: string): TextEntry | undefined {
  return turnEntries(conversation).findLast(
    (entry): entry is TextEntry => 'streamId' in entry && entry.streamId === id && (!type || entry.type === type),
  );
}

function onEvent(
  conversation: Conversation,
  event: TransportEvent,
  capabilities: Capabilities,
  around: ReducerContext,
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
    case 'file': {
      const { name, mediaType, data, url } = event;
      const file = { name, mediaType, data, url };
      // A backend may report one result twice.
      const isShown = turnEntries(conversation).some((entry) => entry.type === 'file' && equal(entry.file, file));
      return isShown ? conversation : append(conversation, { type: 'file', file });
    }
    case 'call':
      return onCall(conversation, event, around);
    case 'request':
      return onRequest(conversation, checkRequest(event.request), { ...capabilities, ...event.capabilities }, around);
    case 'outcome':
      return onOutcome(conversation, event, around);
    case 'answer':
      return append(conversation, {
        type: 'answer',
        answer: event.answer,
        context: lastMessage(conversation)?.context,
      });
    case 'on-record':
      return conversation.onRecord ? conversation : { ...conversation, onRecord: true };
    case 'error': {
      const { message, code, values } = event;
      return append(conversation, { type: 'error', note: { message, code, values } });
    }
    default:
      return conversation;
  }
}

function endTurn(conversation: Conversation, error: LocalizedText, now: number): Conversation {
  // Some backends hold a step's other calls until its gate is decided.
  const paused = !!pendingCard(conversation);
  const mayGoOn = error.code !== 'noResult' && error.code !== 'turnStopped';
  const entries = conversation.entries.map((entry): Entry => {
    return 'streamId' in entry && entry.streamId !== undefined ? { ...entry, streamId: undefined } : entry;
  });
  return entries.filter(isCard).reduce<Conversation>(
    (ended, { id, confirmation: { ungated, rows } }) => {
      if (!rows.some((row) => isUnderway(row) || row.status === 'preparing')) return ended;
      if (paused && ungated && rows.every(isUnderway)) return ended;
      return updateCard(ended, id, { type: 'lose-contact', error: ungated ? undefined : error, mayGoOn }, now);
    },
    { ...conversation, entries },
  );
}

function retryFor(conversation: Conversation, refused?: boolean): ErrorEntry['retry'] {
  const cards = cardsSinceMessage(conversation);
  if (conversation.onRecord) return cards.every(({ confirmation }) => confirmation.ungated) ? 'safe' : undefined;
  if (cards.length) return undefined;
  return refused ? 'safe' : 'may-run-twice';
}

/** The pure reducer of a conversation. */
export function reduceConversation(
  conversation: Conversation,
  action: ConversationAction,
  around: ReducerContext,
): Conversation {
  switch (action.type) {
    case 'say': {
      const { text, context, files, messageId } = action;
      const sentAt = Math.max(around.now, (lastMessage(conversation)?.sentAt ?? 0) + 1);
      const message = {
        type: 'user' as const,
        text,
        context,
        ...(files && { files }),
        messageId,
        sentAt,
        unanswered: true,
      };
      return append({ ...conversation, turnStart: conversation.nextId }, message);
    }
    case 'rate': {
      const entry = conversation.entries.find(({ id }) => id === action.entryId);
      const isAnswer = entry?.type === 'assistant' || entry?.type === 'answer';
      return isAnswer ? replace(conversation, { ...entry, rating: action.rating }) : conversation;
    }
    case 'begin-turn': {
      const { entryId, keep } = action;
      const stays = (entry: Entry): boolean => !keep || entry.id <= entryId || (keep === 'calls' && isCard(entry));
      const begun = { ...conversation, entries: conversation.entries.filter(stays), turnStart: entryId };
      const message = lastMessage(begun);
      // After a decision, too, the model may run calls whose news is lost.
      return message ? replace(begun, { ...message, unanswered: true }) : begun;
    }
    case 'answered': {
      const message = lastMessage(conversation);
      return message?.unanswered ? replace(conversation, { ...message, unanswered: undefined }) : conversation;
    }
    case 'failed':
      return append(conversation, {
        type: 'error',
        note: action.reason,
        retry: retryFor(conversation, action.refused),
      });
    case 'error':
      return append(conversation, { type: 'error', note: action.reason });
    case 'checked':
      return onChecked(conversation, action, around);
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
