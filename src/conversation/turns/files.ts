// The files that go out with a turn, and those that come back inside its results.
import { hasBytes } from '../../model/files.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { isUserMessage, type Entry, type TextEntry } from '../state/conversation.js';
import { localized } from '../strings.js';

/** The turn with its message's files. A message never goes without them, as it would after a reload. */
export function withFiles(turn: Turn, { files }: TextEntry, transport: Transport): Turn {
  if (!files?.length) return turn;
  if (transport.acceptsFiles !== false && files.every(hasBytes)) return { ...turn, files };
  throw new UserFacingError(localized('filesLost'), { refused: true });
}

export function earlierFilesOf(entries: readonly Entry[]): Turn['earlierFiles'] {
  const messages = entries.filter(isUserMessage);
  return new Map(messages.flatMap(({ messageId, files }) => (files?.every(hasBytes) ? [[messageId!, files]] : [])));
}

/** A result, and then the files in it. If the code for that does not load, the result still counts. */
export function splitFiles(outcome: TransportEvent & { type: 'outcome' }): Promise<TransportEvent[]> {
  return import('../../model/embedded-files.js').then(
    ({ withFilesLifted }) => withFilesLifted(outcome),
    () => [outcome],
  );
}
