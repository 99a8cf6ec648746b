import assert from 'node:assert/strict';
import { checkRequest } from '../../../../src/model/request/check-request.js';
import type { CancelCause, Decision } from '../../../../src/model/request/decision.js';
import { stringify, type Json } from '../../../../src/model/json/json.js';
import { parseJson } from '../../../../src/model/json/parse-json.js';
import type { UserFacingError } from '../../../../src/model/user-facing-error.js';
import type { CheckedRequest } from '../../../../src/model/request/request.js';
import type {
  Capabilities,
  ConversationQuery,
  HistoryEvent,
  Transport,
  Turn,
} from '../../../../src/model/transport.js';
import { adkTransport } from '../../../../src/transports/adk/index.js';
import { agUiTransport } from '../../../../src/transports/ag-ui/index.js';
import { aiSdkTransport } from '../../../../src/transports/ai-sdk/index.js';
import { emissaryTransport } from '../../../../src/transports/emissary/index.js';
import { langGraphTransport } from '../../../../src/transports/langgraph/index.js';
import type { TransportOptions } from '../../../../src/transports/options.js';

const TRANSPORTS = { emissary: emissaryTransport, adk: adkTransport, 'ai-sdk': aiSdkTransport, 'ag-ui': agUiTransport };

/** The protocols whose turn is one request, which a test can script. LangGraph's is tested on its own server. */
export type Protocol = keyof typeof TRANSPORTS;
export const PROTOCOLS = Object.keys(TRANSPORTS) as Protocol[];

/** What one turn gave. */
export class Exchange {
  readonly events: HistoryEvent[] = [];
  error?: UserFacingError;

  of<Type extends HistoryEvent['type']>(type: Type) {
    return this.events.filter((event): event is HistoryEvent & { type: Type } => event.type === type);
  }

  /** The assistant's messages, as a transcript would show them. */
  get texts(): string[] {
    const messages: { text: string }[] = [];
    const open = new Map<string, { text: string }>();
    for (const event of this.events) {
      if (event.type === 'text') {
        if (!open.has(event.id)) messages.push(open.set(event.id, { text: '' }).get(event.id)!);
        open.get(event.id)!.text += event.delta;
      } else if (event.type === 'text-end' && open.has(event.id)) {
        if (event.text !== undefined) open.get(event.id)!.text = event.text;
        open.delete(event.id);
      }
    }
    return messages.map(({ text }) => text);
  }

  get statuses(): string[] {
    return this.of('outcome').map(({ status }) => status);
  }

  /** The statuses, with `answered` for a success of which there is only prose. */
  get labels(): string[] {
    return this.of('outcome').map(({ status, prose }) => (prose && status === 'succeeded' ? 'answered' : status));
  }

  get notices(): (string | undefined)[] {
    return this.of('error').map(({ code }) => code);
  }
}

function freeze(value: unknown): void {
  if (typeof value === 'object' && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
}

/** Drives a transport as a chat would across reloads: each turn has a new transport, and state that was stored as text. */
export class Client {
  state: Json | undefined;
  /** Every state that was ever saved. */
  readonly saves: Json[] = [];
  request!: CheckedRequest;
  capabilities?: Capabilities;
  readonly history: Turn['history'][number][] = [];
  id: string = crypto.randomUUID();

  constructor(
    readonly options: TransportOptions & { protocol: Protocol | 'langgraph' },
    readonly makeTransport = { ...TRANSPORTS, langgraph: langGraphTransport }[options.protocol],
  ) {}

  async send(text: string, turn: Partial<Turn> = {}): Promise<Exchange> {
    const exchange = await this.#run(turn, (transport, full) => transport.send(text, full));
    this.history.splice(this.history.length - exchange.texts.length, 0, { role: 'user', text });
    return exchange;
  }

  /** Answers the last request's calls in order. */
  decide(answers: (boolean | Partial<Decision>)[], cause?: CancelCause, turn: Partial<Turn> = {}): Promise<Exchange> {
    const decisions = this.request.calls.map(({ key, name, id, config, payload }, index): Decision => {
      const answer = answers[index]!;
      const given = typeof answer === 'boolean' ? { approved: answer } : answer;
      const edited = Boolean(given.config ?? given.payload);
      return { key, name, id, config, payload, approved: true, edited, ...given };
    });
    const verdict = { requestId: this.request.id, decisions, cause };
    return this.#run(turn, (transport, full) => transport.decide(verdict, full));
  }

  resume(turn: Partial<Turn>): Promise<Exchange> {
    return this.#run(turn, (transport, full) => transport.resume!(full));
  }

  restore(): Promise<Exchange> {
    return this.#run({}, (transport, full) => transport.restore!(full));
  }

  /** Leaves the open conversation for one that the backend holds. */
  open(id: string, turn: Partial<Turn> = {}): Promise<Exchange> {
    [this.id, this.state, this.history.length] = [id, undefined, 0];
    return this.#run(turn, (transport, full) => transport.open!(full));
  }

  list(query: ConversationQuery, turn: Partial<Turn> = {}) {
    return this.makeTransport(this.options).list!(query, this.#turn(turn));
  }

  delete(): Promise<void> {
    return this.makeTransport(this.options).delete!(this.#turn({}));
  }

  /** The last status that an exchange reports for each call of the last request. */
  statusesOf(exchange: Exchange): (string | undefined)[] {
    const outcomes = exchange.of('outcome');
    return this.request.calls.map(
      ({ key, id }) => outcomes.findLast((outcome) => outcome.key === key || (id && outcome.callId === id))?.status,
    );
  }

  #turn(given: Partial<Turn>): Turn {
    const { id: conversationId, state, history } = this;
    const { signal } = new AbortController();
    return { conversationId, history: [...history], state, saveState() {}, signal, keepAlive() {}, ...given };
  }

  async #run(
    given: Partial<Turn>,
    start: (transport: Transport, turn: Turn) => AsyncIterable<HistoryEvent>,
  ): Promise<Exchange> {
    const state = this.state === undefined ? undefined : parseJson(stringify(this.state));
    freeze(state);
    let saved: [Json, string] | undefined;
    const checkUnchanged = (): void => assert.equal(saved && stringify(saved[0]), saved?.[1], 'saved state changed');
    const turn = this.#turn({
      state,
      saveState: (next) => {
        checkUnchanged();
        this.saves.push(next);
        saved = [(this.state = next), stringify(next)];
      },
      ...given,
    });
    const exchange = new Exchange();
    try {
      for await (const event of start(this.makeTransport(this.options), turn)) {
        exchange.events.push(event);
        if (event.type === 'request')
          [this.request, this.capabilities] = [checkRequest(event.request), event.capabilities];
      }
    } catch (error) {
      // Anything but a message for the person is a fault of the transport.
      if (!(error as UserFacingError).note && !turn.signal.aborted) throw error;
      exchange.error = error as UserFacingError;
    }
    checkUnchanged();
    this.history.push(...exchange.texts.map((text) => ({ role: 'assistant' as const, text })));
    return exchange;
  }
}
