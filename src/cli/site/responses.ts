/** A JSON answer that no cache keeps. */
export function json(status: number, body: object, headers: Record<string, string> = {}): Response {
  return Response.json(body, { status, headers: { 'cache-control': 'no-store', ...headers } });
}

export const notFound = (headers?: Record<string, string>): Response =>
  json(404, { error: 'There is nothing at this address. The endpoint is /agent.' }, headers);

/** The widget leaves out a detail that only repeats its own, translated sentence. */
export const tooManyRequests = (seconds: number): Response =>
  json(429, { error: 'Too many requests.', code: 'serverRateLimited' }, { 'retry-after': String(seconds) });

export const notSignedIn = (challenge: string): Response =>
  json(401, { error: 'You are not signed in.', code: 'serverNoUser' }, { 'www-authenticate': challenge });
