import type { Scope } from '../assistant/calls/ledger.js';
import type { Reporter } from '../assistant/shared/reporter.js';
import { stringify, type Json } from '../model/json/json.js';
import { parseJson } from '../model/json/parse-json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { textOfError, UserFacingError } from '../model/user-facing-error.js';
import { localized } from './strings.js';

/** A refusal with its HTTP status. */
export class HttpProblem extends UserFacingError {
  constructor(
    readonly status: number,
    cause: LocalizedText,
  ) {
    super(cause, { refused: true });
  }
}

/** What a client may hear of an error. Any but a `Problem` may quote a key, a query or a host name. */
export function tellable(reporter: Reporter, error: unknown, context: Partial<Scope>): LocalizedText {
  if (error instanceof UserFacingError) return error.note;
  reporter.onError(error, context);
  return localized('serverFailed');
}

export function jsonResponse(body: unknown): Response {
  return new Response(stringify(body), {
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
  });
}

export function errorResponse(status: number, { message, code, values, notes }: LocalizedText): Response {
  const headers = {
    'content-type': 'application/json',
    ...(status === 405 && { allow: 'POST, OPTIONS' }),
    ...(status === 503 && { 'retry-after': '1' }),
  };
  return new Response(stringify({ error: message, code, values, notes }), { status, headers });
}

/** Reads what may be wrong with a request, and makes any fault a 400. */
export function orBadRequest<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserFacingError && !(error instanceof HttpProblem)
      ? new HttpProblem(400, textOfError(error))
      : error;
  }
}

/** Bytes that a body may have beyond its limit, for one kind of content. */
export interface Allowance {
  most: number;
  usedBy(body: Json): number;
}

/** Reads a JSON body without losing digits, and stops at the first byte past the limit and its allowance. */
export async function readJson(request: Request, limit: number, allowance?: Allowance): Promise<Json> {
  // No form can send this type, so another site's page cannot post here without a preflight.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new HttpProblem(415, localized('serverContentType'));
  }
  const tooLarge = (): HttpProblem => new HttpProblem(413, localized('serverTooLarge', { limit }));
  const most = limit + (allowance?.most ?? 0);
  if (Number(request.headers.get('content-length')) > most) throw tooLarge();

  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: Boolean(chunk) });
    } catch {
      throw new HttpProblem(400, localized('serverNotText'));
    }
  };
  const wasRead = request.bodyUsed;
  let text = '';
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      if ((size += chunk.length) > most) throw tooLarge();
      text += decode(chunk);
    }
  } catch (error) {
    // A client that leaves halfway is no fault of the server's. A body that the host has already read is one.
    throw error instanceof HttpProblem || wasRead ? error : new HttpProblem(400, localized('serverCutOff'));
  }
  text += decode();
  const parse = (): Json => orBadRequest(() => parseJson(text, { field: 'The request' }));
  if (size <= limit) return parse();
  try {
    const body = parse();
    if (size - allowance!.usedBy(body) <= limit) return body;
  } catch {
    // What cannot be read has no claim on the allowance.
  }
  throw tooLarge();
}
