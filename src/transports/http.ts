import { clipped } from '../model/clipped.js';
import { stringify, type Json } from '../model/json/json.js';
import { notesOf, type LocalizedText } from '../model/localized-text.js';
import { isOversized, MAX_BYTES } from '../model/request/limits.js';
import { textOfError, UserFacingError } from '../model/user-facing-error.js';
import type { Turn } from '../model/transport.js';
import { localized as modelNote } from '../model/strings.js';
import { causeNotes } from './cause-notes.js';
import type { TransportOptions } from './options.js';
import { asText, jsonOrText, objectOf, textOf } from './wire.js';
import { localized, strings } from './strings.js';

/** What a request needs of its turn. */
export type Contact = Pick<Turn, 'signal' | 'keepAlive' | 'beforeRequest'>;

const STATUS_CODES: Record<number, keyof typeof strings> = {
  401: 'httpUnauthorized',
  403: 'httpForbidden',
  404: 'httpNotFound',
  429: 'httpRateLimited',
};

const MAX_DETAIL = 1000;

const SIGN_IN_PATH = /(\b|_)((log|sign)[-_]?[io]n|authorize|sso)(\b|_)/i;
const PASSWORD_FIELD = /<input\s[^<>]*type=["']?password/i;

/** What turns a request away to a sign-in page stands before the agent, so nothing ran. */
const signInNeeded = (): UserFacingError => new UserFacingError(localized('httpSignIn'), { refused: true });

const wentToSignIn = (response: Response, from: string): boolean =>
  response.redirected && !SIGN_IN_PATH.test(from) && SIGN_IN_PATH.test(new URL(response.url).pathname);

/** An option without which no request can be made. */
export function requiredOption(value: string | undefined, option: string): string {
  const text = value?.trim();
  if (!text) throw new UserFacingError(localized('optionMissing', { option }), { refused: true });
  return text;
}

/** A route under a base URL, which may end in a slash or carry a query. */
export function routeUnder(endpoint: string, ...segments: string[]): string {
  const path = segments.map(encodeURIComponent).join('/');
  return requiredOption(endpoint, 'endpoint').replace(/\/*(?=[?#]|$)/, `/${path}`);
}

async function headersFor({ headers: given }: TransportOptions, defaults: Record<string, string>): Promise<Headers> {
  const headers = new Headers(defaults);
  try {
    const values = (typeof given === 'function' ? await given() : given) ?? {};
    for (const [name, value] of values instanceof Headers ? values : Object.entries(values)) {
      try {
        if (value !== null && value !== undefined) headers.set(name, value);
      } catch {
        // The browser's own message quotes the value, which may be a secret.
        throw new UserFacingError(localized('headerInvalid', { name }));
      }
    }
  } catch (error) {
    if (error instanceof UserFacingError && error.refused) throw error;
    throw new UserFacingError(localized('headersFailed', { detail: textOfError(error).message }), { refused: true });
  }
  return headers;
}

/** One HTTP request: a POST where it has a body, and otherwise a GET. */
export interface HttpRequest {
  /** The endpoint itself by default. */
  url?: string;
  body?: object;
  /** What to send in place of a body that the server finds too large, and so has not acted on. */
  smallerBody?(): object;
  accept?: string;
  /** In place of POST or GET. */
  method?: 'PATCH' | 'DELETE';
}

/** Sends a request, and gives the response whatever its status. */
export async function request(options: TransportOptions, turn: Contact, http: HttpRequest): Promise<Response> {
  const { url = requiredOption(options.endpoint, 'endpoint'), body, accept = 'text/event-stream, */*' } = http;
  const headers = await headersFor(options, { accept, ...(body && { 'content-type': 'application/json' }) });
  await turn.beforeRequest?.();
  const { signal } = turn;
  let response: Response;
  try {
    const content = body
      ? { method: http.method ?? 'POST', body: stringify(body) }
      : { method: http.method, cache: 'no-store' as const };
    response = await fetch(url, { ...content, headers, signal, credentials: options.credentials });
  } catch (cause) {
    signal.throwIfAborted();
    // Not a refusal: a browser reports a lost or blocked response just as it does a request that never left.
    throw Object.assign(new UserFacingError(localized('httpUnreachable')), { cause });
  }
  turn.keepAlive();
  if (wentToSignIn(response, url)) {
    await response.body?.cancel();
    throw signInNeeded();
  }
  // A 401 stands before the agent, so nothing ran. After a redirect, something may have.
  const challenge = response.headers.get('www-authenticate');
  if (response.status === 401 && !response.redirected && (await options.renewSignIn?.(headers, challenge))) {
    await response.body?.cancel();
    return request({ ...options, renewSignIn: undefined }, turn, http);
  }
  const smaller = response.status === 413 && !response.redirected && http.smallerBody?.();
  if (!smaller || stringify(smaller).length >= stringify(body).length) return response;
  await response.body?.cancel();
  return request(options, turn, { url, accept, body: smaller });
}

/** The body as text, a piece for each network read. */
export async function* readPieces(response: Response, turn: Contact): AsyncGenerator<string> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  try {
    for (;;) {
      const { done, value } = await reader.read();
      turn.signal.throwIfAborted();
      turn.keepAlive();
      yield decoder.decode(value, { stream: !done });
      if (done) return;
    }
  } catch {
    turn.signal.throwIfAborted();
    throw new UserFacingError(localized('streamCut'));
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The error for a body or a frame that is past the limit. */
export const tooLarge = (): UserFacingError =>
  new UserFacingError(modelNote('tooLarge', { field: "The server's answer" }));

/** The whole body, up to the limit. */
export async function readText(response: Response, turn: Contact): Promise<string> {
  let text = '';
  for await (const piece of readPieces(response, turn)) {
    text += piece;
    if (text.length > MAX_BYTES) break;
  }
  if (isOversized(text)) throw tooLarge();
  return text;
}

/** The body of a response that failed. Its status still says enough where the body cannot be read. */
export function readErrorBody(response: Response, turn: Contact): Promise<Json> {
  return readText(response, turn).then(jsonOrText, () => '');
}

export const isWebPage = (text: string): boolean => /^\s*<(!doctype|!--|\?xml|html|head|body|h1)/i.test(text);

/** What a body says went wrong, in the shapes that common servers use. */
export function detailOf(body: Json): string {
  const { error, detail, message } = objectOf(body);
  const text = asText(objectOf(error).message ?? textOf(message) ?? error ?? detail ?? body).trim();
  if (isWebPage(text)) return strings.httpWebPage;
  return clipped(text, MAX_DETAIL);
}

/** The error for a 2xx response whose body is not of the protocol. */
export function noAnswer({ redirected }: Response, body: Json): UserFacingError {
  const text = textOf(body) ?? '';
  if (isWebPage(text) && PASSWORD_FIELD.test(text)) return signInNeeded();
  if (isWebPage(text) && redirected) return new UserFacingError(localized('httpRedirected'));
  const detail = detailOf(body);
  return new UserFacingError({ ...localized('streamMissing', { detail }), ...causeNotes(detail, {}) });
}

/** A time of day, since a number of seconds would be wrong by the time it is read. */
function whenLimitLifts(headers: Headers): LocalizedText | undefined {
  const seconds = Number(headers.get('retry-after'));
  if (!(seconds > 0)) return undefined;
  return localized('httpLimitLifts', { time: new Date(Date.now() + seconds * 1000).toLocaleTimeString() });
}

/** The error for a response whose status is not 2xx. Its `serverCode` is the code that the body gives, if any. */
export function statusProblem({ status, redirected, headers }: Response, body: Json): UserFacingError {
  // A timeout or a conflict can follow a request that was acted on, and so can a redirect that leads nowhere.
  const mayHaveRun = redirected ? [404, 405, 408, 409] : [408, 409];
  const refused = status >= 400 && status < 500 && !mayHaveRun.includes(status);
  const code = STATUS_CODES[status] ?? (refused ? 'httpRefused' : 'httpFailed');
  const said = detailOf(body);
  const saysNoMore = strings[code].toLowerCase().startsWith(said.toLowerCase().replace(/\.$/, ''));
  const serverCode = textOf(objectOf(body).code);
  const lifting = serverCode === 'serverRateLimited' ? whenLimitLifts(headers) : undefined;
  const values = { status, detail: lifting?.message ?? (saysNoMore ? '' : said), ...(serverCode && { serverCode }) };
  const notes = lifting ? notesOf(lifting) : causeNotes(values.detail, objectOf(body));
  return new UserFacingError({ ...localized(code, values), ...notes }, { refused });
}

/** Gives back a 2xx response, and throws for any other. */
export async function successful(response: Response, turn: Contact): Promise<Response> {
  if (!response.ok) throw statusProblem(response, await readErrorBody(response, turn));
  return response;
}
