import { STATUSES, type CallStatus, type Report } from '../../model/decision.js';
import { randomId } from '../../model/id.js';
import { isObject, type Json, type JsonObject } from '../../model/json.js';
import { Problem } from '../../model/problem.js';
import { detailOf } from '../http.js';
import { judgeResult } from '../results.js';
import type { Events, FrameReader } from '../sse.js';
import { asText, jsonOrText, objectOf, objectsOf, requiredText, textOf } from '../wire.js';
import { note } from '../words.js';
import { argumentsOf, type Thread, type WireCall } from './thread.js';

/** A report in this package's own terms, from a `tool-progress` event or a result's `metadata.outcome`. */
function reportOf({ status = 'running', progress, text, ui }: JsonObject): Report {
  return {
    status: STATUSES.includes(status as CallStatus) ? (status as CallStatus) : 'unknown',
    progress: typeof progress === 'number' ? progress : undefined,
    text: textOf(text),
    ui: isObject(ui) ? (ui as unknown as Report['ui']) : undefined,
  };
}

/** Reads the events of one run into its thread. Real servers break the order of events, so none is relied on. */
export class Run implements FrameReader {
  /** Whether the last word was `RUN_FINISHED`. TanStack sends one for each step of the model. */
  finished = false;
  readonly interrupts = new Map<Json | undefined, JsonObject>();
  /** The calls that were reported or need no report. */
  readonly settled: Set<string>;

  /** The calls that this run made. */
  readonly newCalls = new Set<string>();

  readonly #thread: Thread;
  /** The ids and texts of the messages and calls that the person has seen. */
  readonly #seen: Set<Json | undefined>;
  readonly #openCalls = new Set<string>();
  readonly #openTexts = new Set<string>();
  readonly #othersMessages = new Set<string>();
  /** The ids that a chunk with none of its own continues. */
  readonly #current: Record<string, string | undefined> = {};
  #streamedText = false;
  /** The message that a call without a parent belongs to. */
  #parent: string | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
    this.settled = new Set(thread.results.keys());
    const texts = [...thread.replies.values()].map(({ content }) => content);
    this.#seen = new Set([...thread.calls.keys(), ...texts]);
  }

  save(): void {
    this.#thread.save();
  }

  *read(event: JsonObject): Events {
    const type = textOf(event.type) ?? '';
    const [, kind, phase] = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_([A-Z]+)$/.exec(type) ?? [];
    if (kind || type === 'RUN_STARTED') this.finished = false;

    if (type === 'TOOL_CALL_RESULT') yield* this.#readResult(event);
    else if (kind === 'TOOL_CALL') yield* this.#readCall(event, phase);
    else if (kind) yield* this.#readProse(event, kind === 'TEXT_MESSAGE' ? 'text' : 'reasoning', phase);
    else if (type === 'MESSAGES_SNAPSHOT' && Array.isArray(event.messages)) this.#thread.replace(event.messages);
    else if (type === 'STATE_SNAPSHOT') this.#thread.state = event.snapshot ?? {};
    // Patches are not applied, and a stale state sent back could overwrite the server's.
    else if (type === 'STATE_DELTA') this.#thread.state = {};
    else if (type === 'CUSTOM') yield* this.#readCustom(event);
    else if (type === 'RUN_FINISHED') {
      this.finished = true;
      for (const item of objectsOf(objectOf(event.outcome).interrupts)) this.interrupts.set(item.id, item);
      yield* this.#endTexts();
      for (const id of this.#openCalls) yield* this.#endCall(id);
    } else if (type === 'RUN_ERROR') {
      const detail = detailOf(event.message ?? event.error ?? event.code ?? type);
      const refused = textOf(event.code)?.startsWith('refused');
      throw new Problem(refused ? detail : note('backendError', { detail }), { refused });
    }
  }

  /** Reports what only a snapshot told. Servers that stream text may give it other ids there, so then none is taken. */
  *readSnapshot(): Events {
    for (const { id, content, toolCalls = [] } of this.#thread.replies.values()) {
      if (!this.#streamedText && typeof content === 'string' && content && !this.#seen.has(content)) {
        yield { type: 'text', id, delta: content };
        yield { type: 'text-end', id };
      }
      for (const call of toolCalls) if (!this.#seen.has(call.id)) yield* this.#announce(call);
    }
    for (const [toolCallId, { content = '', error = null }] of this.#thread.results) {
      if (!this.settled.has(toolCallId)) yield* this.#readResult({ toolCallId, content, error });
    }
  }

  #idOf(event: JsonObject, field: string, kind: string, phase?: string): string {
    const continued = phase === 'CHUNK' && !event[field] ? this.#current[kind] : undefined;
    return (this.#current[kind] = continued ?? requiredText(event, field));
  }

  *#endTexts(): Events {
    for (const id of this.#openTexts) yield { type: 'text-end', id };
    this.#openTexts.clear();
  }

  *#readProse(event: JsonObject, type: 'text' | 'reasoning', phase?: string): Events {
    const messageId = this.#idOf(event, 'messageId', type, phase);
    if (type === 'text' && event.role && event.role !== 'assistant') this.#othersMessages.add(messageId);
    if (this.#othersMessages.has(messageId)) return;
    const id = `${type}:${messageId}`;
    if (phase === 'END' && this.#openTexts.delete(id)) yield { type: 'text-end', id };
    const delta = phase === 'CONTENT' ? requiredText(event, 'delta') : textOf(event.delta);
    if (!delta) return;
    // Chunks have no end of their own.
    if (phase === 'CHUNK' && !this.#openTexts.has(id)) yield* this.#endTexts();
    this.#openTexts.add(id);
    if (type === 'text') {
      const message = this.#thread.reply((this.#parent = messageId));
      message.content = (textOf(message.content) ?? '') + delta;
      this.#streamedText = true;
    }
    yield { type, id, delta };
  }

  *#readCall(event: JsonObject, phase?: string): Events {
    const id = this.#idOf(event, 'toolCallId', 'call', phase);
    if (phase === 'END') return yield* this.#endCall(id);
    const thread = this.#thread;
    const starts = phase === 'START' || (phase === 'CHUNK' && !this.#openCalls.has(id));
    if (starts) {
      const name = requiredText(event, 'toolCallName');
      const repeated = thread.results.has(id) ? undefined : thread.calls.get(id);
      const call = repeated ?? ({ id, type: 'function' } as WireCall);
      call.function = { name, arguments: '' };
      this.#openCalls.add(id);
      if (!repeated) {
        const parent = thread.reply(textOf(event.parentMessageId) ?? (this.#parent ??= randomId()));
        (parent.toolCalls ??= []).push(call);
        thread.calls.set(id, call);
        for (const earlier of [thread.results, thread.declined, this.settled, this.#seen]) earlier.delete(id);
        yield { type: 'call', id, name };
      }
    }
    const call = thread.calls.get(id);
    const delta = phase === 'ARGS' ? requiredText(event, 'delta') : textOf(event.delta);
    if (!call || !delta || !this.#openCalls.has(id)) return;
    call.function.arguments += delta;
    if (!this.#seen.has(id)) yield { type: 'call', id, name: call.function.name, delta };
  }

  *#endCall(id: string): Events {
    const call = this.#thread.calls.get(id);
    if (this.#openCalls.delete(id) && call) yield* this.#announce(call);
  }

  *#announce(call: WireCall): Events {
    const args = argumentsOf(call);
    if (!this.#seen.has(call.id)) this.newCalls.add(call.id);
    this.#seen.add(call.id);
    yield {
      type: 'call',
      id: call.id,
      name: asText(call.function.name),
      config: isObject(args) ? args : { input: args },
    };
  }

  *#readResult(event: JsonObject): Events {
    const callId = requiredText(event, 'toolCallId');
    const content = asText(event.content ?? '');
    const { outcome, tanstack } = objectOf(event.metadata);
    yield* this.#endCall(callId);
    this.#thread.addResult(callId, content, textOf(event.error));
    this.#parent = undefined;
    this.settled.add(callId);

    let result = jsonOrText(content);
    if (event.error || objectOf(tanstack).state === 'output-error') {
      result = { error: event.error || objectOf(result).error || content || true };
    }
    const { declined, calls } = this.#thread;
    const report = isObject(outcome)
      ? reportOf(outcome)
      : judgeResult(result, declined.has(callId), calls.get(callId)?.function.name);
    yield { type: 'outcome', callId, ...report };
  }

  *#readCustom({ name, value = null }: JsonObject): Events {
    if (name === 'answer') yield { type: 'answer', answer: value };
    if (name !== 'tool-progress') return;
    const callId = requiredText(objectOf(value), 'toolCallId', name);
    yield { type: 'outcome', callId, ...reportOf(objectOf(value)) };
  }
}
