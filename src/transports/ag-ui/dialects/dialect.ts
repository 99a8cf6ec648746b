import type { Json, JsonObject } from '../../../model/json/json.js';
import type { Decision, Report } from '../../../model/request/decision.js';
import type { PageToolResult } from '../../../model/transport.js';
import type { UserFacingError } from '../../../model/user-facing-error.js';
import type { Circumstances } from '../../results.js';
import type { Events } from '../../sse.js';
import type { Fields } from '../../wire.js';
import type { AgUiCall, AgUiMessage } from '../messages.js';
import type { PendingInterrupt } from '../pause.js';

/** What the person decided about an interrupt's call, or what the page tool gave. */
export interface InterruptReply {
  /** It is missing where the interrupt is withdrawn because an earlier answer may have been lost. */
  decision?: Decision;
  pageResult?: PageToolResult;
  /** Nobody said yes or no: the card expired, say. */
  isWithdrawn?: boolean;
}

/** Sends nothing, since the server might read any answer as yes. The chat goes on in a new thread, with the history. */
export const UNANSWERED = Symbol('unanswered');

export type ResumePayload = Json | Fields | undefined | typeof UNANSWERED;

/**
 * Writes yes, no or an edit as the `payload` of a `resume` entry. `undefined` gives the entry the status `cancelled`.
 * Where one interrupt asks about several calls, it is called once, and `batch` has each call with its reply, in order.
 */
export type AnswerFormat = (
  interrupt: PendingInterrupt,
  reply: InterruptReply,
  batch: [PendingInterrupt, InterruptReply][],
) => ResumePayload;

/** One call that an interrupt asks about: what is remembered in order to answer, and the `ToolCall` for the card. */
export interface AskedCall {
  pending: PendingInterrupt;
  tool: Fields;
}

/** What a dialect may know of the run that is being read. */
export interface RunContext {
  /** The calls and results since the last question, by call id, as far as the run has been read. */
  calls: ReadonlyMap<string, AgUiCall>;
  results: ReadonlyMap<string, AgUiMessage>;
  /** The decisions that this run carries, by call id. */
  decisions: ReadonlyMap<string | undefined, Decision>;
  /** The interrupts that this run answers. */
  answered: readonly PendingInterrupt[];
  /** The names of the page's tools. A call to one of them is left open without being a pause. */
  pageTools: ReadonlySet<string>;
  /** Whether a call was cut short, or shares its id. If so, the person is told. */
  isDoubtful(this: void, callId: string): boolean;
  /** Says that the run ended in a pause that cannot be answered, so that the next message goes to a new thread. */
  abandon(this: void): void;
}

/** Rewrites one run's events as the standard would have them. It may drop, change, add and hold back events. */
export interface Translator {
  /** The events to read in this one's place. Each is read before the next is asked for. */
  translate(event: JsonObject): Iterable<JsonObject>;
  /** The events to read once the stream has closed, such as those that were held back. */
  end?(): Iterable<JsonObject>;
}

/**
 * What one framework adds to AG-UI. No setting names it: each method looks for the framework's own marks in what it is
 * given, and gives `undefined` without them. The first dialect that gives more is followed, or else the standard.
 */
export interface Dialect {
  /** Whether a run that starts with this event is this framework's, so that no other dialect need be fetched. */
  recognises?(firstEvent: JsonObject): true | undefined;
  /** A translator for one run. Every dialect's sees every run, so it passes on whatever lacks its marks. */
  translator?(run: RunContext): Translator;

  // How it pauses.

  /** The id of the call that an interrupt without a `toolCallId` is about. */
  callIdOf?(interrupt: JsonObject, calls: ReadonlyMap<string, AgUiCall>): string | undefined;
  /** Whether the server runs a repeated answer to these interrupts only once. */
  isSafeToResend?(interrupts: JsonObject[]): true | undefined;
  /** What an interrupt asks, where that differs from its `standard` reading: other calls, another format, no edits. */
  questionsOf?(
    interrupt: JsonObject,
    standard: AskedCall,
    calls: ReadonlyMap<string, AgUiCall>,
  ): AskedCall[] | undefined;

  // What it shows.

  /** The call as an interrupt describes it, for when the stream did not. */
  describedCall?(interrupt: JsonObject): { name?: string; config?: Json } | undefined;
  /** Whether an interrupt's message says no more than the card of the tool with this name does. */
  isStockMessage?(message: Json | undefined, name: string): true | undefined;
  /** `ToolCall` fields for the card, which win over those that the standard gives. */
  presentationOf?(interrupt: JsonObject): JsonObject | undefined;
  /** The `message` and `ui` of the whole card. */
  cardOf?(interrupts: JsonObject[]): JsonObject | undefined;

  // How it is told yes, no or an edit.

  /** The name of the format in which an interrupt about a call is answered. */
  answerFormatOf?(interrupt: JsonObject): string | undefined;
  /** Its own formats. Their names are stored with a waiting card, so they are unique and never change. */
  answerFormats?: Record<string, AnswerFormat>;
  /** Messages that the server needs beside the answers to these interrupts. They stay out of the history. */
  messagesBeforeAnswers?(answered: readonly PendingInterrupt[]): AgUiMessage[] | undefined;
  /** The `forwardedProps` that carry a pause's answers in place of `resume`. They may leave some interrupts unanswered. */
  writeResume?(answers: [PendingInterrupt, ResumePayload][]): JsonObject | typeof UNANSWERED | undefined;

  // How it reports a result, and the end of a run.

  /** What a `TOOL_CALL_RESULT` reports. */
  readResult?(event: JsonObject, known: Circumstances): Report | undefined;
  /** What a `CUSTOM` event with this name and value means. */
  readCustom?(name: Json | undefined, value: Json): Events | undefined;
  /** The object of a `RUN_FINISHED` that holds the model's finish reason. */
  finishDetailsOf?(event: JsonObject): JsonObject | undefined;
  /** Whether a `RUN_FINISHED` says that the agent ran out of steps. */
  hitStepLimit?(event: JsonObject): true | undefined;
  /** The error for a `RUN_ERROR`. `hasLedger` says that the thread is one of this package's server. */
  readError?(error: { code: string; detail: string }, hasLedger: boolean): UserFacingError | undefined;
}
