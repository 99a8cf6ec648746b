import { own, type JsonObject } from '../../model/json.js';
import type { ToolCall } from '../../model/request.js';
import type { Turn } from '../../model/transport.js';
import { detailOf } from '../http.js';
import { judgeResult } from '../results.js';
import type { Events, FrameReader } from '../sse.js';
import { jsonOrText, listOf, objectOf, objectsOf, requiredText, save, textOf } from '../wire.js';
import { GATE, readGate, type Gate } from './gate.js';
import { note } from './words.js';

const OTHER_PAUSES = ['adk_request_input', 'adk_request_credential'];

export const partsOf = (event: JsonObject): JsonObject[] => objectsOf(objectOf(event.content).parts);

export const callIdsOf = (event: JsonObject): string[] =>
  partsOf(event).flatMap(({ functionCall }) => textOf(objectOf(functionCall).id) ?? []);

/** The prose of an event, or its reasoning. */
export function proseOf(event: JsonObject, thought = false): string {
  const parts = partsOf(event).filter((part) => Boolean(part.thought) === thought);
  return parts.map((part) => textOf(part.text) ?? '').join('');
}

/** What is known of an ADK session, and the reader of its events, streamed or stored. */
export class Session implements FrameReader {
  id: string | undefined;
  /** Whether the session's state holds a page context. */
  hasContext: boolean;
  /** Every gate that has been shown, with the id of its request. */
  gates: (Gate & { requestId: string })[];
  readonly declined: Set<unknown>;
  /** The calls that have a row. */
  readonly #announced: Set<unknown>;
  /** The calls whose result has been reported. */
  readonly settled: Set<unknown>;
  /** The error that the run reported. Results may still follow it. */
  failure: string | undefined;
  /** The kinds of text of which pieces have come, but not yet the whole. */
  readonly streaming = new Set<string>();

  readonly #turn: Turn;
  /** The calls whose decision is in the stored events. */
  readonly #answered = new Set<string>();
  /** The calls that ended in earlier turns. Some providers use their ids again. */
  readonly #earlier: Set<unknown>;
  /** The calls first seen in this turn that no gate holds. */
  readonly #ungated = new Set<string>();
  readonly #shown: Map<string, Gate>;
  readonly #waiting = new Map<string, { gate: Gate; call: ToolCall }>();

  constructor(turn: Turn) {
    const state = objectOf(turn.state);
    this.#turn = turn;
    this.id = textOf(state.id);
    this.hasContext = state.hasContext === true;
    this.gates = objectsOf(state.gates) as unknown as Session['gates'];
    this.declined = new Set(listOf(state.declined));
    this.#announced = new Set(listOf(state.announced));
    this.settled = new Set(listOf(state.settled));
    this.#earlier = new Set(this.settled);
    this.#shown = new Map(this.gates.map((gate) => [gate.id, gate]));
  }

  save(): void {
    const { id, hasContext } = this;
    const lists = { gates: [...this.gates], announced: [...this.#announced], declined: [...this.declined] };
    save(this.#turn, { id, hasContext, ...lists, settled: [...this.settled] });
  }

  /** Notes that a new question is asked. What follows is new, even under an id that was used before. */
  beginQuestion(): void {
    this.#shown.clear();
    for (const id of this.#announced) this.#earlier.add(id);
  }

  *read(event: JsonObject): Events {
    const error = event.errorMessage ?? event.errorCode ?? event.error;
    if (error && event.errorCode !== 'STOP') this.failure ??= detailOf({ error });
    // The JS server gives a gate the role "user", so only the author says who spoke.
    if (event.author !== 'user') {
      yield* this.#readProse(event, 'reasoning');
      yield* this.#readProse(event, 'text');
    }
    for (const id of callIdsOf(event)) {
      if (this.#earlier.delete(id)) for (const ids of [this.#announced, this.settled, this.declined]) ids.delete(id);
    }
    for (const { functionCall } of partsOf(event)) {
      if (objectOf(functionCall).name !== GATE || event.partial) continue;
      const { id, print } = readGate(objectOf(functionCall)).gate;
      if (this.#shown.get(id)?.print !== print) this.#shown.delete(id);
    }
    yield* this.readCalls(event);
  }

  /** Reads the calls and results of an event. Those of a partial event come again in the whole one. */
  *readCalls(event: JsonObject): Events {
    if (event.partial) return;
    const stillGated = objectOf(objectOf(event.actions).requestedToolConfirmations);
    for (const { functionCall, functionResponse } of partsOf(event)) {
      if (functionCall) yield* this.#readCall(objectOf(functionCall));
      const { id, name, response } = objectOf(functionResponse);
      if (typeof id !== 'string') continue;
      if (name === GATE) this.#readAnswer(id, objectOf(response));
      // Python answers a gated call with a placeholder, which is not its result.
      else if (!own(stillGated, id) && !this.settled.has(id)) {
        this.settled.add(id);
        yield { type: 'outcome', callId: id, ...judgeResult(response, this.declined.has(id), textOf(name)) };
      }
    }
  }

  /** Forgets the gates not yet shown, when a later message has left them behind. */
  dropWaiting(): void {
    this.#waiting.clear();
    this.#ungated.clear();
  }

  /** Reports the calls of which the stored events hold a decision but no result. */
  *reportUnfinished(): Events {
    for (const callId of this.#answered) {
      if (this.settled.has(callId)) continue;
      yield { type: 'outcome', callId, status: this.declined.has(callId) ? 'declined' : 'unknown' };
    }
  }

  /** One request for all the gates not yet shown. */
  *ask(): Events {
    const waiting = [...this.#waiting.values()];
    const id = waiting[0]?.gate.id;
    if (id === undefined) return;
    // The JS server has run these, and will never say how they ended. They must not seem to wait for the decision.
    for (const callId of this.#ungated) {
      if (!this.settled.has(callId)) yield { type: 'outcome', callId, status: 'unknown' };
    }
    // A decision must not also answer an earlier gate that had the same id or request.
    this.gates = this.gates.filter((gate) => gate.requestId !== id && !this.#waiting.has(gate.id));
    for (const { gate } of waiting) this.gates.push({ ...gate, requestId: id });
    this.save();
    const tools = waiting.map(({ call }) => call);
    yield { type: 'request', request: { id, tools }, capabilities: { edits: tools.some(({ payload }) => payload) } };
  }

  *#readProse(event: JsonObject, type: 'text' | 'reasoning'): Events {
    const text = proseOf(event, type === 'reasoning');
    // Agents that run in parallel interleave their events, and event ids differ between the dialects.
    const id = `${type}:${textOf(event.author)}`;
    if (event.partial) {
      if (!text) return;
      this.streaming.add(id);
      yield { type, id, delta: text };
    } else if (text) {
      if (!this.streaming.delete(id)) yield { type, id, delta: text };
      yield { type: 'text-end', id, text };
    } else if (partsOf(event).length > 0 && !proseOf(event, type === 'text') && this.streaming.delete(id)) {
      yield { type: 'text-end', id };
    }
  }

  *#readCall(functionCall: JsonObject): Events {
    const name = requiredText(functionCall, 'name', 'functionCall');
    const id = textOf(functionCall.id);
    if (name === GATE) {
      const found = readGate(functionCall);
      this.#ungated.delete(found.gate.callId);
      this.#answered.delete(found.gate.callId);
      if (this.#shown.has(found.gate.id)) return;
      this.#waiting.set(found.gate.id, found);
      this.settled.delete(found.gate.callId);
      this.declined.delete(found.gate.callId);
    } else if (id !== undefined && !this.#announced.has(id)) {
      this.#announced.add(id);
      this.#ungated.add(id);
      if (!OTHER_PAUSES.includes(name)) yield { type: 'call', id, name, config: objectOf(functionCall.args) };
      else yield { type: 'error', ...note('adkUnsupportedPause', { name }) };
    }
  }

  /** Reads a decision in the session's history, which may have been made elsewhere. */
  #readAnswer(gateId: string, response: JsonObject): void {
    const { callId } = this.#shown.get(gateId) ?? this.#waiting.get(gateId)?.gate ?? {};
    this.#waiting.delete(gateId);
    if (callId === undefined || this.settled.has(callId)) return;
    const { confirmed } = typeof response.response === 'string' ? objectOf(jsonOrText(response.response)) : response;
    if (!confirmed) this.declined.add(callId);
    else this.declined.delete(callId);
    this.#answered.add(callId);
  }
}
