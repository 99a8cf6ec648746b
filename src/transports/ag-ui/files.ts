// Attached files in AG-UI's multimodal content. A thread keeps their names, and never their bytes.
import { isObject, stringify, type Json } from '../../model/json/json.js';
import { mayEmbedFiles, type AttachedFile } from '../../model/files.js';
import type { Turn } from '../../model/transport.js';
import { objectOf, objectsOf, textOf } from '../wire.js';
import type { AgUiMessage } from './messages.js';

/** What a model reads in place of a file that the page no longer has. */
const NOTE = /\n?\[An attached file is no longer available: .*\]/g;
const noteOf = (name = ''): string => `[An attached file is no longer available: ${stringify(name)}]`;

/** The content of the person's message. */
export function contentOf(text: string, files: readonly AttachedFile[] = []): Json {
  const parts = files.map(({ name, mediaType, data }) => ({
    type: /^(image|audio|video)\//.exec(mediaType)?.[1] ?? 'document',
    source: { type: 'data', value: data, mimeType: mediaType },
    metadata: { filename: name },
  }));
  return parts.length ? [...(text ? [{ type: 'text', text }] : []), ...parts] : text;
}

/** A message as it is stored. A server that `keepsFiles` has them on record, and needs no note. */
export function withoutFiles(message: AgUiMessage, keepsFiles: boolean): AgUiMessage {
  if (message.role !== 'user' || !Array.isArray(message.content)) return message;
  const lines = objectsOf(message.content).flatMap(
    ({ text, metadata }) => textOf(text) ?? (keepsFiles ? [] : noteOf(textOf(objectOf(metadata).filename))),
  );
  return { ...message, content: lines.join('\n') };
}

/** Stored messages with the files that the page still has, for a server that may keep nothing. */
export function withEarlierFiles(messages: AgUiMessage[], { earlierFiles }: Turn): AgUiMessage[] {
  return messages.map((message) => {
    const files = earlierFiles?.get(message.id);
    const text = textOf(message.content);
    return files && text !== undefined ? { ...message, content: contentOf(text.replace(NOTE, ''), files) } : message;
  });
}

/** An agent's state may repeat the messages, files included. A run sends its messages anyway. */
export function withoutEchoedFiles(state: Json): Json {
  if (!isObject(state) || !state.messages || !mayEmbedFiles(stringify(state.messages))) return state;
  const { messages: _messages, ...rest } = state;
  return rest;
}
