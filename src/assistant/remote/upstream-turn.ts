// What a transport is told. No id in it comes from a browser.
import type { Message } from '../../model/messages.js';
import type { ChatMessage, Turn } from '../../model/transport.js';
import { latestMessages } from '../loop/history-limit.js';
import { latestExchanges } from './latest-exchanges.js';
import type { Link } from './link.js';

const ID_END = 12;

const wordsOf = (message: Message): ChatMessage[] =>
  message.role !== 'tool' && message.text ? [{ role: message.role, text: message.text }] : [];

/** `question` is the index of the person's message among the recent ones, where the turn sends one. */
export function turnParts(
  { state, recent, historyLimit }: Link,
  question?: number,
): Omit<Turn, 'signal' | 'keepAlive'> {
  const { conversationId, visitorId, transport } = state.value;
  const { start, list: messages } = recent;
  // A message that is sent again has the same id, and each is still a UUID.
  const idAt = (index: number): string =>
    conversationId.slice(0, -ID_END) + (start + index).toString(16).padStart(ID_END, '0');
  const earlier = messages.slice(0, question);
  const said = messages[question ?? -1];
  const files = earlier.flatMap((message, index) =>
    message.role === 'user' && message.files ? [[idAt(index), message.files] as const] : [],
  );
  return {
    conversationId,
    visitorId,
    history: latestMessages(earlier, historyLimit).flatMap(wordsOf),
    earlierFiles: new Map(files),
    // A decision goes on from the very history that the agent paused in.
    ...(said && { limitHistory: (kept) => latestExchanges(kept, historyLimit) }),
    state: transport,
    saveState: (saved) => state.set({ transport: saved }),
    beforeRequest: () => state.store(),
    ...(said?.role === 'user' && { messageId: idAt(question!), context: said.context, files: said.files }),
  };
}
