import type { CallRecord, Ledger } from '../assistant/calls/ledger.js';
import { DEFAULT_LEASE } from '../assistant/calls/records.js';
import type { ServedAssistant } from '../assistant/served-assistant.js';
import { atLeastOne } from '../assistant/shared/options.js';
import type { FileLimits } from '../model/files.js';
import { valueAt } from '../model/json/json.js';
import { MAX_BYTES } from '../model/request/limits.js';
import { checkApprovers } from './approvers.js';
import { fileLimitsOf, roomForFiles } from './attached-files.js';
import { erase, type EraseOptions } from './erasure.js';
import { checkGrants } from './grants.js';
import { errorResponse, HttpProblem, readJson, tellable } from './http.js';
import { identityOf, type Identity } from './identity.js';
import { allowOrigin, foreignOrigin, readOrigins } from './origins.js';
import type { Server, SignedInRequest } from './route-context.js';
import { fitsBody, routesFor } from './routes.js';
import { harmless, observed, type ServerEvent } from './server-events.js';
import { localized } from './strings.js';
import { Turns } from './turns.js';

type User = Identity | string | null | undefined;

/** What {@link createHandler} takes. `Native` is the framework's own request, where a mount passes one on. */
export interface HandlerOptions<Native = unknown> {
  assistant: ServedAssistant;
  ledger: Ledger;
  /** Gives the signed-in user's id, or `{id, name?, roles?}`. Without an id, the request gets a 401. */
  identify(request: Request, native: Native): User | Promise<User>;
  /** Narrows who may decide a call among those with its role, as to one tenant. Anything but `true` refuses. */
  canApprove?(approver: Identity & { roles: readonly string[] }, record: CallRecord): boolean | Promise<boolean>;
  /** Hears when a turn ends, and when a call is proposed, decided, awaits approval and ends. What it throws goes to `onError`. */
  onEvent?(event: ServerEvent): unknown;
  /** Other origins whose pages may call this server, cookies included. */
  allowedOrigins?: readonly string[];
  /** The largest request body. By default it is 8 MiB, beside its files. */
  maxBytes?: number;
  /** Which files a message may have, or `false` for none. By default PNG, JPEG, WebP, GIF and PDF, up to 10 MiB. */
  files?: FileLimits | boolean;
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
  if (!assistant?.engine) throw new TypeError('assistant must come from createAssistant() or remoteAssistant().');
  if (typeof ledger?.saveCall !== 'function') throw new TypeError('ledger must come from `await sqlLedger(client)`.');
  if (typeof options.identify !== 'function') {
    throw new TypeError('identify(request) must name the signed-in user. There is no anonymous default.');
  }
  if (options.onEvent && typeof options.onEvent !== 'function') throw new TypeError('onEvent must be a function.');
  const missing = assistant.engine.needsState && (['findState', 'saveState'] as const).find((name) => !ledger[name]);
  if (missing) throw new TypeError(`remoteAssistant() needs the method ${missing}(), which this ledger lacks.`);
  checkApprovers(options);
  checkGrants(options);
  const turns = new Turns();
  const limit = atLeastOne('maxBytes', maxBytes);
  const files = fileLimitsOf(options.files, options.maxBytes);
  const allowance = options.maxBytes === undefined ? roomForFiles(files) : undefined;
  const onEvent = options.onEvent && harmless(options.onEvent, assistant.engine);
  const server: Server = {
    assistant,
    ledger: onEvent ? observed(ledger, onEvent) : ledger,
    lease: atLeastOne('lease', lease),
    files,
    turns,
    canApprove: options.canApprove?.bind(options),
    onEvent,
  };
  const allowed = readOrigins(options.allowedOrigins ?? []);

  function refusal(error: unknown, request?: SignedInRequest): Response {
    const threadId = valueAt(request?.body ?? request?.query, ['threadId']);
    const context = { user: request?.user ?? '', conversationId: typeof threadId === 'string' ? threadId : '' };
    return errorResponse(error instanceof HttpProblem ? error.status : 500, tellable(assistant.engine, error, context));
  }

  async function route(request: Request, native: Native): Promise<Response> {
    const { method, signal } = request;
    if (method === 'OPTIONS') return new Response(null, { status: 204 });
    const routes = routesFor(request);
    if (!routes.length) throw new HttpProblem(405, localized('serverMethod', { method }));
    const identity = identityOf(await options.identify(request, native));
    if (!identity) throw new HttpProblem(401, localized('serverNoUser'));
    const { id: user, name: userName, roles } = identity;

    const query = Object.fromEntries(new URL(request.url).searchParams);
    const signedIn = {
      body: method === 'POST' ? await readJson(request, limit, allowance) : null,
      query,
      user,
      userName,
      roles,
      signal,
    };
    const { serve } = routes.find((candidate) => fitsBody(candidate, signedIn.body))!;
    return serve(server, signedIn).catch((error: unknown) => refusal(error, signedIn));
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
