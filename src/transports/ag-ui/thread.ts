import { randomId } from '../../model/id.js';
import { isObject, own, type Json, type JsonObject } from '../../model/json.js';
import type { Turn } from '../../model/transport.js';
import { NOT_APPROVED, OUTCOME_UNKNOWN } from '../model-notes.js';
import { asText, jsonOrText, listOf, objectOf, objectsOf, save, textOf } from '../wire.js';
import type { Pause } from './interrupts.js';

/** A call, as an assistant's message holds it. */
export interface WireCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** An AG-UI message. Fields that a server adds are kept. */
export interface Message {
  id: string;
  role: string;
  content?: Json;
  toolCalls?: WireCall[];
  toolCallId?: string;
  error?: string;
}

/** A call's arguments, or their text where it is not JSON. */
export const argumentsOf = (call: WireCall): Json => jsonOrText(call.function.arguments.trim() || '{}');

/** Copies messages deeply enough that their text and arguments can grow. */
function copyMessages(messages: unknown): Message[] {
  const copyCall = (call: JsonObject): object => {
    const { name, arguments: args } = objectOf(call.function);
    return { ...call, function: { name, arguments: asText(args ?? '') } };
  };
  return objectsOf(messages).map(({ toolCalls, ...message }) => ({
    ...message,
    ...(toolCalls && { toolCalls: objectsOf(toolCalls).map(copyCall) }),
  })) as unknown as Message[];
}

const readSavedPause = (pause: JsonObject): Pause => ({ ...pause, gates: objectsOf(pause.gates) }) as unknown as Pause;

/** All that the client keeps of a thread. It is a working copy: the saved state never changes. */
export class Thread {
  messages: Message[] = [];
  /** The agent's own state, from its last snapshot. */
  state: Json;
  /** The page context of the last question. */
  context: Json | undefined;
  /** The latest pause since the last question. */
  pause: Pause | undefined;
  /** The pauses before it, where the server knows a repeated decision and so may be asked again. */
  earlier: Pause[];
  /** The ids of the calls that the person declined. */
  readonly declined: Set<Json>;
  /** The arguments that the person edited, as JSON text, by call id. Snapshots repeat the original ones. */
  edits: JsonObject;
  /** This package's server's mark of whose thread it is. Other servers give none. */
  owner: string | undefined;

  /** The messages, calls and results since the last question. Some providers use a call id again after that. */
  readonly replies = new Map<string, Message>();
  readonly calls = new Map<string, WireCall>();
  readonly results = new Map<string, Message>();

  readonly #turn: Turn;

  constructor(turn: Turn) {
    const saved = objectOf(turn.state);
    this.#turn = turn;
    this.state = saved.state ?? {};
    this.context = saved.context;
    this.pause = isObject(saved.pause) ? readSavedPause(saved.pause) : undefined;
    this.earlier = objectsOf(saved.earlier).map(readSavedPause);
    this.declined = new Set(listOf(saved.declined));
    this.edits = objectOf(saved.edits);
    this.owner = textOf(saved.owner);
    const seeded = (): object[] => turn.history.map(({ role, text }) => ({ id: randomId(), role, content: text }));
    this.replace(Array.isArray(saved.messages) ? saved.messages : seeded());
  }

  save(): void {
    const { state, context, pause, earlier, declined, edits, owner } = this;
    save(this.#turn, {
      messages: copyMessages(this.messages),
      state,
      context,
      pause,
      earlier,
      declined: [...declined],
      edits,
      owner,
    });
  }

  /** Leaves the latest pause behind, for another or for none. */
  moveOn(next?: Pause): void {
    if (this.pause?.safeResend) this.earlier = [...this.earlier, this.pause];
    this.pause = next;
  }

  /** Takes a whole history in place of the one held. A call that is still open stays, or its card would have no arguments. */
  replace(messages: unknown): void {
    const open = [...this.calls.values()].filter(({ id }) => !this.results.has(id));
    this.messages = [];
    this.#forgetExchange();
    for (const message of copyMessages(messages)) this.add(message);
    const toolCalls = open.filter(({ id }) => !this.calls.has(id));
    if (toolCalls.length > 0) this.add({ id: randomId(), role: 'assistant', toolCalls });
  }

  add(message: Message): Message {
    this.messages.push(message);
    if (message.role === 'user') this.#forgetExchange();
    if (message.role === 'assistant') this.replies.set(message.id, message);
    if (message.toolCallId) this.results.set(message.toolCallId, message);
    for (const call of message.toolCalls ?? []) {
      this.calls.set(call.id, call);
      this.results.delete(call.id);
    }
    return message;
  }

  /** The assistant's message with this id, made if it is new. */
  reply(id: string): Message {
    return this.replies.get(id) ?? this.add({ id, role: 'assistant' });
  }

  /** Records the result of a call since the last question. */
  addResult(toolCallId: string, content: string, error?: string): void {
    if (!this.calls.has(toolCallId)) return;
    if (!this.results.has(toolCallId)) {
      // Providers refuse a history in which other text stands between a call and its result.
      const { messages } = this;
      let at = messages.findLastIndex(({ toolCalls }) => toolCalls?.some(({ id }) => id === toolCallId)) + 1;
      while (messages[at]?.role === 'tool') at++;
      const result = { id: randomId(), role: 'tool', toolCallId };
      messages.splice(at, 0, result);
      this.results.set(toolCallId, result);
    }
    Object.assign(this.results.get(toolCallId)!, { content, error });
  }

  /** Whether a call's result came from its tool, and not from {@link closeCalls}. */
  hasRealResult(callId: string): boolean {
    const result = this.results.get(callId);
    return Boolean(result) && result?.content !== NOT_APPROVED && result?.content !== OUTCOME_UNKNOWN;
  }

  /**
   * Makes the history fit to go on from: it shows the arguments that ran, and every call has a result.
   * A server that keeps nothing would take a call without one as work still to do.
   */
  closeCalls(): void {
    for (const [id, call] of this.calls) {
      call.function.arguments = textOf(own(this.edits, id)) ?? call.function.arguments;
      if (this.results.has(id)) continue;
      // Arguments that were cut short are not JSON, which providers refuse.
      if (!isObject(argumentsOf(call))) call.function.arguments = '{}';
      this.addResult(id, this.declined.has(id) ? NOT_APPROVED : OUTCOME_UNKNOWN);
    }
    this.edits = {};
    this.declined.clear();
  }

  #forgetExchange(): void {
    for (const index of [this.replies, this.calls, this.results]) index.clear();
  }
}
