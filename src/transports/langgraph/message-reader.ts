import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { CallCheck, type WholeCall } from '../call-check.js';
import { editOf } from '../langchain/tool-result.js';
import { readState, saveState } from '../saved-state.js';
import type { Events, FrameReader } from '../sse.js';
import { textOf } from '../wire.js';
import {
  callsOf,
  endingOf,
  filesOf,
  isAnswer,
  isQuestion,
  messagesIn,
  proseOf,
  reasoningOf,
  reportOf,
} from './messages.js';
import { callIdsOf } from './pause.js';
import { savedThread, type SavedThread } from './saved-thread.js';

/** A call as the thread now has it. Some models use a call's id again, and the middleware may write an edit into it. */
interface MadeCall {
  messageId: string;
  config: JsonObject;
}

/** Reads a thread's messages, streamed or stored, and tells what the chat has not yet shown of them. */
export class MessageReader implements FrameReader {
  readonly saved: SavedThread;
  readonly check = new CallCheck();
  /** The run that is being read. */
  runId: string | undefined;

  readonly #turn: Turn;
  /** The text so far of each message that is streaming. */
  readonly #streaming = new Map<string, string>();
  /** The messages of which reasoning has streamed. */
  readonly #reasoning = new Set<string>();
  #endsInAnswer = false;
  #hasSkipped = false;

  constructor(turn: Turn) {
    this.#turn = turn;
    this.saved = readState(savedThread, turn);
  }

  /** Whether the stream told all, so that the thread's state need not be fetched. */
  get isComplete(): boolean {
    return this.#endsInAnswer && !this.#hasSkipped && this.#streaming.size === 0 && this.saved.open.length === 0;
  }

  save(): void {
    saveState(this.#turn, { ...this.saved });
  }

  *read(frame: JsonObject, name = ''): Events {
    if (name === 'metadata') this.runId = textOf(frame.run_id);
    if (name.split('|')[0] !== 'updates') return;
    for (const update of Object.values(frame)) {
      const messages = messagesIn(update);
      // The state gives such a message its id, and it would then be shown again.
      const named = messages.filter((message) => message.id || !isAnswer(message));
      this.#hasSkipped ||= named.length < messages.length;
      yield* this.readMessages(named);
    }
  }

  /** Reads a piece of a message. */
  *readList(frame: Json[], name: string): Events {
    const [piece] = frame;
    if (name.split('|')[0] !== 'messages' || !isObject(piece) || !isAnswer(piece)) return;
    const id = textOf(piece.id);
    const [text, reasoning] = [proseOf(piece), reasoningOf(piece)];
    if (!id || this.saved.shown.includes(id) || this.#streamOf(id, text) !== id) return;
    if (reasoning) {
      this.#reasoning.add(id);
      yield { type: 'reasoning', id: `${id}:reasoning`, delta: reasoning };
    }
    if (!text) return;
    this.#streaming.set(id, (this.#streaming.get(id) ?? '') + text);
    yield { type: 'text', id, delta: text };
  }

  /** Reads whole messages. A state, and a subgraph's update, also holds those from before the person's question. */
  *readMessages(messages: JsonObject[]): Events {
    const { questionId } = this.saved;
    const asked = messages.findIndex(({ id }) => questionId && id === questionId);
    const start = (asked < 0 ? messages.findLastIndex(isQuestion) : asked) + 1;
    const made = new Map<string, MadeCall>();
    for (const [index, message] of messages.slice(start).entries()) {
      const callId = textOf(message.tool_call_id);
      if (callId !== undefined) yield* this.#readResult(message, callId, made.get(callId));
      if (!isAnswer(message)) continue;
      const messageId = textOf(message.id) ?? `#${index}`;
      const calls = callsOf(message);
      for (const { id, config } of calls) made.set(id, { messageId, config });
      if (!this.saved.shown.includes(messageId)) yield* this.#readAnswer(message, messageId, calls);
    }
  }

  /** A node may put what the model streamed into a message of its own, under another id. */
  #streamOf(id: string, text: string): string {
    return this.#streaming.has(id) ? id : ([...this.#streaming].find(([, each]) => each === text)?.[0] ?? id);
  }

  *#readAnswer(message: JsonObject, messageId: string, calls: WholeCall[]): Events {
    const [text, reasoning] = [proseOf(message), reasoningOf(message)];
    const id = this.#streamOf(messageId, text);
    if (reasoning && !this.#reasoning.has(id)) yield { type: 'reasoning', id: `${id}:reasoning`, delta: reasoning };
    if (this.#reasoning.delete(id) || reasoning) yield { type: 'text-end', id: `${id}:reasoning` };
    if (text && !this.#streaming.has(id)) yield { type: 'text', id, delta: text };
    if (this.#streaming.delete(id) || text) yield { type: 'text-end', id, text };
    for (const file of filesOf(message)) yield { type: 'file', ...file };

    for (const call of calls) yield { type: 'call', ...this.check.admit(call, true) };
    const ending = endingOf(message);
    if (ending) this.check.endEarly(ending);
    const { saved } = this;
    saved.open = [...saved.open, ...calls.map(({ id }) => ({ id, messageId, approved: undefined }))];
    saved.shown = [...saved.shown, messageId];
    this.#endsInAnswer = calls.length === 0;
    this.save();
  }

  *#readResult(message: JsonObject, callId: string, made: MadeCall | undefined): Events {
    const { open, pause } = this.saved;
    const call = open.find(({ id, messageId }) => id === callId && (!made || made.messageId === messageId));
    if (!call) return;
    this.saved.open = open.filter((each) => each !== call);
    this.#endsInAnswer = false;
    if (!pause || pause.answered || !pause.interrupts.flatMap(callIdsOf).includes(callId)) {
      return yield* this.check.settle(callId, reportOf(message, call.approved));
    }
    // The card's pause was answered, though the server never said that it took an answer of this chat's.
    const report = reportOf(message, true);
    const wasOurs = call.approved === (report.status !== 'declined');
    const elsewhere = wasOurs ? undefined : { config: editOf(message.content) ?? made?.config };
    yield { type: 'outcome', callId, ...report, elsewhere };
  }
}
