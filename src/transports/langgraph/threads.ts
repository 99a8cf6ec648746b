// The routes of LangGraph's server that are about threads.
import { randomId } from '../../model/id.js';
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { noAnswer, readPieces, request, requiredOption, routeUnder, successful, type HttpRequest } from '../http.js';
import type { TransportOptions } from '../options.js';
import { jsonOrText, listOf, objectOf, objectsOf, textOf } from '../wire.js';

/** Our keys in a thread's metadata. */
const OWNER = 'tool_confirmation_owner';
const TITLE = 'tool_confirmation_title';
const DECLINED = 'tool_confirmation_declined';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const TITLE_LENGTH = 100;
const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 2000;

/** A thread without its messages, which may hold files. */
export interface ThreadSummary {
  id: string;
  status?: string;
  updatedAt?: string;
  title?: string;
  /** The ids of its interrupts, where a search asked for them. */
  interruptIds: Json[];
  /** The ids of the interrupts that were declined by leaving them unanswered. */
  declined: Json[];
}

/** This person's threads with this assistant. A server without sign-in would give anyone's. */
export class Threads {
  readonly #options: TransportOptions;
  readonly #turn: Turn;
  readonly #assistantId: string;
  readonly #owner: string;

  constructor(options: TransportOptions, turn: Turn) {
    this.#options = options;
    this.#turn = turn;
    this.#assistantId = requiredOption(options.assistantId, 'assistant-id');
    const user = options.userId?.trim();
    const person = user ? ['user', user] : ['visitor', turn.visitorId ?? turn.conversationId];
    this.#owner = [this.#assistantId, ...person].map(encodeURIComponent).join('/');
  }

  async search(query: object, ...fields: string[]): Promise<ThreadSummary[]> {
    const select = ['thread_id', 'status', 'updated_at', 'metadata', ...fields];
    const body = { ...query, select, metadata: { [OWNER]: this.#owner } };
    const found = await this.#read(await this.#request(['search'], { body }), Array.isArray);
    return objectsOf(found)
      .filter(({ metadata }) => objectOf(metadata)[OWNER] === this.#owner)
      .map(({ thread_id, status, updated_at, metadata, interrupts }) => ({
        id: textOf(thread_id) ?? '',
        status: textOf(status),
        updatedAt: textOf(updated_at),
        title: textOf(objectOf(metadata)[TITLE]),
        interruptIds: objectsOf(Object.values(objectOf(interrupts)).flat()).map(({ id = null }) => id),
        declined: listOf(objectOf(metadata)[DECLINED]),
      }));
  }

  /** Gives nothing for a thread that is missing, or someone else's. */
  async find(id: string): Promise<ThreadSummary | undefined> {
    return UUID.test(id) ? (await this.search({ ids: [id] })).find((thread) => thread.id === id) : undefined;
  }

  /** Finds a thread once no run is under way in it. */
  async findSettled(id: string): Promise<ThreadSummary | undefined> {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      const thread = await this.find(id);
      if (thread?.status !== 'busy') return thread;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /** Makes a thread, under the conversation's id where that is a free UUID, and gives its id. */
  async create(title: string): Promise<string> {
    const metadata = { [OWNER]: this.#owner, [TITLE]: [...title].slice(0, TITLE_LENGTH).join('') };
    const post = (id: string): Promise<Response> => this.#request([], { body: { thread_id: id, metadata } });
    const { conversationId } = this.#turn;
    let response = await post(UUID.test(conversationId) ? conversationId : randomId());
    if (response.status === 409) {
      await response.body?.cancel();
      response = await post(randomId());
    }
    return String(textOf(objectOf(await this.#read(response, (body) => !!textOf(objectOf(body).thread_id))).thread_id));
  }

  async state(id: string): Promise<JsonObject> {
    return objectOf(await this.#read(await this.#request([id, 'state'], {}, 'subgraphs=true'), isObject));
  }

  /** The latest runs. */
  async runs(id: string): Promise<JsonObject[]> {
    return objectsOf(await this.#read(await this.#request([id, 'runs'], {}, 'limit=1000'), Array.isArray));
  }

  /** Starts a run, unless another is under way, and gives its stream whatever the status. */
  run(id: string, input: object): Promise<Response> {
    const modes = { stream_mode: ['messages-tuple', 'updates'], stream_subgraphs: true };
    const body = { assistant_id: this.#assistantId, multitask_strategy: 'reject', ...modes, ...input };
    return this.#request([id, 'runs', 'stream'], { body, accept: undefined });
  }

  cancel(id: string, runId: string): Promise<void> {
    return this.#change([id, 'runs', runId, 'cancel'], { body: {} });
  }

  /** Notes the interrupts that stay unanswered, so that no device offers them again. */
  decline({ id, declined }: ThreadSummary, interruptIds: string[]): Promise<void> {
    return this.#change([id], { method: 'PATCH', body: { metadata: { [DECLINED]: [...declined, ...interruptIds] } } });
  }

  delete(id: string): Promise<void> {
    return this.#change([id], { method: 'DELETE' });
  }

  async #change(path: string[], http: HttpRequest): Promise<void> {
    await (await successful(await this.#request(path, http), this.#turn)).body?.cancel();
  }

  #request(path: string[], http: HttpRequest, query?: string): Promise<Response> {
    const route = routeUnder(this.#options.endpoint, 'threads', ...path);
    const url = query ? route.replace(/\?|(?=#|$)/, (mark) => `?${query}${mark && '&'}`) : route;
    return request(this.#options, this.#turn, { url, accept: 'application/json', ...http });
  }

  /** A body may hold a whole conversation, so the limit of one frame does not apply. */
  async #read(response: Response, isExpected: (body: Json) => boolean): Promise<Json> {
    let text = '';
    for await (const piece of readPieces(await successful(response, this.#turn), this.#turn)) text += piece;
    const body = jsonOrText(text);
    if (!isExpected(body)) throw noAnswer(response, body);
    return body;
  }
}
