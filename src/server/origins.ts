import { HISTORY_HEADER } from './stored-history.js';
import { OWNER_HEADER } from './owner.js';

const hostOf = (origin: string): string | undefined => (URL.canParse(origin) ? new URL(origin).host : undefined);

/** Reads `allowedOrigins` as people write them: in any case, with or without a closing slash. */
export function readOrigins(origins: readonly string[]): Set<string> {
  return new Set(
    origins.map((written) => {
      const host = !written.includes('*') && hostOf(written.trim());
      if (host) return `${new URL(written.trim()).protocol}//${host}`;
      throw new TypeError(`allowedOrigins: "${written}" must be one exact origin, such as https://shop.example.`);
    }),
  );
}

/** The origin of the page that sent a request, where that is not the server's own. */
export function foreignOrigin({ headers, url }: Request): string | undefined {
  const origin = headers.get('origin');
  if (origin === null) return undefined;
  // The browser's own word holds behind a proxy that rewrites Host. Pages on plain HTTP do not send it.
  const site = headers.get('sec-fetch-site');
  const isOwn = site ? site === 'same-origin' : hostOf(origin) === (headers.get('host') ?? hostOf(url));
  return isOwn ? undefined : origin;
}

/** Lets a page on an allowed origin read a response, and send its cookies and headers. */
export function allowOrigin(response: Response, request: Request, origin: string): void {
  response.headers.set('access-control-allow-origin', origin);
  response.headers.set('access-control-allow-credentials', 'true');
  response.headers.set('access-control-expose-headers', `${OWNER_HEADER}, ${HISTORY_HEADER}, date`);
  if (request.method !== 'OPTIONS') return;
  response.headers.set('access-control-allow-methods', 'GET, POST');
  response.headers.set('access-control-allow-headers', request.headers.get('access-control-request-headers') ?? '');
  response.headers.set('access-control-max-age', '600');
}
