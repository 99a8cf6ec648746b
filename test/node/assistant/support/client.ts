import { randomUUID } from 'node:crypto';
import type { CancelCause, Decision, Verdict } from '../../../../src/model/request/decision.js';
import { stringify, type Json } from '../../../../src/model/json/json.js';
import { parseJson } from '../../../../src/model/json/parse-json.js';
import type { ConfirmationRequest, ToolCall } from '../../../../src/model/request/request.js';
import type { Transport, TransportEvent, Turn } from '../../../../src/model/transport.js';

export type Outcome = TransportEvent & { type: 'outcome' };

/** What one turn brought. */
export class Heard {
  constructor(readonly events: TransportEvent[]) {}

  get text(): string {
    return this.events.map((event) => (event.type === 'text' ? event.delta : '')).join('');
  }

  get request(): ConfirmationRequest | undefined {
    return this.events.findLast((event) => event.type === 'request')?.request;
  }

  get calls(): ToolCall[] {
    return (this.request?.tools ?? []) as ToolCall[];
  }

  get outcomes(): Outcome[] {
    return this.events.filter((event) => event.type === 'outcome');
  }

  /** The outcomes that end a call. */
  get ends(): Outcome[] {
    return this.outcomes.filter(({ status }) => status !== 'queued' && status !== 'running');
  }

  /** A verdict on this turn's request. Each answer is for the call in its place. */
  verdict(answers: (boolean | Partial<Decision>)[], cause?: CancelCause): Verdict {
    const decisions = this.calls.map(({ id, name, config }, index): Decision => {
      const answer = answers[index];
      const rest = typeof answer === 'object' ? { edited: Boolean(answer.config), ...answer } : { approved: !!answer };
      return { key: name, name, id, config, approved: true, edited: false, ...rest };
    });
    return { requestId: this.request!.id!, decisions, cause };
  }
}

/** Drives a transport as the chat does, with no DOM. Its state passes through JSON, as it does through storage. */
export class Client {
  conversationId: string = randomUUID();
  state?: string;
  context?: Json;
  onEvent?: (event: TransportEvent) => void;
  #controller = new AbortController();

  constructor(public transport: Transport) {}

  send(text: string): Promise<Heard> {
    return this.#read((turn) => this.transport.send(text, turn));
  }

  decide(verdict: Verdict): Promise<Heard> {
    return this.#read((turn) => this.transport.decide(verdict, turn));
  }

  stop(): void {
    this.#controller.abort();
  }

  /** The same conversation as a reloaded page finds it. */
  reloaded(transport: Transport): Client {
    return Object.assign(new Client(transport), { conversationId: this.conversationId, state: this.state });
  }

  async #read(open: (turn: Turn) => AsyncIterable<TransportEvent>): Promise<Heard> {
    this.#controller = new AbortController();
    const events: TransportEvent[] = [];
    for await (const event of open({
      conversationId: this.conversationId,
      history: [],
      context: this.context,
      state: this.state === undefined ? undefined : parseJson(this.state),
      saveState: (state) => (this.state = stringify(state)),
      signal: this.#controller.signal,
      keepAlive() {},
    })) {
      events.push(event);
      this.onEvent?.(event);
    }
    return new Heard(events);
  }
}
