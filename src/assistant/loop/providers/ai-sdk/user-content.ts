import type { FilePart, TextPart } from 'ai';
import type { AttachedFile } from '../../../../model/files.js';
import type { Message } from '../../../../model/messages.js';

/** How many characters of base64 one request holds. Vendors refuse a request of much more. */
const FILE_BUDGET = 18_000_000;

/**
 * The files that go to the model: the latest message's, and then earlier ones while they fit. Those of a message that
 * got no reply stay out, since the model may have refused them, and would then refuse every later request.
 */
export function filesToSend(messages: readonly Message[]): Set<AttachedFile> {
  const chosen = new Set<AttachedFile>();
  const latest = messages.findLastIndex(({ role }) => role === 'user');
  let size = 0;
  for (let position = latest; position >= 0; position--) {
    const message = messages[position]!;
    if (message.role !== 'user' || messages[position + 1]?.role === 'user') continue;
    for (const file of message.files ?? []) {
      size += file.data.length;
      if (position === latest || size <= FILE_BUDGET) chosen.add(file);
    }
  }
  return chosen;
}

/** A file for the model, or word that it is left out. */
export function filePart(file: AttachedFile, chosen: ReadonlySet<AttachedFile>): FilePart | TextPart {
  const { name, mediaType, data } = file;
  return chosen.has(file)
    ? { type: 'file', filename: name, mediaType, data }
    : { type: 'text', text: `(The attached file ${JSON.stringify(name)} is no longer available.)` };
}
