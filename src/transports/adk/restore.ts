import type { JsonObject } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';
import type { ChatMessage, TransportEvent } from '../../model/transport.js';
import { objectOf } from '../wire.js';
import { readAttachments } from './attachments.js';
import { isQuestion, partsOf, proseOf } from './prose.js';
import { callIdsOf, type AdkSessionReader } from './session-reader.js';

/** Whether the transcript's text is the stored one with masks, where a secret stood that is no longer known. */
function isMaskedCopy(shown: string, stored: string): boolean {
  const [first = '', ...pieces] = shown.split(MASK);
  const last = pieces.pop();
  if (last === undefined || !stored.startsWith(first)) return false;
  let end = first.length;
  for (const piece of pieces) {
    const start = stored.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return stored.slice(end).endsWith(last);
}

/** Reports what a session's stored events add to the transcript: results, missed text and confirmations not yet shown. */
export function* reconcile(
  session: AdkSessionReader,
  events: JsonObject[],
  history: readonly ChatMessage[],
): Generator<TransportEvent> {
  const shown = new Map<string, number>();
  for (const { role, text } of history) {
    if (role === 'assistant') shown.set(text, (shown.get(text) ?? 0) + 1);
  }
  const masked = [...shown.keys()].filter((text) => text.includes(MASK));
  const lastQuestion = events.findLastIndex(isQuestion);

  const lastCall = new Map<unknown, number>(
    events.flatMap((event, index) => callIdsOf(event).map((id) => [id, index] as const)),
  );

  const found: TransportEvent[] = [];
  for (const [index, event] of events.entries()) {
    if (event.author === 'user') session.nextRun();
    if (index === lastQuestion) {
      // What a later question left behind is of interest only if it ran.
      session.dropWaiting();
      yield* found.splice(0).filter((old) => old.type !== 'call' || session.settled.has(old.id));
    }
    const text = event.author === 'user' || event.partial ? '' : proseOf(event);
    const copies = text ? [text, ...masked.filter((each) => isMaskedCopy(each, text))] : [];
    const copy = copies.find((each) => shown.get(each));
    if (copy !== undefined) shown.set(copy, shown.get(copy)! - 1);
    // Text from before the last question would land out of order.
    else if (text.trim() && index > lastQuestion) {
      found.push({ type: 'text', id: 'missed', delta: text }, { type: 'text-end', id: 'missed' });
    }
    if (index > lastQuestion && event.author !== 'user') found.push(...readAttachments(event, session.attached));
    // Where a call id is used again, the earlier call and its result say nothing of the later one.
    const parts = partsOf(event).filter(
      ({ functionCall, functionResponse }) =>
        index >= (lastCall.get(objectOf(functionCall ?? functionResponse).id) ?? 0),
    );
    for (const news of session.readCalls({ ...event, content: { parts } })) found.push(news);
  }
  yield* found;
  yield* session.reportUnfinished();
  yield* session.ask(found.length > 0);
}
