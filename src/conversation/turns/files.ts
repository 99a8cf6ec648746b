// The files that go out with a turn, and those that come back inside its results.
import { hasBytes } from '../../model/files.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { isUserMessage, type Entry, type TextEntry } from '../state/conversation.js';
import { localized } from '../strings.js';

/** Sends a message with its files. It never goes without them, as it would after a reload. */
export function sendWithFiles(
  transport: Transport,
  { text, files }: TextEntry,
  turn: Turn,
): AsyncIterable<TransportEvent> {
  if (!files?.length) return transport.send(text, turn);
  if (transport.acceptsFiles === false || !files.every(hasBytes))
    throw new UserFacingError(localized('filesLost'), { refused: true });
  return transport.acceptsFiles ? transport.send(text, { ...turn, files }) : sendWatched(transport, text, files, turn);
}

/** A transport that says nothing of files may be older than they are. If it never reads them, the person is told. */
async function* sendWatched(
  transport: Transport,
  text: string,
  files: Turn['files'],
  turn: Turn,
): AsyncGenerator<TransportEvent> {
  let wereRead = false;
  yield* transport.send(text, {
    ...turn,
    get files() {
      wereRead = true;
      return files;
    },
    // This holds the new message's files too.
    get earlierFiles() {
      wereRead = true;
      return turn.earlierFiles;
    },
  });
  if (!wereRead) yield { type: 'error', ...localized('filesIgnored') };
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
