// The person's conversations on this package's server. No other AG-UI server can take these requests for a run.
import { randomId } from '../../model/id.js';
import type { JsonObject } from '../../model/json/json.js';
import type { ConversationPage, ConversationQuery, HistoryEvent, TransportEvent, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { CallCheck } from '../call-check.js';
import { readErrorBody, readText, request, routeUnder, statusProblem, successful } from '../http.js';
import type { TransportOptions } from '../options.js';
import { saveState } from '../saved-state.js';
import { readFrames, type Events } from '../sse.js';
import { localized } from '../strings.js';
import { checkedLater, jsonOrText, listOf, objectOf, objectsOf, textOf } from '../wire.js';
import { readPause } from './interrupts.js';
import { ownerOf } from './ledger.js';
import type { Pause } from './pause.js';
import { ServerClock } from './server-clock.js';

/** How a server answers a route that it does not have, or one that its ledger cannot serve. */
const NO_SUCH_ROUTE = [400, 404, 405, 415, 422, 501];

const JSON_ONLY = 'application/json';

function addressOf({ endpoint }: TransportOptions, route: string, query: Record<string, string>): string {
  const url = routeUnder(endpoint, route).replace(/#.*/, '');
  return `${url}${url.includes('?') ? '&' : '?'}${String(new URLSearchParams(query))}`;
}

/** A server that has answered a message with no mark of its owner is someone else's. */
function isForeign({ state }: Turn): boolean {
  const { messages, owner } = objectOf(state);
  return !owner && listOf(messages).length > 0;
}

export async function listThreads(
  options: TransportOptions,
  { limit, cursor, waiting }: ConversationQuery,
  turn: Turn,
): Promise<ConversationPage | undefined> {
  if (isForeign(turn)) return undefined;
  const query = { limit: String(limit), ...(cursor && { cursor }), ...(waiting && { waiting: 'true' }) };
  const response = await request(options, turn, { url: addressOf(options, 'conversations', query), accept: JSON_ONLY });
  if (NO_SUCH_ROUTE.includes(response.status)) return void (await response.body?.cancel());
  const { conversations, next } = objectOf(jsonOrText(await readText(await successful(response, turn), turn)));
  if (!Array.isArray(conversations)) return undefined;
  return {
    conversations: objectsOf(conversations).flatMap(({ id, title, updatedAt, waiting: waits }) =>
      typeof id === 'string' ? { id, title: textOf(title), updatedAt: Number(updatedAt), waiting: waits === true } : [],
    ),
    next: textOf(next),
    owner: ownerOf(response),
  };
}

export async function* openThread(options: TransportOptions, turn: Turn): AsyncGenerator<HistoryEvent> {
  const { conversationId: threadId, since } = turn;
  const url = addressOf(options, 'conversation', { threadId, ...(since && { since }) });
  const response = await request(options, turn, { url });
  const owner = ownerOf(response);
  if (NO_SUCH_ROUTE.includes(response.status) || (response.ok && !owner)) return void (await response.body?.cancel());
  const clock = new ServerClock(await successful(response, turn));
  let pause: Pause | undefined;
  let isWhole = false;

  function* read(frame: JsonObject): Events {
    isWhole = frame.type === 'end';
    // The other frames are the events themselves, and the chat checks those as it does a host's own transport's.
    if (frame.type !== 'interrupt') return yield* isWhole ? [] : [checkedLater<TransportEvent>(frame)];
    const {
      request: asked,
      capabilities,
      ...waits
    } = readPause(randomId(), objectsOf(frame.interrupts), new Map(), new CallCheck());
    pause = waits.pause;
    const expiresAt = clock.local(asked.expiresAt);
    yield checkedLater({ type: 'request', request: { ...asked, expiresAt }, capabilities, at: frame.at });
  }

  yield { type: 'on-record' };
  yield* readFrames(response, turn, { read, save() {} });
  if (!isWhole) throw new UserFacingError(localized('streamCut'));
  // The ledger has the messages, so none needs to go back to it.
  saveState(turn, { messages: [], isHeld: true, owner, pause });
}

export async function deleteThread(options: TransportOptions, turn: Turn): Promise<void> {
  const url = routeUnder(options.endpoint, 'delete');
  const response = await request(options, turn, { url, body: { threadId: turn.conversationId }, accept: JSON_ONLY });
  if (response.ok) return;
  const refusal = await readErrorBody(response, turn);
  if (objectOf(refusal).code !== 'serverNotFound') throw statusProblem(response, refusal);
}
