// The routes of a user's sessions.
import { randomId } from '../../model/id.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { noAnswer, readPieces, request, requiredOption, routeUnder, successful, type HttpRequest } from '../http.js';
import type { TransportOptions } from '../options.js';
import { jsonOrText, objectOf, textOf } from '../wire.js';

/** The user that is made up for a visitor who has none. ADK shares `user:` state between all the sessions of a user. */
export const visitorOf = (turn: Turn): string => `visitor-${turn.visitorId ?? randomId()}`;

/** Whether an id stays one segment of a path. Python decodes a slash before it picks a route. */
export const isSessionId = (id: string): boolean => !/^\.*$|[/\\]/.test(id);

/** One user's sessions in one app. */
export class Sessions {
  readonly appName: string;
  readonly userId: string;
  readonly #options: TransportOptions;
  readonly #turn: Turn;

  /** The first release opened every anonymous session as `user`, and so saved no visitor. */
  constructor(options: TransportOptions, turn: Turn, visitor = 'user') {
    this.appName = requiredOption(options.assistantId, 'assistant-id');
    this.userId = options.userId?.trim() || visitor;
    this.#options = options;
    this.#turn = turn;
  }

  /** Sends a request to one session, or to the list of them. */
  request(id?: string, http?: HttpRequest): Promise<Response> {
    const path = ['apps', this.appName, 'users', this.userId, 'sessions', ...(id ? [id] : [])];
    const url = routeUnder(this.#options.endpoint, ...path);
    return request(this.#options, this.#turn, { url, accept: 'application/json', ...http });
  }

  /** Creates a session, under the conversation's id where the server lets a client choose. Gives its id. */
  async create(): Promise<string> {
    const sessionId = this.#turn.conversationId;
    if (isSessionId(sessionId)) {
      const response = await this.request(sessionId, { body: {} });
      if (response.ok) return (await this.sessionIn(response)).id;
      await response.body?.cancel();
    }
    return (await this.sessionIn(await this.request(undefined, { body: {} }))).id;
  }

  /** A session with its events, or nothing if the server answers with one of the `missing` statuses. */
  async read(id: string, missing = [404]): Promise<JsonObject | undefined> {
    const response = await this.request(id);
    return missing.includes(response.status) ? void (await response.body?.cancel()) : this.sessionIn(response);
  }

  /** A session holds every frame of a conversation, so the limit of one frame does not apply. */
  async bodyOf(response: Response): Promise<Json> {
    let text = '';
    for await (const piece of readPieces(await successful(response, this.#turn), this.#turn)) text += piece;
    return jsonOrText(text);
  }

  async sessionIn(response: Response): Promise<JsonObject & { id: string }> {
    const body = await this.bodyOf(response);
    const id = textOf(objectOf(body).id);
    if (!id) throw noAnswer(response, body);
    return { ...objectOf(body), id };
  }
}
