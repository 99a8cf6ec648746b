import type { Json, JsonObject } from '../../../model/json/json.js';
import type { Decision, Report } from '../../../model/request/decision.js';
import type { PageToolResult } from '../../../model/transport.js';
import type { UserFacingError } from '../../../model/user-facing-error.js';
import type { Circumstances } from '../../results.js';
import type { Events } from '../../sse.js';
import type { Fields } from '../../wire.js';
import type { AgUiCall } from '../messages.js';
import type { PendingInterrupt } from '../pause.js';

/** What the person decided about an interrupt's call, or what the page tool gave. */
export interface InterruptReply {
  decision?: Decision;
  pageResult?: PageToolResult;
}

/** Writes yes, no or an edit as the `payload` of a `resume` entry. `undefined` cancels the interrupt. */
export type AnswerFormat = (interrupt: PendingInterrupt, reply: InterruptReply) => Json | Fields | undefined;

/**
 * What one framework adds to AG-UI. No setting names it: each method looks for the framework's own marks in what it is
 * given, and gives `undefined` without them. The first dialect that gives more is followed, or else the standard.
 */
export interface Dialect {
  // How it pauses.

  /** The id of the call that an interrupt without a `toolCallId` is about. */
  callIdOf?(interrupt: JsonObject, calls: ReadonlyMap<string, AgUiCall>): string | undefined;
  /** Whether the server runs a repeated answer to these interrupts only once. */
  isSafeToResend?(interrupts: JsonObject[]): true | undefined;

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
