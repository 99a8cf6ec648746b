import { Conversation } from '../assistant/conversation.js';
import type { Assistant } from '../assistant/create-assistant.js';
import type { Ledger } from '../assistant/ledger.js';
import { DEFAULT_LEASE } from '../assistant/records.js';
import { atLeastOne, runOf, type ErrorContext } from '../assistant/run.js';
import { streamOf } from '../assistant/stream.js';
import { valueAt } from '../model/json.js';
import { MAX_BYTES } from '../model/limits.js';
import type { Note } from '../model/phrases.js';
import { Problem } from '../model/problem.js';
import { AgUiWriter, type WireEvent } from './ag-ui-events.js';
import { eventStream } from './event-stream.js';
import { errorResponse, HttpProblem, jsonResponse, orBadRequest, readJson } from './http.js';
import { requireKey } from './keys.js';
import { serveCancel, serveExplain, type Posted } from './operations.js';
import { allowOrigin, foreignOrigin, readOrigins } from './origins.js';
import { admit, markOwner } from './owner.js';
import { readRunInput } from './run-input.js';
import { serveStatus } from './status.js';
import { note } from './words.js';

type User = string | null | undefined;

/** What {@link createHandler} takes. `Native` is the framework's own request, where a mount passes one on. */
export interface HandlerOptions<Native = unknown> {
  assistant: Assistant;
  ledger: Ledger;
  /** Names the signed-in user. Without a name, the request gets a 401. */
  identify(request: Request, native: Native): User | Promise<User>;
  /** Other origins whose pages may call this server, cookies included. */
  allowedOrigins?: readonly string[];
  /** The largest request body. 8 MiB by default. */
  maxBytes?: number;
  /** How long after its process dies a running call becomes `unknown`, in milliseconds. 15 seconds by default. */
  lease?: number;
}

/** A Web-standard request handler. It never rejects. */
export type Handler<Native = unknown> = (request: Request, native?: Native) => Promise<Response>;

/** Serves an assistant over AG-UI, and runs each approved call at most once. */
export function createHandler<Native = unknown>(options: HandlerOptions<Native>): Handler<Native> {
  const { assistant, ledger, maxBytes = MAX_BYTES, lease = DEFAULT_LEASE } = options;
  if (!assistant?.setup) throw new TypeError('assistant must come from createAssistant().');
  if (typeof ledger?.saveCall !== 'function') throw new TypeError('ledger must come from `await sqlLedger(client)`.');
  if (typeof options.identify !== 'function') {
    throw new TypeError('identify(request) must name the signed-in user. There is no anonymous default.');
  }
  const setup = { ...assistant.setup, lease: atLeastOne('lease', lease) };
  const limit = atLeastOne('maxBytes', maxBytes);
  const allowed = readOrigins(options.allowedOrigins ?? []);

  // Any other error may quote a key, a query or a host name.
  const tellable = (error: unknown, context?: ErrorContext): Note => {
    if (error instanceof Problem) return error.note;
    setup.onError(error, context);
    return note('serverFailed');
  };

  async function runAgent({ body, user, signal }: Posted): Promise<Response> {
    const input = orBadRequest(() => readRunInput(body));
    const { threadId, runId, pageTools } = input;
    const left = new AbortController();
    if (signal.aborted) left.abort();
    signal.addEventListener('abort', () => left.abort());

    const scope = { user, conversationId: threadId };
    const { owner, standing } = await admit(ledger, scope, input.owner);
    const events = streamOf((emit) =>
      setup.sessions.during(scope, left.signal, async (signal) =>
        input.act(
          await Conversation.open(runOf(setup, { ledger, scope, emit, pageTools, signal }), setup),
          standing === 'new',
        ),
      ),
    );
    // A decision is refused before its first event, so waiting for that event lets a refusal be a 4xx.
    const first = events.next();
    await (input.decides &&
      first.catch((error: unknown) => {
        if (error instanceof Problem && error.refused) throw new HttpProblem(422, error.note);
      }));

    async function* written(): AsyncGenerator<WireEvent[]> {
      const writer = new AgUiWriter({ threadId, runId });
      yield writer.start();
      try {
        for (let next = await first; !next.done; next = await events.next()) yield writer.write(next.value);
        yield writer.finish();
      } catch (error) {
        if (error !== left.signal.reason) yield writer.fail(tellable(error, scope));
      }
    }
    return markOwner(
      eventStream(written(), () => left.abort()),
      owner,
    );
  }

  async function route(request: Request, native: Native): Promise<Response> {
    const { method } = request;
    if (method === 'OPTIONS') return new Response(null, { status: 204 });
    const last = new URL(request.url).pathname.split('/').findLast(Boolean);
    const listsProviders = method === 'GET' && last === 'providers';
    if (method !== 'POST' && !listsProviders) throw new HttpProblem(405, note('serverMethod', { method }));
    const named = await options.identify(request, native);
    if (!named) throw new HttpProblem(401, note('serverNoUser'));
    const user = requireKey('What identify() returns', named);
    if (listsProviders) return jsonResponse({ providers: assistant.providers });

    const posted = { body: await readJson(request, limit), user, signal: request.signal };
    // A run is known by its id, so that the handler itself can be mounted at any path.
    if (valueAt(posted.body, ['runId']) !== undefined) return runAgent(posted);
    if (valueAt(posted.body, ['statusOf']) !== undefined) return serveStatus(ledger, posted);
    if (last === 'explain') return serveExplain(assistant, posted);
    return last === 'cancel' ? serveCancel(assistant, ledger, posted) : runAgent(posted);
  }

  return async (request, native) => {
    const origin = foreignOrigin(request);
    if (origin !== undefined && !allowed.has(origin)) return errorResponse(403, note('serverOrigin', { origin }));
    const response = await route(request, native as Native).catch((error: unknown) =>
      errorResponse(error instanceof HttpProblem ? error.status : 500, tellable(error)),
    );
    response.headers.set('vary', 'origin');
    if (origin !== undefined) allowOrigin(response, request, origin);
    return response;
  };
}
