import type { Assistant } from '../assistant/create-assistant.js';
import type { Ledger } from '../assistant/calls/ledger.js';
import { DEFAULT_LEASE } from '../assistant/calls/records.js';
import { atLeastOne } from '../assistant/calls/turn-context.js';
import { valueAt } from '../model/json/json.js';
import { MAX_BYTES } from '../model/request/limits.js';
import { erase, type EraseOptions } from './erasure.js';
import { errorResponse, HttpProblem, jsonResponse, readJson, tellable } from './http.js';
import { requireKey } from './keys.js';
import { serveCancel, serveExplain, type Posted } from './operations.js';
import { allowOrigin, foreignOrigin, readOrigins } from './origins.js';
import { serveRun } from './serve-run.js';
import { serveStatus } from './status.js';
import { Turns } from './turns.js';
import { localized } from './strings.js';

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
export function createHandler<Native = unknown>(
  options: HandlerOptions<Native>,
): Handler<Native> & {
  /** Refuses new turns with 503, and waits until the calls that run have ended and are on record. */
  close(): Promise<void>;
  /** Deletes conversations for good: an open tab cannot write them back. It rejects while a call there runs. */
  erase(conversations: EraseOptions): Promise<void>;
} {
  const { assistant, ledger, maxBytes = MAX_BYTES, lease = DEFAULT_LEASE } = options;
  if (!assistant?.setup) throw new TypeError('assistant must come from createAssistant().');
  if (typeof ledger?.saveCall !== 'function') throw new TypeError('ledger must come from `await sqlLedger(client)`.');
  if (typeof options.identify !== 'function') {
    throw new TypeError('identify(request) must name the signed-in user. There is no anonymous default.');
  }
  const setup = { ...assistant.setup, lease: atLeastOne('lease', lease) };
  const limit = atLeastOne('maxBytes', maxBytes);
  const allowed = readOrigins(options.allowedOrigins ?? []);
  const turns = new Turns();

  function refusal(error: unknown, posted?: Posted): Response {
    const threadId = valueAt(posted?.body, ['threadId']);
    const context = { user: posted?.user ?? '', conversationId: typeof threadId === 'string' ? threadId : '' };
    return errorResponse(error instanceof HttpProblem ? error.status : 500, tellable(setup, error, context));
  }

  async function servePosted(posted: Posted, path: string | undefined): Promise<Response> {
    // A run is known by its id, so that the handler itself can be mounted at any path.
    if (valueAt(posted.body, ['runId']) !== undefined) return serveRun({ setup, ledger, turns }, posted);
    if (valueAt(posted.body, ['statusOf']) !== undefined) return serveStatus(ledger, posted);
    if (path === 'cancel') return serveCancel(assistant, ledger, posted);
    turns.refuseIfClosed();
    return path === 'explain' ? serveExplain(assistant, posted) : serveRun({ setup, ledger, turns }, posted);
  }

  async function route(request: Request, native: Native): Promise<Response> {
    const { method } = request;
    if (method === 'OPTIONS') return new Response(null, { status: 204 });
    const last = new URL(request.url).pathname.split('/').findLast(Boolean);
    const listsProviders = method === 'GET' && last === 'providers';
    if (method !== 'POST' && !listsProviders) throw new HttpProblem(405, localized('serverMethod', { method }));
    const named = await options.identify(request, native);
    if (!named) throw new HttpProblem(401, localized('serverNoUser'));
    const user = requireKey('What identify() returns', named);
    if (listsProviders) return jsonResponse({ providers: assistant.providers });

    const posted = { body: await readJson(request, limit), user, signal: request.signal };
    return servePosted(posted, last).catch((error: unknown) => refusal(error, posted));
  }

  const handler: Handler<Native> = async (request, native) => {
    const origin = foreignOrigin(request);
    if (origin !== undefined && !allowed.has(origin)) return errorResponse(403, localized('serverOrigin', { origin }));
    const response = await route(request, native as Native).catch(refusal);
    response.headers.set('vary', 'origin');
    if (origin !== undefined) allowOrigin(response, request, origin);
    return response;
  };
  return Object.assign(handler, {
    close: () => turns.close(),
    erase: (conversations: EraseOptions) => erase(ledger, turns, conversations),
  });
}
