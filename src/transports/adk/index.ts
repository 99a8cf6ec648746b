import { randomId } from '../../model/id.js';
import type { JsonObject } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { noAnswer, readPieces, request, requiredOption, routeUnder, successful } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { readFrames } from '../sse.js';
import { jsonOrText, objectOf, objectsOf, textOf } from '../wire.js';
import { localized } from '../strings.js';
import { answerConfirmation } from './pending-confirmation.js';
import { reconcile } from './restore.js';
import { AdkSessionReader } from './session-reader.js';
import { localized as adkNote } from './strings.js';

async function* readRun(response: Response, turn: Turn, session: AdkSessionReader): AsyncGenerator<TransportEvent> {
  try {
    yield* readFrames(await successful(response, turn), turn, session);
    yield* session.ask();
    if (session.failure) throw new UserFacingError(localized('backendError', { detail: session.failure }));
    // ADK has no end marker, but it follows streamed text with the whole text.
    if (session.streaming.size > 0) throw new UserFacingError(localized('streamCut'));
  } finally {
    session.save();
  }
}

/** Reads a stored session. It holds every frame of a conversation, so the limit of one frame does not apply. */
async function readSession(response: Response, turn: Turn): Promise<JsonObject> {
  let text = '';
  for await (const piece of readPieces(await successful(response, turn), turn)) text += piece;
  const stored = jsonOrText(text);
  if (!textOf(objectOf(stored).id)) throw noAnswer(response, stored);
  return objectOf(stored);
}

/** Speaks to the API server of Google's Agent Development Kit, in JavaScript or Python. */
export function adkTransport(options: TransportOptions): Transport {
  const appName = (): string => requiredOption(options.assistantId, 'assistant-id');
  const namedUser = options.userId?.trim();
  // The first release opened every anonymous session as `user`.
  const userOf = (session: AdkSessionReader): string => namedUser || (session.visitor ?? 'user');
  const sessionsUrl = (session: AdkSessionReader, ...id: string[]): string =>
    routeUnder(options.endpoint, 'apps', appName(), 'users', userOf(session), 'sessions', ...id);

  const run = (turn: Turn, session: AdkSessionReader, parts: object[], stateDelta?: object): Promise<Response> =>
    request(options, turn, {
      url: routeUnder(options.endpoint, 'run_sse'),
      body: {
        appName: appName(),
        userId: userOf(session),
        sessionId: session.id,
        streaming: true,
        newMessage: { role: 'user', parts },
        stateDelta,
      },
    });

  return {
    id: transportId('adk', options),
    async *send(text, turn) {
      const session = new AdkSessionReader(turn);
      session.beginQuestion();
      // Session state lasts, so a message without a context must clear the one before it.
      const { context = session.hasContext ? null : undefined } = turn;
      const say = (): Promise<Response> =>
        run(turn, session, [{ text }], context === undefined ? context : { context });

      let response = session.id ? await say() : undefined;
      if (!response || response.status === 404) {
        await response?.body?.cancel();
        // ADK shares `user:` state between all the sessions of a user.
        if (!namedUser) session.visitor ??= `visitor-${turn.visitorId ?? randomId()}`;
        const created = await request(options, turn, {
          url: sessionsUrl(session),
          body: {},
          accept: 'application/json',
        });
        session.id = textOf((await readSession(created, turn)).id);
        session.save();
        if (response) yield { type: 'error', ...adkNote('adkSessionLost') };
        response = await say();
      }
      if (response.ok) session.hasContext = turn.context !== undefined;
      yield* readRun(response, turn, session);
    },

    async *decide({ requestId, decisions }, turn) {
      const session = new AdkSessionReader(turn);
      const approved = new Map(decisions.filter(({ approved }) => approved).map((decision) => [decision.id, decision]));
      // Python runs a repeated approval again, so a call that has its result is left out.
      const confirmations = session.confirmations.filter(
        (confirmation) => confirmation.requestId === requestId && !session.settled.has(confirmation.callId),
      );
      if (confirmations.length === 0) {
        if (approved.size > 0) throw new UserFacingError(localized('requestClosed'), { refused: true });
        return;
      }
      for (const { callId } of confirmations) session.declined[approved.has(callId) ? 'delete' : 'add'](callId);
      session.save();

      const parts = confirmations.map((confirmation) =>
        answerConfirmation(confirmation, approved.get(confirmation.callId)),
      );
      yield* withSecretsHidden(decisions, async function* () {
        const response = await run(turn, session, parts);
        // A session that is gone has nothing left to decline.
        if (response.status === 404 && approved.size === 0) return await response.body?.cancel();
        yield* readRun(response, turn, session);
      });
    },

    async *restore(turn) {
      const session = new AdkSessionReader(turn);
      if (!session.id) return;
      const response = await request(options, turn, {
        url: sessionsUrl(session, session.id),
        accept: 'application/json',
      });
      if (response.status === 404) return await response.body?.cancel();
      const { events } = await readSession(response, turn);
      yield* reconcile(session, objectsOf(events), turn.history);
      session.save();
    },
  };
}
