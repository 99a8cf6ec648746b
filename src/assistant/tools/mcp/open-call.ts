import {
  isInputRequiredResult,
  ProtocolError,
  SdkHttpError,
  type CallToolResult,
  type ElicitRequestParams,
  type ElicitResult,
  type InputRequiredResult,
  type Progress,
  type Tool as Definition,
} from '@modelcontextprotocol/client';
import type { JsonObject } from '../../../model/json/json.js';
import { OutcomeUnknown } from '../tool-error.js';
import type { Ask } from '../tool.js';
import type { Asked } from './askers.js';
import { NO_ANSWER } from './http-transport.js';
import type { Session } from './session.js';

/** A call is unknown long before this. Until then its result is still taken. */
const LONGEST_CALL = 60 * 60_000;
const MAX_ROUNDS = 20;
const CANCEL: ElicitResult = { action: 'cancel' };

/** Only an error that the server states tells that the call is over. After any other it may have run, or still run. */
function isStated(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status >= 400 && error.status < 500 && error.status !== 408;
  return error instanceof ProtocolError && error.code !== NO_ANSWER;
}

function questionOf(params: ElicitRequestParams): Ask<JsonObject> {
  if (!('requestedSchema' in params)) throw new Error('The MCP server asked for something other than a form.');
  const { message: hint, requestedSchema } = params;
  return Object.keys(requestedSchema.properties).length ? { hint, schema: requestedSchema as JsonObject } : { hint };
}

/** One call of an MCP tool. It is sent once, and stays open while the person answers its questions. */
export class OpenCall implements Asked {
  /** All that the server has asked, in order. */
  readonly questions: Ask<JsonObject>[] = [];
  onProgress?: (progress: Progress) => void;
  readonly user: string;
  readonly #session: Session;
  #result?: Promise<CallToolResult | undefined>;
  #reply?: (result: ElicitResult) => void;
  #onQuestion?: () => void;
  #isAbandoned = false;
  #isLost = false;

  constructor(session: Session, user: string) {
    this.user = user;
    this.#session = session;
  }

  get isWaiting(): boolean {
    return !!this.#reply;
  }

  /** Sends the call. Gives its result, or nothing once it has asked a question. */
  start(definition: Definition, args: JsonObject, onEnd: () => void): Promise<CallToolResult | undefined> {
    return this.#step(() => {
      const { askers } = this.#session;
      const ticket = askers.add(this);
      this.#result = this.#send(definition, args, ticket).finally(() => {
        // A call that was lost may still run and ask, so it stays among those that a question could be from.
        if (!this.#isLost) askers.remove(ticket);
        this.#isAbandoned = true;
        onEnd();
      });
    });
  }

  /** Answers the question that waits, and gives what `start` gives. After a no, nothing more is asked. */
  answer(result: ElicitResult): Promise<CallToolResult | undefined> {
    this.#isAbandoned ||= result.action !== 'accept';
    return this.#step(() => this.#settle(result));
  }

  /** Nobody will answer this question or a later one. */
  abandon(): void {
    this.#isAbandoned = true;
    this.#settle(CANCEL);
  }

  ask(params: ElicitRequestParams, withdrawn?: AbortSignal): Promise<ElicitResult> {
    if (this.#isAbandoned) return Promise.resolve(CANCEL);
    // The card shows one question, and its answer must go to that one.
    if (this.isWaiting)
      throw new Error('Nobody was asked, because an earlier question of this call has no answer yet.');
    this.questions.push(questionOf(params));
    // The card still shows this question, so its answer must not go to a later one.
    withdrawn?.addEventListener('abort', () => this.abandon());
    return new Promise((resolve) => {
      this.#reply = resolve;
      this.#onQuestion?.();
    });
  }

  #settle(result: ElicitResult): void {
    this.#reply?.(result);
    this.#reply = undefined;
  }

  #step(act: () => void): Promise<CallToolResult | undefined> {
    return this.#session.inTurn(() => {
      const asked = new Promise<undefined>((resolve) => (this.#onQuestion = () => resolve(undefined)));
      act();
      return Promise.race([this.#result, asked]);
    });
  }

  /** Revision 2026-07-28 ends a request to ask, and goes on in another that carries the answers. */
  async #send(
    { outputSchema: _unchecked, ...definition }: Definition,
    args: JsonObject,
    ticket: number,
  ): Promise<CallToolResult | undefined> {
    const { client } = this.#session;
    let continuation = {};
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const result: unknown = await client
        .callTool(
          { name: definition.name, arguments: args, ...continuation },
          {
            // With it the client never sends a call again. Without its output schema, work that is done cannot seem failed.
            toolDefinition: definition,
            allowInputRequired: true,
            timeout: LONGEST_CALL,
            relatedRequestId: client.getProtocolEra() === 'modern' ? undefined : ticket,
            onprogress: (progress) => this.onProgress?.(progress),
          },
        )
        .catch((cause: unknown) => {
          if (isStated(cause)) throw cause;
          this.#isLost = true;
          throw new OutcomeUnknown(`The call of ${definition.name} was lost.`, { cause });
        });
      if (!isInputRequiredResult(result)) return result as CallToolResult;
      // A server that only asks again would otherwise be called over and over.
      if (this.#isAbandoned) return undefined;
      continuation = { inputResponses: await this.#answersTo(result), requestState: result.requestState };
    }
    throw new OutcomeUnknown(`The call of ${definition.name} had not ended after ${MAX_ROUNDS} rounds.`);
  }

  async #answersTo({ inputRequests = {} }: InputRequiredResult): Promise<Record<string, ElicitResult>> {
    const answers = new Map<string, ElicitResult>();
    for (const [key, request] of Object.entries(inputRequests)) {
      if (request.method !== 'elicitation/create') throw new Error(`The MCP server needs ${request.method}.`);
      answers.set(key, await this.ask(request.params));
    }
    return Object.fromEntries(answers);
  }
}
