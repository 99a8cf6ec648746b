// A server for anonymous visitors gives each a token. The page keeps it, since a cookie of another site may be blocked.
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { readText, request, routeUnder, successful, type Contact } from '../http.js';
import type { TransportOptions } from '../options.js';
import { jsonOrText, objectOf, textOf } from '../wire.js';

const CHALLENGE = 'Bearer realm="visitors"';
const TIMEOUT_MS = 15_000;

/** Tokens, and the requests for them, by endpoint. It serves a page that may not use storage. */
interface VisitorMemory {
  inMemory: Map<string, string>;
  asking: Map<string, Promise<string | undefined>>;
}

const newMemory = (): VisitorMemory => ({ inMemory: new Map(), asking: new Map() });
const pageMemory = newMemory();

async function askForToken(options: TransportOptions): Promise<string | undefined> {
  const contact: Contact = { signal: AbortSignal.timeout(TIMEOUT_MS), keepAlive() {} };
  const http = { url: routeUnder(options.endpoint, 'visitor'), body: {}, accept: 'application/json' };
  try {
    const response = await successful(await request(options, contact, http), contact);
    return textOf(objectOf(jsonOrText(await readText(response, contact))).token);
  } catch (error) {
    // The request that needed the token was turned away, so nothing ran.
    throw new UserFacingError(textOfError(error), { refused: true });
  }
}

/** The same options, which get a visitor's token when the server offers one, and send it from then on. */
export function withVisitorToken(options: TransportOptions): TransportOptions {
  // eslint-disable-next-line no-restricted-globals -- A transport that a page makes by hand is given no storage.
  const page = typeof window === 'undefined' ? undefined : window;
  const { visitorStorage = () => page?.localStorage } = options;
  if (options.renewSignIn) return options;
  // Outside a page, one process may speak for many people, so each transport is a visitor of its own.
  const { inMemory, asking } = page ? pageMemory : newMemory();
  const key = `tool-confirmation-visitor:${String(options.endpoint).replace(/\/+$/, '')}`;

  function inStorage<T>(use: (storage: Storage) => T): T | undefined {
    try {
      const storage = visitorStorage();
      return storage && use(storage);
    } catch {
      return undefined;
    }
  }
  const held = (): string | undefined => inStorage((storage) => storage.getItem(key)) ?? inMemory.get(key);

  return {
    ...options,
    async headers() {
      const { headers: given } = options;
      const own = (typeof given === 'function' ? await given() : given) ?? {};
      const token = held();
      if (!token) return own;
      // The host's own header comes later, and so wins.
      return { authorization: `Bearer ${token}`, ...(own instanceof Headers ? Object.fromEntries(own) : own) };
    },
    async renewSignIn(refused, challenge) {
      if (challenge !== CHALLENGE) return false;
      // Another tab or request may have got a token meanwhile, and started a conversation with it.
      const hasNewer = (): boolean => Boolean(held()) && `Bearer ${held()}` !== refused.get('authorization');
      if (hasNewer()) return true;
      if (!asking.has(key))
        asking.set(
          key,
          askForToken(options).finally(() => asking.delete(key)),
        );
      const token = await asking.get(key);
      if (token && !hasNewer()) {
        inMemory.set(key, token);
        inStorage((storage) => storage.setItem(key, token));
      }
      return Boolean(token);
    },
  };
}
