import { UserFacingError } from '../../model/user-facing-error.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { request, routeUnder, successful } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { readFrames } from '../sse.js';
import { objectsOf } from '../wire.js';
import { localized } from '../strings.js';
import { messageParts } from './attachments.js';
import { answerConfirmation } from './pending-confirmation.js';
import { reconcile } from './restore.js';
import { AdkSessionReader } from './session-reader.js';
import { Sessions, visitorOf } from './sessions.js';
import { answersIn, eventsBeforeDeciding, markElsewhere } from './stored-answers.js';
import { localized as adkNote } from './strings.js';

const loadHistory = (): Promise<typeof import('./history.js')> => import('./history.js');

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

/** Speaks to the API server of Google's Agent Development Kit, in JavaScript or Python. */
export function adkTransport(options: TransportOptions): Transport {
  const sessionsOf = (turn: Turn, { visitor }: AdkSessionReader): Sessions => new Sessions(options, turn, visitor);

  function run(turn: Turn, session: AdkSessionReader, parts: object[], stateDelta?: object): Promise<Response> {
    const { appName, userId } = sessionsOf(turn, session);
    return request(options, turn, {
      url: routeUnder(options.endpoint, 'run_sse'),
      body: {
        appName,
        userId,
        sessionId: session.id,
        streaming: true,
        newMessage: { role: 'user', parts },
        stateDelta,
      },
    });
  }

  return {
    id: transportId('adk', options),
    acceptsFiles: true,

    async *send(text, turn) {
      const session = new AdkSessionReader(turn);
      session.beginQuestion();
      // Session state lasts, so a message without a context must clear the one before it.
      const { context = session.hasContext ? null : undefined } = turn;
      const say = (): Promise<Response> =>
        run(turn, session, messageParts(text, turn.files), context === undefined ? context : { context });

      let response = session.id ? await say() : undefined;
      if (!response || response.status === 404) {
        await response?.body?.cancel();
        if (!options.userId?.trim()) session.visitor ??= visitorOf(turn);
        session.id = await sessionsOf(turn, session).create();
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
      const asked = session.confirmations.filter(
        (confirmation) => confirmation.requestId === requestId && !session.settled.has(confirmation.callId),
      );
      if (!session.id || asked.length === 0) {
        if (approved.size > 0) throw new UserFacingError(localized('requestClosed'), { refused: true });
        return;
      }
      const events = await eventsBeforeDeciding(sessionsOf(turn, session), session, turn, approved.size > 0);
      const answers = answersIn(events);
      const open = asked.filter(({ id }) => !answers.has(id));

      yield* withSecretsHidden(decisions, async function* () {
        if (open.length < asked.length) yield* markElsewhere(reconcile(session, events, turn.history), asked, answers);
        for (const confirmation of open) {
          session.declined[approved.has(confirmation.callId) ? 'delete' : 'add'](confirmation.callId);
          confirmation.sent = true;
        }
        session.save();
        if (open.length === 0) return;
        const parts = open.map((confirmation) => answerConfirmation(confirmation, approved.get(confirmation.callId)));
        const response = await run(turn, session, parts);
        // A session that is gone has nothing left to decline.
        if (response.status === 404 && approved.size === 0) return await response.body?.cancel();
        yield* readRun(response, turn, session);
      });
    },

    async *restore(turn) {
      const session = new AdkSessionReader(turn);
      const stored = session.id && (await sessionsOf(turn, session).read(session.id));
      if (!stored) return;
      session.isReadable = true;
      const events = objectsOf(stored.events);
      const unsent = session.confirmations.filter(({ sent }) => !sent);
      yield* markElsewhere(reconcile(session, events, turn.history), unsent, answersIn(events));
      session.save();
    },

    list: async (query, turn) => (await loadHistory()).listSessions(options, query, turn),
    async *open(turn) {
      yield* (await loadHistory()).openSession(options, turn);
    },
    delete: async (turn) => (await loadHistory()).deleteSession(options, turn),
  };
}
