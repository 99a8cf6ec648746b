import { UserFacingError } from '../model/user-facing-error.js';
import type { TransportOptions } from './options.js';
import { localized } from './token-source.strings.js';
import { objectOf, textOf } from './wire.js';

/** A token is renewed this long before it expires, or after nine tenths of a shorter life. */
const MARGIN_MS = 30_000;
const TIMEOUT_MS = 15_000;

/** The options of a transport that say who asks. */
export interface Signing extends Pick<TransportOptions, 'credentials' | 'renewSignIn'> {
  headers(): Promise<Record<string, string>>;
}

interface Token {
  header: string;
  subject: string;
  renewAt: number;
}

/** The claims of a JWT, unverified. Any other token has none. */
function claimsOf(token: string): { sub?: string | number; exp?: number } {
  try {
    const payload = atob(token.split('.')[1]!.replaceAll('-', '+').replaceAll('_', '/'));
    return objectOf(JSON.parse(payload));
  } catch {
    return {};
  }
}

const refusal = (...note: Parameters<typeof localized>): UserFacingError =>
  new UserFacingError(localized(...note), { refused: true });

async function fetchToken(url: string): Promise<Token> {
  const init = { credentials: 'include', cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  const response = await fetch(url, init).catch(() => {
    throw refusal('tokenUnreachable');
  });
  const { ok, status } = response;
  const token = textOf(objectOf(await response.json().catch(() => null)).token)?.trim();
  if (status === 401 || status === 403) throw refusal('tokenSignedOut');
  if (!ok || !token) throw refusal('tokenMissing', { status });

  const { sub = '', exp = Infinity } = claimsOf(token);
  const life = exp * 1000 - Date.now();
  const renewAt = exp * 1000 - Math.min(MARGIN_MS, Math.max(life, 0) / 10);
  return { header: `Bearer ${token}`, subject: String(sub), renewAt };
}

/** Gets bearer tokens from a route of the host's site. They are kept in memory alone. */
export class TokenSource {
  /** The `sub` of the latest token. It is empty for a token that has none, and absent before the first. */
  subject?: string;

  #token?: Token;
  #fetching?: Promise<Token>;
  readonly #url: string;
  readonly #onSubject: () => void;

  /** `onSubject` is called when a token names someone other than the last did. */
  constructor(url: string, onSubject: () => void) {
    this.#url = url;
    this.#onSubject = onSubject;
  }

  /** The `Authorization` header. Given a `subject`, it refuses to sign for anyone else. */
  async header(subject?: string): Promise<string> {
    const held = this.#token;
    const token = held && Date.now() < held.renewAt ? held : await (this.#fetching ??= this.#fetch());
    if (subject !== undefined && token.subject !== subject) throw refusal('tokenOtherUser');
    return token.header;
  }

  /** The same options, with a token on each request. They sign for the present subject, and for nobody after. */
  sign(options: Signing): Signing {
    const { subject } = this;
    return {
      ...options,
      headers: async () => {
        const others = Object.entries(await options.headers()).filter(([name]) => !/^authorization$/i.test(name));
        return { ...Object.fromEntries(others), authorization: await this.header(subject) };
      },
      renewSignIn: (refused) => {
        // One that has since been renewed stays.
        if (this.#token?.header === refused.get('authorization')) this.#token = undefined;
        return this.header(subject).then(
          () => true,
          () => false,
        );
      },
    };
  }

  async #fetch(): Promise<Token> {
    const token = (this.#token = await fetchToken(this.#url).finally(() => (this.#fetching = undefined)));
    if (token.subject !== this.subject) {
      this.subject = token.subject;
      this.#onSubject();
    }
    return token;
  }
}
