// The page holds the history, and stores it, but a file's bytes must stay out of storage. They wait here, in memory,
// and the history has a key in their place.
import { dataUrlOf, MAX_FILE_BYTES } from '../../model/files.js';
import { randomId } from '../../model/id.js';
import type { Turn } from '../../model/transport.js';
import { textOf } from '../wire.js';
import type { Part, UiMessage } from './history.js';

const KEY_PREFIX = 'held:';

/** Room for two full messages, in base64. */
const MAX_LENGTH = 3 * MAX_FILE_BYTES;

/** `data:` URLs by key, oldest first. */
const held = new Map<string, string>();

/** Keeps a `data:` URL, and gives its key. Any other address stands for itself. */
export function hold(url: string, id = randomId()): string {
  if (!/^data:/i.test(url)) return url;
  const key = KEY_PREFIX + id;
  held.delete(key);
  let length = url.length;
  for (const [older, { length: more }] of [...held].reverse()) if ((length += more) > MAX_LENGTH) held.delete(older);
  held.set(key, url);
  return key;
}

/** The person's message. Models refuse a part whose text is empty. */
export function questionOf(text: string, { files = [], conversationId, messageId = randomId() }: Turn): UiMessage {
  const parts: Part[] = files.map((file, index) => ({
    type: 'file',
    mediaType: file.mediaType,
    filename: file.name,
    url: hold(dataUrlOf(file), `${conversationId}:${messageId}:${index}`),
  }));
  if (text || parts.length === 0) parts.push({ type: 'text', text });
  return { id: randomId(), role: 'user', parts };
}

/** What the model is told in place of a file, so that it does not pretend to see it. No person reads this. */
const noteOn = ({ filename, mediaType }: Part): Part => ({
  type: 'text',
  text: `[A file was here, but it is no longer available: ${textOf(filename) ?? textOf(mediaType)}]`,
});

/** A history for the wire, with the bytes that are still held. With `onlyNew`, just a last question keeps its files. */
export function withFiles(messages: UiMessage[], onlyNew = false): UiMessage[] {
  return messages.map((message) => {
    const isWanted = !onlyNew || (message === messages.at(-1) && message.role === 'user');
    const fill = (part: Part): Part => {
      const key = textOf(part.url);
      if (!key?.startsWith(KEY_PREFIX)) return part;
      return isWanted && held.has(key) ? { ...part, url: held.get(key) } : noteOn(part);
    };
    return { ...message, parts: message.parts.map(fill) };
  });
}
