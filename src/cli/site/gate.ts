// Who may reach the handler, and how often.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { TokenRefused, type TokenUser } from '../sign-in/auth.js';
import type { Authenticator } from '../sign-in/index.js';
import { clientAddress } from './client-address.js';
import { isTurn, type Limits } from './limits.js';
import { log, logError } from './log.js';
import { json, notSignedIn, tooManyRequests } from './responses.js';

/** Tells the widget that it can get a token from `POST {endpoint}/visitor`. */
const VISITOR_CHALLENGE = 'Bearer realm="visitors"';

/**
 * Whether a page of some other site has pointed its own name at this machine. It would count as the server's own page,
 * and could confirm calls through the browser of whoever runs the server.
 */
function isRebound({ url, headers }: Request, { socket }: IncomingMessage): boolean {
  const { host, hostname } = new URL(url);
  const isLocalName = isIP(hostname.replace(/[[\]]/g, '')) > 0 || /(^|\.)localhost$/.test(hostname);
  const isLoopback = /^(::ffff:)?127\.|^::1$/.test(socket.localAddress ?? '');
  return isLoopback && !isLocalName && headers.get('origin')?.split('//')[1] === host;
}

export class Gate {
  readonly #authenticator: Authenticator;
  readonly #limits: Limits;
  readonly #proxies: number;
  #hasWarnedOfProxy = false;

  constructor(authenticator: Authenticator, limits: Limits, proxies: number) {
    this.#authenticator = authenticator;
    this.#limits = limits;
    this.#proxies = proxies;
  }

  /** Gives the user whose request may go on, or else the answer to it. */
  async admit(request: Request, native: IncomingMessage): Promise<TokenUser | Response> {
    const isAnonymous = Boolean(this.#authenticator.newVisitor);
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (isAnonymous && route === 'POST /agent/visitor') return this.#welcome(request, native);
    // The list is the same for everyone, and a page asks for it before its visitor has an id.
    if (isAnonymous && route === 'GET /agent/providers') return { id: 'visitor', roles: [] };

    const user = await this.#authenticator.userOf(request).catch((error: unknown) => this.#refuse(request, error));
    if (user instanceof Response) return user;
    const { reads, turns, addressTurns } = this.#limits;
    let wait: number | undefined;
    if (await isTurn(request)) {
      wait = await turns(user.id);
      if (isAnonymous) wait ??= await addressTurns(this.#addressOf(native));
    } else wait = await reads(user.id);
    return wait ? tooManyRequests(wait) : user;
  }

  async #welcome(request: Request, native: IncomingMessage): Promise<Response> {
    if (!this.#proxies && isRebound(request, native)) {
      return json(403, { error: 'To serve visitors under this name, set "proxies" in the config file.' });
    }
    const wait = await this.#limits.visitors(this.#addressOf(native));
    return wait ? tooManyRequests(wait) : json(200, { token: await this.#authenticator.newVisitor!() });
  }

  #refuse({ headers }: Request, error: unknown): Response {
    if (!(error instanceof TokenRefused)) {
      logError(error);
      return json(503, { error: 'Your sign-in cannot be checked just now.' }, { 'retry-after': '5' });
    }
    const hasToken = headers.has('authorization');
    if (hasToken) log('warn', { type: 'token-refused', reason: error.message });
    if (this.#authenticator.newVisitor) return notSignedIn(VISITOR_CHALLENGE);
    return notSignedIn(hasToken ? `Bearer error="invalid_token", error_description="${error.message}"` : 'Bearer');
  }

  #addressOf(native: IncomingMessage): string {
    if (!this.#proxies && native.headers['x-forwarded-for'] && !this.#hasWarnedOfProxy) {
      this.#hasWarnedOfProxy = true;
      log('warn', { type: 'proxy-not-set', advice: 'Set "proxies", or all visitors share the limits of one address.' });
    }
    return clientAddress(native, this.#proxies);
  }
}
