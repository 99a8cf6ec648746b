import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import type { ChatMessage } from '../../model/transport.js';
import type { Message, ProposedCall } from './provider.js';

/** A message from the person. */
export interface Incoming {
  /** The same id and text again is a repeat, and runs nothing a second time. */
  id: string;
  text: string;
  context?: Json;
  /** What was said before. */
  history: readonly ChatMessage[];
  /** Whether `history` is stored, where the ledger has no messages. */
  seeds: boolean;
}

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

/** The calls that the model made in answer to one of the person's messages. */
export function callsAfter(messages: readonly Message[], messageId: string): ProposedCall[] {
  let answers = false;
  return messages.flatMap((message) => {
    if (message.role === 'user') answers = message.id === messageId;
    return answers && message.role === 'assistant' ? message.calls : [];
  });
}
