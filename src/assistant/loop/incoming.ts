import { randomId } from '../../model/id.js';
import type { Incoming, Message } from '../../model/messages.js';
import type { ChatMessage } from '../../model/transport.js';

/** A message of a client's history, as it is stored. */
export function seedOf({ role, text }: ChatMessage): Message {
  return role === 'user' ? { role, text, id: randomId() } : { role, text, id: randomId(), calls: [] };
}

/** Where a message is already stored, or -1. */
export function positionOfMessage(messages: readonly Message[], { id, text }: Incoming): number {
  return messages.findIndex((other) => other.role === 'user' && other.id === id && other.text === text);
}

/** Whether the person wrote a message after the reply at a position. */
export function comesAfter(messages: readonly Message[], position: number, incoming: Incoming): boolean {
  const seen = positionOfMessage(messages, incoming);
  if (seen >= 0) return seen > position;
  // A client may give its history new ids, so the same words are new only where it has them once more than the ledger.
  const count = (list: readonly (Message | ChatMessage)[]): number =>
    list.filter((other) => other.role === 'user' && other.text === incoming.text).length;
  return count(incoming.history) >= count(messages);
}
