import type { TestContext } from 'node:test';
import { stringify } from '../../../../src/model/json/json.js';
import { parseJson } from '../../../../src/model/json/parse-json.js';
import { Client, type Protocol } from './client.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Tests reach into bodies whose shape they assert.
export type Body = any;

export interface Sent {
  url: string;
  body: Body;
  init: RequestInit;
}

type Responder = (sent: Sent, forward: () => Promise<Response>) => Response | Promise<Response>;

/** The ledger, and the routes by which LangGraph's threads are only read. */
const UNWATCHED = /\/(ledger|threads\/search|state\?.*)$/;

/** Stands between a transport and `fetch`. It records requests, and can answer the next ones itself. */
export class Network {
  readonly sent: Sent[] = [];
  readonly #responders: Responder[] = [];
  readonly #reads: Response[] = [];

  constructor(test: TestContext) {
    const realFetch = fetch;
    test.after(() => void (globalThis.fetch = realFetch));
    globalThis.fetch = async (url, init = {}) => {
      const sent = { url: String(url), init, body: init.body && parseJson(String(init.body)) };
      const forward = (): Promise<Response> => realFetch(url, init);
      if (UNWATCHED.test(sent.url)) return forward();
      if (!init.method && ADK_SESSION.test(sent.url)) {
        return this.#reads.shift() ?? (sent.url.startsWith(SCRIPTED) ? Response.json({ id: 'session' }) : forward());
      }
      this.sent.push(sent);
      const responder = this.#responders.shift();
      if (!responder && sent.url.startsWith(SCRIPTED)) throw new Error('No answer is scripted.');
      return responder ? responder(sent, forward) : forward();
    };
  }

  get last(): Sent {
    return this.sent.at(-1)!;
  }

  /** Answers the next request. */
  next(responder: Responder | Response): void {
    this.#responders.push(typeof responder === 'function' ? responder : () => responder);
  }

  /** Answers the next read of an ADK session. One comes before each decision, so these are kept apart from the rest. */
  nextRead(response: Response): void {
    this.#reads.push(response);
  }

  /** Answers the next request with these frames. */
  stream(...frames: unknown[]): void {
    this.next(streamOf([sse(...frames)]));
  }
}

const ADK_SESSION = /\/sessions\/[^/]+$/;

/** An endpoint that only a {@link Network} answers. */
const SCRIPTED = '/scripted';

/** A client whose backend is the frames that a test gives. An ADK client already has its session. */
export function scripted(test: TestContext, protocol: Protocol, options = {}): { client: Client; network: Network } {
  return { network: new Network(test), client: scriptedClient(protocol, options) };
}

export function scriptedClient(protocol: Protocol, options = {}): Client {
  const client = new Client({ protocol, endpoint: SCRIPTED, assistantId: 'bank', ...options });
  if (protocol === 'adk') client.state = { id: 'session' };
  return client;
}

export const sse = (...frames: unknown[]): string =>
  frames.map((frame) => `data: ${typeof frame === 'string' ? frame : stringify(frame)}\n\n`).join('');

/** A response that arrives in these pieces. An error among them breaks the connection. */
export function streamOf(pieces: (string | Uint8Array | Error)[], type = 'text/event-stream'): Response {
  let next = 0;
  const pull = (controller: ReadableStreamDefaultController): void => {
    const piece = pieces[next++];
    if (piece === undefined) controller.close();
    else if (piece instanceof Error) controller.error(piece);
    else controller.enqueue(Buffer.from(piece));
  };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { headers: { 'content-type': type } });
}

/** Lets the server do all its work, and loses its answer. */
export const loseAnswer: Responder = async (_, forward) => {
  await (await forward()).text();
  return streamOf([new Error('reset')]);
};

export const unavailable = (): Response => new Response('Service Unavailable', { status: 503 });
