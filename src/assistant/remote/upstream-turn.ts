// What a transport is told. No id in it comes from a browser.
import type { Message } from '../../model/messages.js';
import type { ChatMessage, Turn } from '../../model/transport.js';
import type { HeldState } from './held-state.js';

const ID_END = 12;

const wordsOf = (message: Message): ChatMessage[] =>
  message.role !== 'tool' && message.text ? [{ role: message.role, text: message.text }] : [];

/** `question` is the position of the person's message, where the turn sends one. */
export function turnParts(
  { state, messages }: { state: HeldState; messages: readonly Message[] },
  question?: number,
): Omit<Turn, 'signal' | 'keepAlive'> {
  const { conversationId, visitorId, transport } = state.value;
  // A message that is sent again has the same id, and each is still a UUID.
  const idAt = (position: number): string =>
    conversationId.slice(0, -ID_END) + position.toString(16).padStart(ID_END, '0');
  const earlier = messages.slice(0, question);
  const said = messages[question ?? -1];
  const files = earlier.flatMap((message, position) =>
    message.role === 'user' && message.files ? [[idAt(position), message.files] as const] : [],
  );
  return {
    conversationId,
    visitorId,
    history: earlier.flatMap(wordsOf),
    earlierFiles: new Map(files),
    state: transport,
    saveState: (saved) => state.set({ transport: saved }),
    beforeRequest: () => state.store(),
    ...(said?.role === 'user' && { messageId: idAt(question!), context: said.context, files: said.files }),
  };
}
