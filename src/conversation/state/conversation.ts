import type { KnownFile, SentFile } from '../../model/files.js';
import type { Json } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { CheckedRequest } from '../../model/request/request.js';
import type { ChatMessage } from '../../model/transport.js';
import { isOpen, type CardState } from './card-state.js';

/** What the person thinks of an answer. */
export type Rating = 'up' | 'down';

/** A message, or the assistant's reasoning. */
export interface TextEntry {
  type: 'user' | 'assistant' | 'reasoning';
  id: number;
  text: string;
  /** The transport's name for the text, while it is streaming. */
  streamId?: string;
  /** The copy of `pageContext` that went with the person's message. */
  context?: Json;
  /** What the person attached. */
  files?: readonly KnownFile[];
  rating?: Rating;
  /** Names the person's message to the backend and to other tabs. Retry sends it again. */
  messageId?: string;
  /** Orders messages that were written in different tabs. */
  sentAt?: number;
  /** When what follows this message last changed. Of two tabs' copies of that, the later counts. */
  changedAt?: number;
  /** The answer to this message has not come whole, so calls may have run that are not shown. */
  unanswered?: boolean;
}

/** A card, or the row of a call that needed no decision. */
export interface CardEntry {
  type: 'card';
  id: number;
  confirmation: CardState;
  /** The request without the host's catalog, where that changed it. */
  source?: CheckedRequest;
}

/** A cited answer as it came, not yet checked, and the context of the question. */
export interface AnswerEntry {
  type: 'answer';
  id: number;
  answer: Json;
  context?: Json;
  rating?: Rating;
}

/** A file that the backend sent. */
export interface FileEntry {
  type: 'file';
  id: number;
  file: SentFile;
}

/** Something that went wrong. */
export interface ErrorEntry {
  type: 'error';
  id: number;
  note: LocalizedText;
  /** Set where the message before it can be sent again: whether that is known to run nothing twice. */
  retry?: 'safe' | 'may-run-twice';
}

/** One item of the transcript. Ids grow from first to last. */
export type Entry =
  | TextEntry
  | CardEntry
  | { type: 'source'; id: number; url?: string; title?: string }
  | AnswerEntry
  | FileEntry
  | ErrorEntry;

/** All that is known of a conversation. It is plain data, and is what gets stored. */
export interface Conversation {
  id: string;
  entries: Entry[];
  nextId: number;
  /** The id of the entry with which the latest turn began. Backends reuse ids, so repeats are sought only from here. */
  turnStart: number;
  transportState?: Json;
  /** The backend keeps a record of it for one user. It knows a repeated message, and can be checked. */
  onRecord?: boolean;
  /** The ids of the latest conversations that this one took the place of, so that none of them comes back. */
  replaces?: string[];
  /** Names the visitor across conversations. Earlier releases took the id of their first conversation. */
  firstId?: string;
  /** When this copy came from history. Its cards may have other ids than another copy's, so the two are never merged. */
  openedAt?: number;
}

type NewEntry<E = Entry> = E extends Entry ? Omit<E, 'id'> : never;

export function startConversation(id: string, messages: readonly ChatMessage[] = []): Conversation {
  const entries = messages.map(({ role, text }, index) => ({ type: role, id: index, text }));
  return { id, entries, nextId: entries.length, turnStart: entries.length };
}

export function append(conversation: Conversation, entry: NewEntry): Conversation {
  const { entries, nextId } = conversation;
  return { ...conversation, entries: [...entries, { ...entry, id: nextId }], nextId: nextId + 1 };
}

export function replace(conversation: Conversation, entry: Entry): Conversation {
  const index = conversation.entries.findLastIndex(({ id }) => id === entry.id);
  return { ...conversation, entries: conversation.entries.with(index, entry) };
}

/** The entries of the latest turn. */
export function turnEntries({ entries, turnStart }: Conversation): Entry[] {
  return entries.slice(entries.findLastIndex(({ id }) => id < turnStart) + 1);
}

export function isCard(entry: Entry): entry is CardEntry {
  return entry.type === 'card';
}

export function isUserMessage(entry: Entry): entry is TextEntry {
  return entry.type === 'user';
}

export function lastMessage({ entries }: Conversation): TextEntry | undefined {
  return entries.findLast(isUserMessage);
}

/** The cards and rows since the person last wrote. */
export function cardsSinceMessage({ entries }: Conversation): CardEntry[] {
  return entries.slice(entries.findLastIndex(isUserMessage) + 1).filter(isCard);
}

export function findCard({ entries }: Conversation, id: number): CardEntry | undefined {
  return entries.findLast((entry): entry is CardEntry => entry.id === id && isCard(entry));
}

/** The latest card that asked for a decision, unless the person has written since. */
export function currentCard({ entries }: Conversation): CardEntry | undefined {
  const entry = entries.findLast((item) => item.type === 'user' || (isCard(item) && !item.confirmation.ungated));
  return entry && isCard(entry) ? entry : undefined;
}

/** The card that waits for the person. There is at most one. */
export function pendingCard(conversation: Conversation): CardEntry | undefined {
  const card = currentCard(conversation);
  return card && isOpen(card.confirmation) ? card : undefined;
}

export function messagesOf(entries: readonly Entry[]): ChatMessage[] {
  return entries.flatMap((entry) =>
    entry.type === 'user' || entry.type === 'assistant' ? [{ role: entry.type, text: entry.text }] : [],
  );
}

/** Whether an entry is an answer whose text is still arriving. */
export const isStreamingAnswer = (entry?: Entry): boolean =>
  entry?.type === 'assistant' && entry.streamId !== undefined;
