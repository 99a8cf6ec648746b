import { randomId } from '../../model/id.js';
import { isObject, stringify, type Json, type JsonObject } from '../../model/json/json.js';
import { CallCheck } from '../call-check.js';
import { detailOf } from '../http.js';
import type { Events } from '../sse.js';
import { asText, objectOf, objectsOf, requiredText, textOf } from '../wire.js';
import { localized } from '../strings.js';
import { fromDialects } from './dialects/index.js';
import { standardResult } from './dialects/defaults.js';
import { headingOf } from './call-heading.js';
import { callIdOf } from './questions.js';
import { argumentsOf, wholeCall, type AgUiCall } from './messages.js';
import { ReasoningKeeper } from './reasoning-keeper.js';
import { checkEnding, checkFinishReason, runError } from './run-endings.js';
import { TextReader } from './text-reader.js';
import type { Thread } from './thread.js';

/** Some servers repeat the name in each chunk, so a chunk starts another call only after whole arguments. */
const startsAnother = ({ toolCallName, delta }: JsonObject, open: AgUiCall): boolean =>
  !!toolCallName &&
  !!textOf(delta)?.trimStart().startsWith('{') &&
  !!open.function.arguments &&
  isObject(argumentsOf(open));

/** Reads the events of one run into its thread. Real servers break the order of events, so none is relied on. */
export class RunReader {
  /** Whether the last word was `RUN_FINISHED`. Some servers send one for each step of the model. */
  finished = false;
  readonly interrupts = new Map<string, JsonObject>();
  readonly check: CallCheck;
  /** The calls that were reported or need no report. */
  readonly settled: Set<string>;

  /** The calls that this run made. */
  readonly newCalls = new Set<string>();

  readonly #thread: Thread;
  readonly #reasoning: ReasoningKeeper;
  /** The ids and texts of the messages and calls that the person has seen. */
  readonly #seen: Set<Json | undefined>;
  readonly #openCalls = new Set<string>();
  /** The calls that came in chunks. */
  readonly #chunked = new Set<string>();
  readonly #texts = new TextReader((type, messageId, delta) => this.#addText(type, messageId, delta));
  /** The ids that a chunk with none of its own continues. */
  readonly #current: Record<string, string | undefined> = {};
  #streamedText = false;
  /** The last `RUN_FINISHED`. */
  #finish: JsonObject = {};
  /** The message that a call without a parent belongs to. */
  #parent: string | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
    this.#reasoning = new ReasoningKeeper(thread);
    // This package's server holds a call's arguments itself.
    this.check = new CallCheck(thread.owner ? undefined : thread.secrets);
    this.settled = new Set(thread.results.keys());
    const texts = [...thread.replies.values()].map(({ content }) => content);
    this.#seen = new Set([...thread.calls.keys(), ...texts]);
  }

  *read(event: JsonObject): Events {
    const type = textOf(event.type) ?? '';
    const [, kind, phase] = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_([A-Z]+)$/.exec(type) ?? [];
    const prose = kind === 'TEXT_MESSAGE' ? 'text' : 'reasoning';
    if (kind || type === 'RUN_STARTED') this.finished = false;

    if (type === 'TOOL_CALL_RESULT') yield* this.#readResult(event);
    else if (kind === 'TOOL_CALL') yield* this.#readCall(event, phase);
    else if (kind) yield* this.#texts.read(event, prose, this.#idOf(event, 'messageId', prose, phase), phase);
    else if (type === 'MESSAGES_SNAPSHOT' && Array.isArray(event.messages)) yield* this.#readMessages(event.messages);
    else if (type === 'REASONING_ENCRYPTED_VALUE') this.#reasoning.addEncryptedValue(event);
    else if (type === 'CUSTOM') yield* this.#readCustom(event);
    else if (type === 'RUN_FINISHED') yield* this.#readFinish(event);
    else if (type === 'SUBAGENT_ERROR') this.check.tell(localized('backendError', { detail: detailOf(event) }));
    else if (type === 'RUN_ERROR') throw runError(event, !!this.#thread.owner);
  }

  /**
   * Reports what only a snapshot told, and checks how the run ended.
   * Servers that stream text may give it other ids there, so then none is taken.
   */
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
    const { pause, decisions } = this.#thread;
    const wasRefused = !!pause && ![...decisions.values()].some(({ approved }) => approved);
    checkEnding(this.#finish, this.check, wasRefused);
  }

  /** Takes a snapshot. Where calls share an id, it may be all that tells of the second. */
  *#readMessages(messages: Json[]): Events {
    this.#thread.replace(messages);
    const open = this.#thread.openCalls().filter(({ id }) => this.newCalls.has(id) || !this.#seen.has(id));
    for (const id of new Set(open.map(({ id }) => id))) {
      const twins = open.filter((call) => call.id === id);
      if (twins.length === 1 || this.#openCalls.has(id)) continue;
      for (const call of twins.slice(this.check.countOf(id))) yield* this.#announce(call, true);
    }
  }

  #idOf(event: JsonObject, field: string, kind: string, phase?: string): string {
    const continued = phase === 'CHUNK' && !event[field] ? this.#current[kind] : undefined;
    return (this.#current[kind] = continued ?? requiredText(event, field));
  }

  #addText(type: 'text' | 'reasoning', messageId: string, delta: string): void {
    if (type === 'reasoning') return this.#reasoning.addReasoning(messageId, delta);
    const message = this.#thread.reply((this.#parent = messageId));
    message.content = (textOf(message.content) ?? '') + delta;
    this.#streamedText = true;
  }

  *#readCall(event: JsonObject, phase?: string): Events {
    const id = this.#idOf(event, 'toolCallId', 'call', phase);
    if (phase === 'END') return yield* this.#endCall(id);
    const thread = this.#thread;
    const open = this.#openCalls.has(id) ? thread.calls.get(id) : undefined;
    if (phase === 'START' || (phase === 'CHUNK' && (!open || startsAnother(event, open)))) {
      const name = requiredText(event, 'toolCallName');
      if (open && (open.function.arguments || open.function.name !== name)) yield* this.#endCall(id);
      if (phase === 'CHUNK') this.#chunked.add(id);
      const repeated = thread.results.has(id) ? undefined : thread.calls.get(id);
      const call = repeated ?? ({ id, type: 'function' } as AgUiCall);
      call.function = { name, arguments: '' };
      this.#openCalls.add(id);
      if (!repeated) {
        const parent = thread.reply(textOf(event.parentMessageId) ?? (this.#parent ??= randomId()));
        (parent.toolCalls ??= []).push(call);
        thread.calls.set(id, call);
        for (const earlier of [thread.results, thread.declined, thread.decisions, this.settled, this.#seen])
          earlier.delete(id);
        yield { type: 'call', id, name, ...headingOf(event) };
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

  *#announce(call: AgUiCall, isAnother = false): Events {
    const { id, function: called } = call;
    if (!this.#seen.has(id)) this.newCalls.add(id);
    this.#seen.add(id);
    const { config, ...row } = this.check.admit(wholeCall(call), isAnother);
    if (argumentsOf(call) === called.arguments.trim())
      this.check.bar(id, localized('callCutShort', { name: row.name }));
    yield { type: 'call', ...row, config };
  }

  *#readResult(event: JsonObject): Events {
    const callId = requiredText(event, 'toolCallId');
    yield* this.#endCall(callId);
    this.#thread.addResult(callId, asText(event.content ?? ''), textOf(event.error));
    this.#reasoning.noteResult(event.messageId, callId);
    this.#parent = undefined;
    this.settled.add(callId);

    const { declined, decisions } = this.#thread;
    const { approved, reason } = decisions.get(callId) ?? {};
    const known = { approved: declined.has(callId) ? false : approved, reason };
    const report = fromDialects((dialect) => dialect.readResult?.(event, known)) ?? standardResult(event, known);
    yield* this.check.settle(callId, report);
  }

  *#readFinish(event: JsonObject): Events {
    this.finished = true;
    yield* this.#texts.end();
    const { calls } = this.#thread;
    for (const id of this.#openCalls) {
      const { name, arguments: args } = calls.get(id)?.function ?? {};
      // Chunks have no end of their own, and any other call that lacks both it and its arguments was cut.
      if (name && !args && !this.#chunked.has(id)) this.check.bar(id, localized('callCutShort', { name }));
      yield* this.#endCall(id);
    }
    checkFinishReason((this.#finish = event), this.check);

    const listed = new Set<string>();
    for (const interrupt of objectsOf(objectOf(event.outcome).interrupts)) {
      const id = asText(interrupt.id);
      const callId = callIdOf(interrupt, calls) ?? id;
      const key = stringify([id, callId]);
      if (listed.has(key)) this.check.bar(callId, localized('callsShareId'));
      listed.add(key);
      this.check.admitPause(id, callId);
      this.interrupts.set(key, interrupt);
    }
  }

  *#readCustom({ name, value = null }: JsonObject): Events {
    yield* fromDialects((dialect) => dialect.readCustom?.(name, value)) ?? [];
  }
}
