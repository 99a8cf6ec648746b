// Before revision 2026-07-28 a question does not name its call, and a guess could show it to the wrong person.
import {
  isJSONRPCRequest,
  type ElicitRequestParams,
  type ElicitResult,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/client';
import { HttpTransport } from './http-transport.js';

/** An open call, which its server may ask about. */
export interface Asked {
  readonly user: string;
  /** It has a question that nobody has answered. */
  readonly isWaiting: boolean;
  ask(question: ElicitRequestParams, withdrawn?: AbortSignal): Promise<ElicitResult>;
}

/** Ties each question of a session to the one call that it can be from, or to none. */
export class Askers {
  /** The calls that the server may be working on, by ticket. One that waits for an answer may ask again meanwhile. */
  readonly #calls = new Map<RequestId, Asked>();
  readonly #tied = new Map<RequestId, Asked>();
  /** Those that were open together with another person's, which may ask even once it is answered. */
  readonly #overlapped = new WeakSet<Asked>();
  #tickets = 0;
  #lastUser?: string;
  #hasSeveralUsers = false;
  /** The server has had a question outside any open call, so an open call no longer shows whose a question is. */
  #asksOutOfTurn = false;

  /** Gives the call's ticket, to send as its `relatedRequestId`. */
  add(call: Asked): number {
    for (const other of this.#calls.values()) if (other.user !== call.user) this.#overlapped.add(other).add(call);
    this.#hasSeveralUsers ||= call.user !== (this.#lastUser ?? call.user);
    this.#lastUser = call.user;
    this.#calls.set(++this.#tickets, call);
    return this.#tickets;
  }

  /** The server has said that the call is over. */
  remove(ticket: number): void {
    this.#asksOutOfTurn ||= this.#calls.get(ticket)!.isWaiting;
    this.#calls.delete(ticket);
  }

  /** Judges each question as it arrives. By the time that its handler runs, its call may have ended and left another alone. */
  listenTo(transport: Transport): void {
    const deliver = transport.onmessage!;
    transport.onmessage = (message, extra) => {
      if (isJSONRPCRequest(message) && message.method === 'elicitation/create') {
        this.#asksOutOfTurn ||= !this.#calls.size;
        const ticket = transport instanceof HttpTransport ? transport.origins.get(message) : undefined;
        const call = ticket === undefined ? this.#onlyCall() : this.#calls.get(ticket);
        if (call) this.#tied.set(message.id, call);
        else this.#tied.delete(message.id);
      }
      deliver(message, extra);
    };
  }

  /** The call that asked a question. Where that is not certain, this throws, and the server gets the error. */
  take(questionId: RequestId): Asked {
    const call = this.#tied.get(questionId);
    this.#tied.delete(questionId);
    if (call) return call;
    throw new Error('Nobody was asked, because the question could have come from another call. Try again later.');
  }

  #onlyCall(): Asked | undefined {
    const [call, another] = this.#calls.values();
    const isInDoubt = !call || another || this.#overlapped.has(call) || (this.#asksOutOfTurn && this.#hasSeveralUsers);
    return isInDoubt ? undefined : call;
  }
}
