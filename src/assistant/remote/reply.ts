import { randomId } from '../../model/id.js';
import type { Message } from '../../model/messages.js';
import type { TransportEvent } from '../../model/transport.js';
import type { TurnContext } from '../calls/turn-context.js';
import type { AgentCall } from './pause.js';

type Said = Message & { role: 'assistant' };
type EventOf<Type> = TransportEvent & { type: Type };

/** Passes on what an agent says in one exchange, and gathers it as messages for the history. */
export class AgentReply {
  readonly #run: TurnContext;
  readonly #messages: Said[] = [];
  /** What is streaming, by the agent's id for it. Reasoning is passed on and not kept. */
  readonly #streams = new Map<string, Said>();

  constructor(run: TurnContext) {
    this.#run = run;
  }

  /** Its messages, with only those of their calls that pass the test. */
  messagesWith(isKept: (call: AgentCall) => boolean): Said[] {
    return this.#messages
      .map((message) => ({ ...message, calls: message.calls.filter(isKept) }))
      .filter(({ text, calls, extras, answer, notice }) => text || calls.length || extras || answer || notice);
  }

  addCall(call: AgentCall): void {
    (this.#messages.at(-1) ?? this.#begin()).calls.push(call);
  }

  add(event: EventOf<'text' | 'reasoning' | 'text-end' | 'source' | 'file' | 'answer' | 'error'>): void {
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return this.#stream(event.type, event.id, event.delta);
      case 'text-end':
        return this.#end(event);
      case 'source':
      case 'file':
        this.#begin().extras = [event];
        break;
      case 'answer':
        // The page checks it, as it does one that comes straight from an agent.
        this.#begin().answer = event.answer as unknown as Said['answer'];
        break;
      case 'error': {
        const { type: _type, ...notice } = event;
        this.#begin().notice = notice;
      }
    }
    this.#run.emit(event);
  }

  /** Ends whatever is still streaming. */
  close(): void {
    for (const id of this.#streams.keys()) this.#end({ type: 'text-end', id });
  }

  #begin(isKept = true): Said {
    const message: Said = { role: 'assistant', id: randomId(), text: '', calls: [] };
    if (isKept) this.#messages.push(message);
    return message;
  }

  #stream(type: 'text' | 'reasoning', id: string, delta: string): void {
    if (!delta) return;
    const message = this.#streams.get(id) ?? this.#begin(type === 'text');
    this.#streams.set(id, message);
    message.text += delta;
    this.#run.emit({ type, id: message.id, delta });
  }

  #end({ id, text }: EventOf<'text-end'>): void {
    const streamed = this.#streams.get(id);
    const type = !streamed || this.#messages.includes(streamed) ? 'text' : 'reasoning';
    const sofar = streamed?.text ?? '';
    // What a client has been sent cannot be taken back, so other words follow it, and take its place in the history.
    if (streamed && text !== undefined && !text.startsWith(sofar)) {
      this.#end({ type: 'text-end', id });
      streamed.text = '';
      this.#stream(type, id, text);
    } else this.#stream(type, id, text?.slice(sofar.length) ?? '');
    const ended = this.#streams.get(id);
    if (this.#streams.delete(id)) this.#run.emit({ type: 'text-end', id: ended!.id });
  }
}
