import { stringify } from '../model/json/json.js';
import type { Handler } from './handler.js';
import { errorResponse } from './http.js';
import { localized } from './strings.js';

/** What is used of Node's `IncomingMessage`, and of Express's request. */
export interface NodeRequest {
  method?: string;
  url?: string;
  originalUrl?: string;
  headers: Record<string, string | string[] | undefined>;
  readableEnded: boolean;
  /** What a body parser has already read. */
  body?: unknown;
  iterator(options: { destroyOnReturn: boolean }): AsyncIterator<Uint8Array>;
  resume(): unknown;
}

/** What is used of Node's `ServerResponse`. */
export interface NodeResponse {
  statusCode: number;
  destroyed: boolean;
  appendHeader(name: string, value: string): unknown;
  setHeader(name: string, value: string): unknown;
  write(chunk: Uint8Array): unknown;
  end(): unknown;
  destroy(): unknown;
  once(event: 'close' | 'drain', listener: () => void): unknown;
}

function bodyOf(source: NodeRequest): BodyInit {
  const { body } = source;
  if (source.readableEnded)
    return typeof body === 'string' || body instanceof Uint8Array ? (body as BodyInit) : stringify(body);
  const chunks = source.iterator({ destroyOnReturn: false });
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const next = await chunks.next();
    if (next.done) controller.close();
    else controller.enqueue(next.value);
  };
  // Cancelling leaves the socket alone, so that a refusal can still be sent on it.
  return new ReadableStream({ pull, cancel: async () => void (await chunks.return?.()) }, { highWaterMark: 0 });
}

function requestOf(source: NodeRequest, signal: AbortSignal): Request {
  const { method = 'GET', originalUrl, url = '/' } = source;
  const headers = new Headers();
  for (const [name, value = []] of Object.entries(source.headers)) {
    if (!name.startsWith(':')) for (const item of [value].flat()) headers.append(name, item);
  }
  const host = headers.get('host') ?? String(source.headers[':authority'] ?? 'localhost');
  const body = method === 'GET' || method === 'HEAD' ? {} : { body: bodyOf(source), duplex: 'half' };
  return new Request(new URL(originalUrl ?? url, `http://${host}`), { method, headers, signal, ...body });
}

/**
 * Mounts a handler on Node's `http`, Express or Connect. `identify` gets their own request as its second argument.
 *
 * @example
 * app.use('/api/agent', toNodeHandler(handler));
 */
export function toNodeHandler<Native extends NodeRequest>(
  handler: Handler<Native>,
): (request: Native, response: NodeResponse) => void {
  async function serve(source: Native, target: NodeResponse): Promise<void> {
    const left = new AbortController();
    if (target.destroyed) left.abort();
    let wake = (): void => {};
    target.once('close', () => {
      left.abort();
      wake();
    });

    let request: Request | undefined;
    try {
      request = requestOf(source, left.signal);
    } catch {
      // Node takes some hosts and methods that a Request does not.
    }
    const response = request ? await handler(request, source) : errorResponse(400, localized('serverUnreadable'));
    target.statusCode = response.status;
    response.headers.forEach((value, name) =>
      name === 'vary' ? target.appendHeader(name, value) : target.setHeader(name, value),
    );
    for await (const chunk of response.body ?? []) {
      if (target.destroyed) break;
      if (target.write(chunk) !== false || left.signal.aborted) continue;
      await new Promise<void>((resolve) => target.once('drain', (wake = resolve)));
    }
    target.end();
    // What is left of a refused body is dropped, so that a client which is still sending can read the refusal.
    source.resume();
  }
  return (request, response) => void serve(request, response).catch(() => response.destroy());
}
