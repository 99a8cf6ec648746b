// A conversation's messages as its host knows them.
import type { ChatMessage } from '../../model/transport.js';
import { isUserMessage, type AnswerEntry, type Conversation, type Entry } from './conversation.js';

/** A message of the transcript. */
export interface TranscriptMessage extends ChatMessage {
  id: string;
}

const isMessage = ({ type }: Entry): boolean => type === 'user' || type === 'assistant' || type === 'answer';

/** An answer is named after the message that it follows, so that every tab and device gives it the same id. */
function idAt({ id, entries }: Conversation, index: number): string {
  let count = 0;
  for (let entry; (entry = entries[index]); index--) {
    if (isUserMessage(entry) && entry.messageId) return count ? `${entry.messageId}:${count}` : entry.messageId;
    if (isMessage(entry)) count++;
  }
  return `${id}:${count}`;
}

export function messageIdOf(conversation: Conversation, { id }: Entry): string {
  return idAt(
    conversation,
    conversation.entries.findLastIndex((entry) => entry.id === id),
  );
}

/** A cited answer counts once `textOfAnswer` has checked it, as it does on screen. */
export function transcriptOf(
  conversation: Conversation,
  textOfAnswer?: (entry: AnswerEntry) => string | undefined,
): TranscriptMessage[] {
  return conversation.entries.flatMap((entry, index) => {
    const text =
      entry.type === 'answer' ? textOfAnswer?.(entry) : isMessage(entry) && 'text' in entry ? entry.text : undefined;
    const role = isUserMessage(entry) ? 'user' : 'assistant';
    return text === undefined ? [] : { id: idAt(conversation, index), role, text };
  });
}
