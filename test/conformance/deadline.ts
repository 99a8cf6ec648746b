// Runs in the page. Few backends let a card expire, so this host gives each card a deadline of its own.
import type { AssistantChat } from '../../src/index.js';
import { PROTOCOLS } from '../../src/transports/registry.js';

export async function giveDeadlines(chat: AssistantChat, milliseconds: number): Promise<void> {
  const { protocol, endpoint, assistantId, backendAcceptsEdits: acceptsEdits } = chat;
  const transport = (await PROTOCOLS[protocol!].load())({ endpoint: endpoint!, assistantId, acceptsEdits });
  const send = transport.send.bind(transport);
  transport.send = async function* (text, turn) {
    for await (const event of send(text, turn)) {
      const expiresAt = new Date(Date.now() + milliseconds).toISOString();
      yield event.type === 'request' ? { ...event, request: { ...event.request, expiresAt } } : event;
    }
  };
  chat.transport = transport;
}
