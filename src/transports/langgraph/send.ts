import { randomId } from '../../model/id.js';
import type { JsonObject } from '../../model/json/json.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { successful } from '../http.js';
import type { TransportOptions } from '../options.js';
import { ThreadTurn } from './thread-turn.js';
import { closingMessage, openCallsIn, questionMessage } from './messages.js';
import { beforeSending } from './refusal.js';
import type { Snapshot } from './snapshot.js';
import { localized } from './strings.js';
import { Threads } from './threads.js';

/** New input drops a graph's unfinished steps for good. These messages keep what ran, and close what did not. */
const leftBehind = ({ messages, unsavedResults, isHeld }: Snapshot): JsonObject[] => [
  ...unsavedResults,
  ...openCallsIn(messages).map((call) => closingMessage(call, isHeld)),
];

function hasAnswered({ messages, isHeld, thread }: Snapshot, questionId: string): boolean {
  const place = messages.findIndex(({ id }) => id === questionId);
  return place >= 0 && thread.status !== 'error' && (isHeld || place < messages.length - 1);
}

/** Sends the person's message, in a new thread if need be. */
export async function* send(options: TransportOptions, text: string, turn: Turn): AsyncGenerator<TransportEvent> {
  const threadTurn = new ThreadTurn(options, turn);
  const { threads, reader } = threadTurn;
  const { saved } = reader;
  const questionId = turn.messageId ?? randomId();

  const { id, snapshot, isNew } = await beforeSending(async () => {
    const thread = await threads.findSettled(saved.id ?? turn.conversationId);
    if (!thread) return { id: await threads.create(text || (turn.files?.[0]?.name ?? '')), isNew: true };
    const isKnown = thread.status === 'idle' && thread.updatedAt === saved.updatedAt;
    return { id: thread.id, snapshot: isKnown ? undefined : await threadTurn.snapshotOf(thread) };
  });
  const isLost = isNew && saved.id !== undefined;
  if (isLost) yield { type: 'error', ...localized('langGraphThreadLost') };
  saved.id = id;
  reader.save();
  const begin = (): void => {
    Object.assign(saved, { questionId, shown: [], open: [], pause: undefined });
    reader.save();
  };

  // Retry of a message that did arrive gets the answer that it already has.
  if (snapshot && hasAnswered(snapshot, questionId)) {
    begin();
    return yield* threadTurn.catchUp(snapshot);
  }

  const isEmpty = !isLost && (isNew || snapshot?.messages.length === 0);
  const earlier = isEmpty ? turn.history.map(({ role, text: content }) => ({ role, content })) : [];
  const messages = [
    ...earlier,
    ...(snapshot ? leftBehind(snapshot) : []),
    questionMessage(questionId, text, turn.files),
  ];
  const config = turn.context === undefined ? undefined : { configurable: { page_context: turn.context } };
  const response = await successful(await threads.run(id, { input: { messages }, config }), turn);
  begin();
  try {
    yield* threadTurn.follow(id, response);
  } finally {
    // A run outlasts its stream, so that a reload loses nothing. Stop must therefore cancel it.
    const unstopped = new Threads(options, { ...turn, signal: new AbortController().signal });
    if (turn.signal.aborted && reader.runId) await unstopped.cancel(id, reader.runId).catch(() => {});
  }
}
