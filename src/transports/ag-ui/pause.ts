import type { Json } from '../../model/json/json.js';

/** What must be remembered of an interrupt in order to answer it. */
export interface PendingInterrupt {
  id: string;
  /** The id of its call on the card, which is the interrupt's own where it has no tool call. */
  callId: string;
  /** The name of the dialect's `AnswerFormat` in which it is answered. */
  answer: string;
  takesReason?: boolean;
  /** It can only be declined. A result under its call's id may be another call's. */
  blocked?: boolean;
  /** Its interrupt asks about several calls, and takes one answer for them all. */
  inBatch?: boolean;
  /** It is answered by a tool message for the call whose id is `id`, and not in `resume`. */
  byMessage?: boolean;
  /** It is about no tool call, though its `callId` is not its own id. */
  hasNoCall?: boolean;
  /** It does not say how it is answered, so the catalog's `answers` win over its format. */
  takesAnswers?: boolean;
  /** The status `cancelled` is not known to mean no, so it is left unanswered instead. */
  noCancel?: boolean;
  /** The server would take a second answer for that of a later interrupt. */
  once?: boolean;
  /** The ids of the open calls that go no further while it is unanswered. */
  holds?: string[];
  /** The name of the dialect that read it, if that needs to know it again. */
  dialect?: string;
  /** Whatever else its format needs. It is stored, so it must hold no secret. */
  data?: Json;
}

/** A run that ended in interrupts. */
export interface Pause {
  /** The run's id, which is also that of its request. */
  id: string;
  /** Its interrupts, under the name by which they are stored. */
  gates: PendingInterrupt[];
  safeResend?: boolean;
  /** An answer was sent and not refused, so the server may have it. */
  sent?: boolean;
  /** The server has taken an answer. */
  answered?: boolean;
}

/** The `answer` of an interrupt that waits for the result of a page tool, and not for the person. */
export const PAGE_ANSWER = 'page';

export const waitsForPage = ({ answer }: PendingInterrupt): boolean => answer === PAGE_ANSWER;
